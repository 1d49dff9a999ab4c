#include "tools/foothill_cc/token_search.h"

#include <algorithm>

namespace foothill::cc {

bool Contains(Tokens tokens, std::string_view spelling) {
  return std::ranges::find(tokens, spelling, &Token::text) != tokens.end();
}

size_t FindClose(Tokens tokens, size_t open) {
  int depth = 0;
  for (size_t i = open; i < tokens.size(); ++i) {
    depth += tokens[i].Opens() - tokens[i].Closes();
    if (depth == 0) return i;
  }
  return tokens.size();
}

size_t FindOutermost(Tokens tokens, std::initializer_list<std::string_view> spellings) {
  int angles = 0;
  for (size_t i = 0; i < tokens.size(); ++i) {
    if (angles <= 0 && tokens[i].IsAnyOf(spellings)) return i;
    angles += tokens[i].Is("<") - tokens[i].Is(">");
    if (tokens[i].Opens()) i = FindClose(tokens, i);
  }
  return tokens.size();
}

std::vector<Token> WithoutAttributes(Tokens tokens) {
  std::vector<Token> kept;
  for (size_t i = 0; i < tokens.size(); ++i) {
    if (tokens[i].IsAnyOf({"__attribute__", "alignas"})) {
      i = FindClose(tokens, i + 1);
    } else if (tokens[i].Is("[") && At(tokens, i + 1).Is("[")) {
      i = FindClose(tokens, i);
    } else {
      kept.push_back(tokens[i]);
    }
  }
  return kept;
}

std::string Spell(Tokens tokens) {
  std::string text;
  for (size_t i = 0; i < tokens.size(); ++i) {
    if (tokens[i].kind != Token::kPunctuator && At(tokens, i - 1).kind != Token::kPunctuator) text += ' ';
    text += tokens[i].text;
  }
  return text;
}

bool OpensNamespaceScope(Tokens head) {
  if (At(head, 0).Is("inline")) head = head.subspan(1);
  return At(head, 0).Is("namespace") || (head.size() == 2 && head[0].Is("extern") && head[1].kind == Token::kLiteral);
}

bool DoesNothing(Tokens statement) {
  if (At(statement, 0).Is("(") && FindClose(statement, 0) == statement.size() - 1) {
    return DoesNothing(statement.subspan(1, statement.size() - 2));
  }
  if (At(statement, 0).Is("return")) {
    return std::ranges::all_of(statement.subspan(1), [](const Token& token) {
      return token.kind == Token::kLiteral ||
             token.IsAnyOf({"true", "false", "nullptr", "__null", "-", "+", ".", "(", ")"});
    });
  }
  const std::string text = Spell(statement);
  // `do {} while (0)` is the usual body of a macro that is turned off.
  return text.empty() || text == "do" || text == "while(0)" || text == "while(false)" ||
         (statement.size() == 4 && text.starts_with("(void)"));
}

std::vector<Tokens> SplitStatements(Tokens code) {
  std::vector<Tokens> statements;
  size_t start = 0;
  for (size_t i = 0; i <= code.size(); ++i) {
    if (i < code.size() && !code[i].IsAnyOf({";", "{", "}"})) continue;
    statements.push_back(code.subspan(start, i - start));
    start = i + 1;
  }
  return statements;
}

}  // namespace foothill::cc
