#include "tools/foothill_cc/declarations.h"

#include <algorithm>

#include "tools/foothill_cc/token_search.h"

namespace foothill::cc {
namespace {

// Braces within a declaration, such as a member's initialiser, are followed by more of it.
bool MayFollowBody(const Token& next) {
  return next.kind != Token::kPunctuator || next.IsAnyOf({"", ";", "[", "~", "::"});
}

Scope Enter(const Scope& outer, Tokens head) {
  const std::vector<Token> bare = WithoutAttributes(head);
  const bool named = At(bare, 0).Is("namespace") && bare.size() > 1;
  std::string path = outer.path;
  for (const Token& token : Tokens(bare).subspan(named ? 1 : bare.size())) {
    if (token.kind == Token::kIdentifier) path.append("::").append(token.text);
  }
  return {outer.opening + Spell(head) + " { ", outer.closing + '}', path};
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
      Split(tokens.subspan(first + 1, i - first - 1), Enter(scope, head), declarations);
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

std::vector<Declaration> Declaration::Members() const { return SplitDeclarations(body.subspan(1, body.size() - 2)); }

bool Declaration::IsAnonymousClass() const {
  return GetKind() == kClass && WithoutAttributes(head).back().IsAnyOf({"struct", "union"}) && tokens.back().Is(";");
}

bool Declaration::AffectsLayout() const {
  const std::vector<Token> bare = WithoutAttributes(head);
  if (bare.empty() || tokens.back().Is(":")) return false;
  if (Contains(bare, "virtual")) return true;
  if (FindOutermost(bare, {"static", "using", "typedef", "friend", "template", "operator"}) < bare.size()) return false;
  if (GetKind() == kClass) return IsAnonymousClass();
  if (bare[0].Is("enum") && !body.empty()) return false;
  if (bare[0].IsAnyOf({"struct", "class", "union"}) && bare.size() == 2) return false;
  for (Tokens rest = bare;;) {
    const size_t open = FindOutermost(rest, {"(", "=", ":"});
    if (!At(rest, open).Is("(")) return true;
    const size_t next = std::min(FindClose(rest, open) + 1, rest.size());
    // A pointer to a function or to an array has more brackets than a function.
    if (!At(rest, open - 1).IsAnyOf({"decltype", "__typeof__"})) return At(rest, next).IsAnyOf({"(", "["});
    rest = rest.subspan(next);
  }
}

std::vector<Declaration> SplitDeclarations(Tokens tokens) {
  std::vector<Declaration> declarations;
  Split(tokens, {}, declarations);
  return declarations;
}

}  // namespace foothill::cc
