#include "tools/foothill_cc/declarators.h"

#include <algorithm>

#include "tools/foothill_cc/token_search.h"

namespace foothill::cc {
namespace {

bool IsSpecifier(const Token& token) {
  return token.IsAnyOf({"const", "volatile", "static", "extern", "inline", "constexpr", "consteval", "constinit",
                        "mutable", "thread_local", "typedef", "virtual", "explicit", "__restrict", "__restrict__",
                        "__extension__", "__global__"});
}

bool IsBuiltInType(const Token& token) {
  return token.IsAnyOf(
      {"void", "bool", "char", "short", "int", "long", "signed", "unsigned", "float", "double", "auto"});
}

// The index after the name at `i`, with its qualifiers and template arguments.
size_t SkipName(Tokens tokens, size_t i) {
  do {
    i += At(tokens, i).Is("::");
    i += At(tokens, i).Is("template");
    i = SkipAngles(tokens, i + 1);
  } while (At(tokens, i).Is("::"));
  return i;
}

// The index of the next comma between declarators, or the size.
size_t NextDeclarator(Tokens tokens, size_t i) {
  for (; i < tokens.size() && !tokens[i].Is(";"); ++i) {
    if (tokens[i].Is(",")) return i;
    if (tokens[i].Is("<")) i = std::max(i, SkipAngles(tokens, i) - 1);
    if (tokens[i].Opens()) i = FindClose(tokens, i);
    if (At(tokens, i).Is(")") && At(tokens, i + 1).Is(":")) break;  // member initialisers
  }
  return tokens.size();
}

void AddEnumerators(Tokens tokens, std::vector<const Token*>& names) {
  const size_t open = FindOutermost(tokens, {"{", ";"});
  if (!At(tokens, open).Is("{")) return;
  for (const Tokens enumerator : SplitAtCommas(tokens.subspan(open + 1, FindClose(tokens, open) - open - 1))) {
    if (!enumerator.empty()) names.push_back(enumerator.data());
  }
}

}  // namespace

std::vector<const Token*> DeclaredNames(Tokens tokens) {
  tokens = WithoutTemplateHead(tokens);
  if (At(tokens, 0).Is("using") && At(tokens, 2).Is("=")) return {&tokens[1]};
  std::vector<const Token*> names;
  bool has_type = false;
  for (size_t i = 0; i < tokens.size();) {
    const Token& token = tokens[i];
    if (token.IsAnyOf({"__attribute__", "alignas", "decltype", "__typeof__"})) {
      has_type = has_type || token.IsAnyOf({"decltype", "__typeof__"});
      i = FindClose(tokens, i + 1) + 1;
    } else if ((token.Is("{") && has_type) || (token.Is("[") && At(tokens, i + 1).Is("["))) {
      i = FindClose(tokens, i) + 1;
    } else if (token.IsAnyOf({"struct", "class", "union", "enum", "typename"})) {
      if (token.Is("enum") && !At(tokens, i + 1).IsAnyOf({"class", "struct"})) AddEnumerators(tokens.subspan(i), names);
      has_type = has_type || At(tokens, i + 1).Is("{");
      for (++i; At(tokens, i).Is(".");) ++i;
      if (At(tokens, i).kind == Token::kIdentifier && At(tokens, i + 1).IsAnyOf({"", ";", "{", ":", "=", "final"})) {
        names.push_back(&tokens[i]);
      }
    } else if (IsSpecifier(token) || IsBuiltInType(token) || (has_type && token.IsAnyOf({"*", "&"}))) {
      has_type = has_type || IsBuiltInType(token);
      ++i;
    } else if (has_type && token.Is(".") && At(tokens, i + 1).Is(".")) {
      i += 3;
    } else if (has_type && token.Is("(") && At(tokens, i + 1).IsAnyOf({"*", "&"}) &&
               At(tokens, FindClose(tokens, i) + 1).IsAnyOf({"(", "["}) && At(tokens, i + 3).Is(")") &&
               (IsBuiltInType(tokens[0]) || tokens[0].Is("typedef"))) {
      names.push_back(&tokens[i + 2]);
      i = NextDeclarator(tokens, i) + 1;
    } else if ((token.kind != Token::kIdentifier && !token.Is("::")) || PrecedesExpression(token) ||
               token.IsAnyOf({"using", "friend", "operator"})) {
      break;
    } else if (!has_type) {
      has_type = true;
      i = SkipName(tokens, i);
    } else {
      if (!At(tokens, i + 1).IsAnyOf({"", ";", ",", "=", "(", "[", "{", ":", "__attribute__"})) break;
      if (At(tokens, i + 1).Is("=") && At(tokens, i + 2).Is("=")) break;
      names.push_back(&token);
      i = NextDeclarator(tokens, i) + 1;
    }
  }
  return names;
}

bool MayBeExpression(Tokens parameter) {
  const Token first = At(parameter, 0);
  return !IsSpecifier(first) && !IsBuiltInType(first) && FindOutermost(parameter, {"*", "&"}) < parameter.size();
}

std::vector<Tokens> SplitAtCommas(Tokens tokens) {
  std::vector<Tokens> pieces;
  for (size_t start = 0; start < tokens.size();) {
    const size_t end = NextDeclarator(tokens, start);
    pieces.push_back(tokens.subspan(start, end - start));
    start = end + 1;
  }
  return pieces;
}

size_t SkipAngles(Tokens tokens, size_t open) {
  if (!At(tokens, open).Is("<") || At(tokens, open + 1).Is("<")) return open;
  int depth = 0;
  for (size_t i = open; i < tokens.size() && !tokens[i].Is(";") && !tokens[i].Closes(); ++i) {
    if (tokens[i].Is("<") && At(tokens, i + 1).IsAnyOf({"<", "="})) {
      ++i;
      continue;
    }
    depth += tokens[i].Is("<") - tokens[i].Is(">");
    if (depth == 0) return i + 1;
    if (tokens[i].Opens()) i = FindClose(tokens, i);
  }
  return open;
}

Tokens WithoutTemplateHead(Tokens tokens) {
  while (At(tokens, 0).Is("template")) tokens = tokens.subspan(SkipAngles(tokens, 1));
  return tokens;
}

bool PrecedesExpression(const Token& token) {
  return token.IsAnyOf({"return",    "case",     "else",     "do",  "goto",  "throw", "new",    "delete",
                        "sizeof",    "not",      "compl",    "and", "or",    "xor",   "bitand", "bitor",
                        "co_return", "co_await", "co_yield", "if",  "while", "switch"});
}

}  // namespace foothill::cc
