#include "tools/foothill_cc/launch_rewriter.h"

#include <algorithm>
#include <optional>
#include <utility>

#include "tools/foothill_cc/text_edits.h"

namespace foothill::cc {
namespace {

constexpr size_t kChevrons = 3;

// Formatters that do not know launches write `<< <`, which means nothing else either.
bool OpensLaunch(Tokens tokens, size_t i) {
  return tokens[i].Is("<") && At(tokens, i + 1).Is("<") && At(tokens, i + 2).Is("<") &&
         tokens[i].Touches(tokens[i + 1]) && !At(tokens, i - 1).Is("operator");
}

// An identifier, other than the keywords that may stand right before an expression.
bool IsName(const Token& token) {
  return token.kind == Token::kIdentifier &&
         !token.IsAnyOf({"return", "else", "do", "throw", "co_return", "co_yield", "co_await", "and", "or", "not"});
}

// Reads, from right to left, the expression that names a kernel.
class KernelExpression {
 public:
  // The index at which the expression that ends `tokens` starts.
  static std::optional<size_t> Start(Tokens tokens) {
    KernelExpression reader(tokens);
    if (!reader.TakeOperand()) return std::nullopt;
    for (;;) {
      if (reader.Take("##")) {
        if (reader.TakeLiteral() || reader.TakeOperand()) continue;
        return std::nullopt;
      }
      reader.Take("template");
      if (reader.Take(".") || reader.Take("->")) {
        if (!reader.TakeOperand()) return std::nullopt;
      } else if (!reader.Take("::") || !reader.TakeName()) {
        return reader.rest_.size();
      }
    }
  }

 private:
  explicit KernelExpression(Tokens tokens) : rest_(tokens) {}

  Token Last(size_t skipped = 0) const { return At(rest_, rest_.size() - 1 - skipped); }
  bool DropIf(bool condition) {
    if (condition) rest_ = rest_.first(rest_.size() - 1);
    return condition;
  }
  bool Take(std::string_view spelling) { return DropIf(Last().Is(spelling)); }
  bool TakeLiteral() { return DropIf(Last().kind == Token::kLiteral && Last(1).Is("##")); }

  bool TakeBrackets() {
    int depth = 0;
    do {
      depth += Last().Closes() - Last().Opens();
    } while (DropIf(!rest_.empty()) && depth > 0);
    return depth == 0;
  }

  bool TakeTemplateArguments() {
    int depth = 0;
    do {
      if (rest_.empty() || Last().Is(";") || Last().Opens()) return false;
      if (Last().Closes()) {
        TakeBrackets();
      } else if ((Last(1).Is("<") && Last().IsAnyOf({"<", "="})) || (Last(1).Is(">") && Last().Is("="))) {
        rest_ = rest_.first(rest_.size() - 2);  // an operator
      } else {
        depth += Last().Is(">") - Last().Is("<");
        DropIf(true);
      }
    } while (depth > 0);
    return true;
  }

  // `name` or `name<arguments>`. Takes nothing if there is neither.
  bool TakeName() {
    const Tokens before = rest_;
    if ((!Last().Is(">") || TakeTemplateArguments()) && (TakeLiteral() || DropIf(IsName(Last())))) return true;
    rest_ = before;
    return false;
  }

  // A name, `MACRO(x)` or `(expression)`, with any subscripts.
  bool TakeOperand() {
    while (Last().Is("]")) {
      if (!TakeBrackets()) return false;
    }
    if (TakeName()) return true;
    if (Last().Is(">") && !TakeTemplateArguments()) return false;
    if (!Last().Is(")") || !TakeBrackets()) return false;
    if (Last().IsAnyOf({"if", "while", "for", "switch", "constexpr"})) return false;
    TakeName();
    return true;
  }

  Tokens rest_;
};

// The index of the `>>>` that ends the configuration with which `tokens` start.
//
// Only a compiler knows whether a `<` opens template arguments. Each that follows a name is taken to, and if that
// leaves the launch unclosed, it was a comparison and the last `>>>` of the statement is the one.
std::optional<size_t> FindClosingChevrons(Tokens tokens) {
  std::optional<size_t> last;
  size_t brackets = 0;
  size_t angles = 0;
  for (size_t i = 0; i < tokens.size() && !OpensLaunch(tokens, i); ++i) {
    const Token& token = tokens[i];
    if (brackets == 0 && (token.Closes() || token.Is(";"))) break;
    brackets += token.Opens() - token.Closes();
    if (brackets > 0) continue;
    if (token.Is("<") && IsName(At(tokens, i - 1)) && !At(tokens, i + 1).IsAnyOf({"<", "="})) ++angles;
    if (!token.Is(">")) continue;

    size_t run = 1;
    for (; At(tokens, i + 1).Is(">"); ++i) ++run;
    if (run >= kChevrons) last = i + 1 - kChevrons;
    if (run >= angles + kChevrons) break;
    angles -= std::min(angles, run);
  }
  return last;
}

class Rewriter {
 public:
  Rewriter(std::string_view text, std::string_view file) : text_(text), file_(file), tokenized_(text) {}

  std::string Rewrite() && {
    EditLaunches(tokenized_.code(), /*in_macro=*/false);
    for (const TokenizedText::Macro& macro : tokenized_.macros()) EditLaunches(macro.body, /*in_macro=*/true);
    return std::move(edits_).ApplyTo(text_);
  }

 private:
  void EditLaunches(Tokens tokens, bool in_macro) {
    // No search goes back past an earlier launch or on past a later one, which keeps the whole linear.
    size_t done = 0;
    for (size_t open = 0; open < tokens.size(); ++open) {
      if (!OpensLaunch(tokens, open)) continue;
      const auto require = [&](bool condition, std::string_view problem) {
        if (!condition) throw MalformedLaunch(tokenized_.Locate(tokens[open], file_), problem);
      };
      const std::optional<size_t> start = KernelExpression::Start(tokens.subspan(done, open - done));
      require(start.has_value(), "expected the name of a kernel before '<<<'");
      const std::optional<size_t> length = FindClosingChevrons(tokens.subspan(open + kChevrons));
      require(length.has_value(), "expected '>>>' to close this '<<<'");
      require(*length > 0, "expected the number of blocks after '<<<'");
      const size_t close = open + kChevrons + *length;
      // A macro may leave the arguments to a parameter, or to the text after its use.
      const Token next = At(tokens, close + kChevrons);
      require(next.Is("(") || (in_macro && (next.text.empty() || IsName(next))),
              "expected the kernel's arguments in parentheses after '>>>'");

      const size_t kernel = done + *start;
      const bool joins =
          At(tokens, kernel - 1).kind == Token::kIdentifier && tokens[kernel - 1].Touches(tokens[kernel]);
      edits_.Insert(tokenized_.Offset(tokens[kernel]), joins ? " FOOTHILL_KERNEL(" : "FOOTHILL_KERNEL(");
      ReplaceChevrons(tokens.subspan(open), ")(");
      ReplaceChevrons(tokens.subspan(close), ")");
      done = close + kChevrons;
      open = done - 1;
    }
  }

  // One by one, as a line may end between them.
  void ReplaceChevrons(Tokens chevrons, std::string replacement) {
    for (const Token& chevron : chevrons.first(kChevrons)) {
      edits_.Replace(tokenized_.Offset(chevron), 1, std::exchange(replacement, {}));
    }
  }

  std::string_view text_;
  std::string_view file_;
  TokenizedText tokenized_;
  TextEdits edits_;
};

}  // namespace

MalformedLaunch::MalformedLaunch(Location location, std::string_view problem)
    : std::runtime_error(location.file + ':' + std::to_string(location.line) + ": error: " + std::string(problem)),
      location_(std::move(location)) {}

std::string RewriteLaunches(std::string_view text, std::string_view file) { return Rewriter(text, file).Rewrite(); }

}  // namespace foothill::cc
