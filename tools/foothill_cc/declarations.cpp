#include "tools/foothill_cc/declarations.h"

#include <algorithm>

#include "tools/foothill_cc/token_search.h"

namespace foothill::cc {
namespace {

// Braces within a declaration, such as a member's initialiser, are followed by more of it.
bool MayFollowBody(const Token& next) {
  return next.kind != Token::kPunctuator || next.IsAnyOf({"", ";", "[", "~", "::"});
}

void Split(Tokens tokens, const Scope& scope, std::vector<Declaration>& declarations) {
  size_t start = 0;
  for (size_t i = 0; i < tokens.size(); ++i) {
    const size_t first = i;
    if (tokens[first].Opens()) i = FindClose(tokens, first);
    if (i == tokens.size()) return;  // the compiler will object
    const Tokens head = tokens.subspan(start, first - start);
    const bool braces = tokens[first].Is("{");
    const bool label = tokens[i].Is(":") && head.size() == 1 && head[0].IsAnyOf({"public", "protected", "private"});
    if (braces && OpensNamespaceScope(head)) {
      Split(tokens.subspan(first + 1, i - first - 1), {scope.opening + Spell(head) + " { ", scope.closing + '}'},
            declarations);
    } else if (braces && MayFollowBody(At(tokens, i + 1))) {
      const Tokens body = tokens.subspan(first, i + 1 - first);
      if (At(tokens, i + 1).Is(";")) ++i;
      declarations.push_back({scope, tokens.subspan(start, i + 1 - start), head, body});
    } else if (tokens[i].Is(";") || label) {
      declarations.push_back({scope, tokens.subspan(start, i + 1 - start), head, {}});
    } else {
      continue;
    }
    start = i + 1;
  }
}

}  // namespace

Declaration::Kind Declaration::GetKind() const {
  if (body.empty()) return kOther;
  const std::vector<Token> bare = WithoutAttributes(head);
  const Token first = At(bare, FindOutermost(bare, {"(", "=", "operator"}));
  if (!first.text.empty()) return first.Is("=") ? kOther : kFunction;
  const size_t key = FindOutermost(bare, {"struct", "class", "union", "enum"});
  const bool names_variable = At(bare, key + 2).kind == Token::kIdentifier && !bare[key + 2].Is("final");
  return key == bare.size() || bare[key].Is("enum") || names_variable ? kOther : kClass;
}

Token Declaration::InitialisedName() const {
  const std::vector<Token> bare = WithoutAttributes(head);
  const size_t end = FindOutermost(bare, {"(", "=", "operator", "[", "enum"});
  const bool initialised = end < bare.size() ? bare[end].IsAnyOf({"=", "["}) : !body.empty() && GetKind() == kOther;
  const Token name = At(bare, end - 1);
  return initialised && name.kind == Token::kIdentifier ? name : At({}, 0);
}

std::vector<Declaration> SplitDeclarations(Tokens tokens) {
  std::vector<Declaration> declarations;
  Split(tokens, {}, declarations);
  return declarations;
}

}  // namespace foothill::cc
