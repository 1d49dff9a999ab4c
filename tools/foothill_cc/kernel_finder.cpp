#include "tools/foothill_cc/kernel_finder.h"

#include <algorithm>
#include <map>
#include <set>

#include "tools/foothill_cc/text_edits.h"
#include "tools/foothill_cc/token_search.h"

namespace foothill::cc {
namespace {

std::string Nest(const std::string& outer, const std::string& inner) {
  return outer.empty() || inner.empty() ? outer + inner : outer + "::" + inner;
}

// Walks the declarations at namespace scope, stepping over every other body.
class KernelFinder {
 public:
  std::vector<Kernel> Find(Tokens tokens) && {
    size_t start = 0;
    for (size_t i = 0; i < tokens.size(); ++i) {
      if (tokens[i].Is("(")) i = FindClose(tokens, i);
      if (!At(tokens, i).IsAnyOf({";", "{", "}"})) continue;
      const std::vector<Token> head = WithoutAttributes(tokens.subspan(start, i - start));
      if (tokens[i].Is(";")) {
        NotePointerAlias(head);
      } else if (tokens[i].Is("}")) {
        if (scopes_.size() > 1) scopes_.pop_back();
      } else if (!EnterScope(head)) {
        if (Contains(head, kKernelMarker) && !Contains(head, "template") && !Contains(head, "static")) AddKernel(head);
        i = FindClose(tokens, i);
      }
      start = i + 1;
    }
    std::map<std::string, int> uses;
    for (const Kernel& kernel : kernels_) ++uses[kernel.name];
    std::erase_if(kernels_, [&](const Kernel& kernel) { return uses[kernel.name] > 1; });
    return std::move(kernels_);
  }

 private:
  // Enters a named namespace or `extern "C" {`.
  bool EnterScope(Tokens head) {
    if (At(head, 0).Is("inline")) head = head.subspan(1);
    if (head.size() > 1 && head[0].Is("namespace")) {
      scopes_.push_back(Nest(scopes_.back(), Spell(head.subspan(1))));
    } else if (head.size() == 2 && head[0].Is("extern")) {
      scopes_.push_back(scopes_.back());
    } else {
      return false;
    }
    return true;
  }

  void NotePointerAlias(Tokens head) {
    if (head.size() < 3) return;
    if (head[0].Is("using") && head[2].Is("=") && IsPointer(head.subspan(3))) pointer_aliases_.insert(head[1].text);
    if (head[0].Is("typedef") && IsPointer(head.first(head.size() - 1))) pointer_aliases_.insert(head.back().text);
  }

  bool IsPointer(Tokens type) const {
    return FindOutermost(type, {"*", "["}) < type.size() || pointer_aliases_.contains(At(type, type.size() - 1).text);
  }

  void AddKernel(Tokens head) {
    const size_t open = FindOutermost(head, {"("});
    if (open == head.size() || At(head, open - 1).kind != Token::kIdentifier) return;
    size_t first = open - 1;
    while (At(head, first - 1).Is("::") && first >= 2 && !head[first - 2].Is("void")) first -= 2;
    const Tokens qualifier = head.subspan(first, std::max(open - first, size_t{2}) - 2);

    Kernel kernel{
        Nest(scopes_.back(), Spell(qualifier)), std::string(head[open - 1].text), {}, Contains(head, "inline")};
    Tokens list = head.subspan(open + 1, FindClose(head, open) - open - 1);
    while (!list.empty() && Spell(list) != "void") {
      const size_t comma = FindOutermost(list, {","});
      kernel.parameters.push_back(ReadParameter(list.first(comma)));
      list = list.subspan(std::min(comma + 1, list.size()));
    }
    kernels_.push_back(std::move(kernel));
  }

  Kernel::Parameter ReadParameter(Tokens declaration) const {
    declaration = declaration.first(FindOutermost(declaration, {"="}));
    // The launch copies each argument, so qualifiers and references mean nothing to its caller.
    std::vector<Token> type(declaration.begin(), declaration.end());
    std::erase_if(type,
                  [](const Token& t) { return t.IsAnyOf({"const", "volatile", "__restrict", "__restrict__", "&"}); });
    std::string name;
    if (type.size() > 1 && type.back().kind == Token::kIdentifier &&
        !type.back().IsAnyOf({"char", "short", "int", "long", "double", "signed", "unsigned"}) &&
        !type[type.size() - 2].IsAnyOf({"::", "struct", "class", "enum", "union"})) {
      name = type.back().text;
      type.pop_back();
    }
    return {IsPointer(type) ? "void*" : Spell(type), name};
  }

  std::vector<std::string> scopes_{""};
  std::set<std::string_view> pointer_aliases_;
  std::vector<Kernel> kernels_;
};

}  // namespace

std::string KeepKernelMarkers(std::string text) {
  const TokenizedText tokenized(text);
  for (const TokenizedText::Macro& macro : tokenized.macros()) {
    if (macro.name.Is(kKernelMarker)) text[tokenized.Offset(macro.name)] = 'X';
  }
  return text;
}

std::string DropKernelMarkers(std::string_view text) {
  const TokenizedText tokenized(text);
  TextEdits edits;
  for (const Token& token : tokenized.code()) {
    if (token.Is(kKernelMarker)) edits.Replace(tokenized.Offset(token), kKernelMarker.size(), "");
  }
  return std::move(edits).ApplyTo(text);
}

std::vector<Kernel> FindKernels(std::string_view text) { return KernelFinder().Find(TokenizedText(text).code()); }

}  // namespace foothill::cc
