// Splits C++ into as much of its tokens as it takes to find launches and kernels. Any bytes are accepted.
#pragma once

#include <algorithm>
#include <cstddef>
#include <initializer_list>
#include <set>
#include <span>
#include <string>
#include <string_view>
#include <vector>

namespace foothill::cc {

// Punctuators are single characters, except `::`, `->` and `##`: whether `>>` is one token depends on its context.
struct Token {
  enum Kind { kIdentifier, kLiteral, kPunctuator };

  Kind kind;
  std::string_view text;

  bool Is(std::string_view spelling) const { return text == spelling; }
  bool IsAnyOf(std::initializer_list<std::string_view> spellings) const {
    return std::ranges::find(spellings, text) != spellings.end();
  }
  bool Opens() const { return IsAnyOf({"(", "[", "{"}); }
  bool Closes() const { return IsAnyOf({")", "]", "}"}); }
  bool Touches(const Token& next) const { return text.data() + text.size() == next.text.data(); }
};

using Tokens = std::span<const Token>;

// The token at `index`, or an empty one on either side of `tokens`.
inline Token At(Tokens tokens, size_t index) {
  return index < tokens.size() ? tokens[index] : Token{Token::kPunctuator, {}};
}

struct Location {
  std::string file;
  size_t line;
  bool in_system_header = false;
};

// A text as tokens. Comments and line splices are gone.
class TokenizedText {
 public:
  struct Macro {
    Token name;
    std::vector<Token> body;
  };

  explicit TokenizedText(std::string_view text);
  TokenizedText(const TokenizedText&) = delete;
  TokenizedText& operator=(const TokenizedText&) = delete;

  // Everything outside directives.
  Tokens code() const { return code_; }
  const std::vector<Macro>& macros() const { return macros_; }

  // Where a token starts in the text.
  size_t Offset(const Token& token) const;
  // Follows line markers. `file` is the text's name up to the first of them.
  Location Locate(const Token& token, std::string_view file) const;
  // The files that line markers name.
  std::set<std::string> Files() const;

 private:
  struct Splice {
    size_t position;  // in `spliced_`
    size_t removed;   // by this splice and all before it
  };
  struct LineMarker {
    Token line;
    Token file;
    bool system;
  };

  void RemoveSplices();
  void AddDirective(Tokens directive);

  std::string text_;
  std::string spliced_;
  std::vector<Splice> splices_;
  std::vector<Token> code_;
  std::vector<Macro> macros_;
  std::vector<LineMarker> line_markers_;
};

}  // namespace foothill::cc
