#include "tools/foothill_cc/tokens.h"

#include <charconv>
#include <iomanip>
#include <optional>
#include <sstream>

namespace foothill::cc {
namespace {

constexpr std::string_view kByteOrderMark = "\xEF\xBB\xBF";
constexpr std::string_view kBlanks = " \t\r\f\v";
constexpr size_t kMaxRawDelimiter = 16;

bool IsDigit(char c) { return c >= '0' && c <= '9'; }

bool IsWordCharacter(char c) {
  return IsDigit(c) || (c >= 'a' && c <= 'z') || (c >= 'A' && c <= 'Z') || c == '_' || c == '$' || (c & 0x80) != 0;
}

std::string Unquote(std::string_view literal) {
  std::string text;
  std::istringstream(std::string(literal)) >> std::quoted(text);
  return text;
}

// Yields tokens, and "\n" at the end of each line.
class Lexer {
 public:
  explicit Lexer(std::string_view text) : rest_(text) {
    if (rest_.starts_with(kByteOrderMark)) Take(kByteOrderMark.size());
  }

  std::optional<Token> Next() {
    SkipBlanksAndComments();
    if (rest_.empty()) return std::nullopt;
    if (IsDigit(rest_[0])) return Token{Token::kLiteral, Take(NumberLength())};
    if (rest_[0] == '"' || rest_[0] == '\'') return Token{Token::kLiteral, Take(QuotedLength())};
    if (IsWordCharacter(rest_[0])) {
      const size_t word = std::ranges::find_if_not(rest_, IsWordCharacter) - rest_.begin();
      if (const size_t raw = RawStringLength(word)) return Token{Token::kLiteral, Take(raw)};
      return Token{Token::kIdentifier, Take(word)};
    }
    const bool pair = rest_.starts_with("::") || rest_.starts_with("->") || rest_.starts_with("##");
    return Token{Token::kPunctuator, Take(pair ? 2 : 1)};
  }

 private:
  char Peek(size_t index) const { return index < rest_.size() ? rest_[index] : '\n'; }

  std::string_view Take(size_t length) {
    const std::string_view taken = rest_.substr(0, length);
    rest_.remove_prefix(taken.size());
    return taken;
  }

  size_t LengthThrough(std::string_view terminator, size_t from) const {
    const size_t found = rest_.find(terminator, from);
    return found == std::string_view::npos ? rest_.size() : found + terminator.size();
  }

  void SkipBlanksAndComments() {
    for (;;) {
      Take(rest_.find_first_not_of(kBlanks));
      if (rest_.starts_with("//")) {
        Take(rest_.find('\n'));
      } else if (rest_.starts_with("/*")) {
        Take(LengthThrough("*/", 2));
      } else {
        return;
      }
    }
  }

  size_t NumberLength() const {
    const auto continues = [&](size_t i) {
      return IsWordCharacter(Peek(i)) || Peek(i) == '.' || (Peek(i) == '\'' && IsWordCharacter(Peek(i + 1)));
    };
    size_t length = 1;
    while (continues(length)) ++length;
    return length;
  }

  // A stray quote, as in `#error don't`, reaches no further than its line.
  size_t QuotedLength() const {
    size_t length = 1;
    for (; Peek(length) != '\n'; ++length) {
      if (Peek(length) == rest_[0]) return length + 1;
      if (Peek(length) == '\\' && Peek(length + 1) != '\n') ++length;
    }
    return length;
  }

  // Zero unless the word of length `prefix` starts a raw string.
  size_t RawStringLength(size_t prefix) const {
    const Token word{Token::kIdentifier, rest_.substr(0, prefix)};
    if (Peek(prefix) != '"' || !word.IsAnyOf({"R", "LR", "uR", "UR", "u8R"})) return 0;
    const std::string_view head = rest_.substr(prefix + 1, kMaxRawDelimiter + 1);
    const size_t length = head.find_first_of("() \\\t\r\n");
    if (length == std::string_view::npos || head[length] != '(') return 0;
    return LengthThrough(')' + std::string(head.substr(0, length)) + '"', prefix + length + 2);
  }

  std::string_view rest_;
};

}  // namespace

TokenizedText::TokenizedText(std::string_view text) : text_(text) {
  // To a compiler, a carriage return on its own ends a line.
  for (size_t i = 0; i < text_.size(); ++i) {
    if (text_[i] == '\r' && text_[i + 1] != '\n') text_[i] = '\n';
  }
  RemoveSplices();
  Lexer lexer(spliced_);
  std::vector<Token> line;
  for (bool more = true; more;) {
    const std::optional<Token> token = lexer.Next();
    more = token.has_value();
    if (more && !token->Is("\n")) {
      line.push_back(*token);
      continue;
    }
    if (At(line, 0).Is("#")) {
      AddDirective(Tokens(line).subspan(1));
    } else {
      code_.insert(code_.end(), line.begin(), line.end());
    }
    line.clear();
  }
}

void TokenizedText::RemoveSplices() {
  spliced_.reserve(text_.size());
  for (size_t i = 0; i < text_.size(); ++i) {
    // Compilers allow blanks between the backslash and the end of the line.
    const size_t end = text_[i] == '\\' ? text_.find_first_not_of(kBlanks, i + 1) : std::string_view::npos;
    if (end != std::string_view::npos && text_[end] == '\n') {
      i = end;
      splices_.push_back({spliced_.size(), end + 1 - spliced_.size()});
    } else {
      spliced_ += text_[i];
    }
  }
}

void TokenizedText::AddDirective(Tokens directive) {
  if (At(directive, 0).Is("define") && directive.size() > 1) {
    const Token name = directive[1];
    Tokens body = directive.subspan(2);
    if (At(body, 0).Is("(") && name.Touches(body[0])) {
      const auto close = std::ranges::find(body, ")", &Token::text);
      body = Tokens(close == body.end() ? close : close + 1, body.end());
    }
    macros_.push_back({name, {body.begin(), body.end()}});
    return;
  }
  if (At(directive, 0).Is("line")) directive = directive.subspan(1);
  if (At(directive, 1).text.starts_with('"') && IsDigit(directive[0].text[0])) {
    line_markers_.push_back(
        {directive[0], directive[1], std::ranges::count(directive.subspan(2), "3", &Token::text) > 0});
  }
}

size_t TokenizedText::Offset(const Token& token) const {
  const size_t position = token.text.data() - spliced_.data();
  const auto next = std::ranges::upper_bound(splices_, position, {}, &Splice::position);
  return position + (next == splices_.begin() ? 0 : std::prev(next)->removed);
}

Location TokenizedText::Locate(const Token& token, std::string_view file) const {
  const size_t offset = Offset(token);
  const auto lines_since = [&](size_t start) -> size_t {
    return std::ranges::count(std::string_view(text_).substr(start, offset - start), '\n');
  };
  const auto next =
      std::ranges::upper_bound(line_markers_, offset, {}, [&](const LineMarker& m) { return Offset(m.line); });
  if (next == line_markers_.begin()) return {std::string(file), 1 + lines_since(0)};

  const LineMarker& marker = *std::prev(next);
  Location location{Unquote(marker.file.text), 0, marker.system};
  std::from_chars(marker.line.text.begin(), marker.line.text.end(), location.line);
  // A marker numbers the line after its own.
  location.line += lines_since(Offset(marker.line)) - 1;
  return location;
}

std::set<std::string> TokenizedText::Files() const {
  std::set<std::string> files;
  for (const LineMarker& marker : line_markers_) files.insert(Unquote(marker.file.text));
  return files;
}

}  // namespace foothill::cc
