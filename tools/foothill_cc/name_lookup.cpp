#include "tools/foothill_cc/name_lookup.h"

#include <algorithm>
#include <utility>

#include "tools/foothill_cc/declarators.h"
#include "tools/foothill_cc/token_search.h"

namespace foothill::cc {
namespace {

// What a name stands for. kUndeclared leaves it to the scopes further out.
enum Meaning { kUndeclared, kSought, kNamesake, kDoubtful };

Meaning Agree(Meaning a, Meaning b) { return a == kUndeclared || a == b ? b : kDoubtful; }

Tokens Inside(Tokens tokens, size_t open) { return tokens.subspan(open + 1, FindClose(tokens, open) - open - 1); }

// The names in `a::B<T>::c`, which ends `tokens`.
std::vector<std::string_view> LastName(Tokens tokens) {
  std::vector<std::string_view> parts;
  for (size_t i = 0; i < tokens.size(); i = SkipAngles(tokens, i + 1)) {
    if (tokens[i].Opens()) i = FindClose(tokens, i);
    if (At(tokens, i).kind != Token::kIdentifier || tokens[i].IsAnyOf({"final", "__attribute__"})) continue;
    if (!At(tokens, i - 1).IsAnyOf({"::", "~"})) parts.clear();
    parts.push_back(tokens[i].text);
    if (tokens[i].Is("operator")) break;
  }
  return parts;
}

// Where the name that a declaration declares ends.
size_t EndOfName(Tokens head) {
  for (size_t i = head.size() - WithoutTemplateHead(head).size(); i < head.size(); i = SkipAngles(head, i + 1)) {
    if (head[i].Is("operator")) return std::ranges::find(head.subspan(i), "(", &Token::text) - head.begin();
    if (head[i].IsAnyOf({"__attribute__", "alignas", "decltype"})) {
      i = FindClose(head, i + 1);
    } else if (head[i].Is("[") && At(head, i + 1).Is("[")) {
      i = FindClose(head, i);
    } else if (head[i].IsAnyOf({"(", "[", "=", ":"})) {
      return i;
    }
  }
  return head.size();
}

bool Encloses(const std::string& outer, const std::string& inner) { return (inner + "::").starts_with(outer + "::"); }

}  // namespace

class NameLookup::Search {
 public:
  Search(const NameLookup& unit, std::string_view name) : unit_(unit), name_(name) {}

  References Run(const std::set<std::string>& namespaces) && {
    for (const Declaration& declaration : unit_.declarations_) {
      if (!Contains(declaration.tokens, name_)) continue;
      path_ = declaration.scope.path;
      const Meaning here = namespaces.contains(path_) ? kSought : kNamesake;
      for (const Token* token : Declared(declaration)) declared_[token] = visible_[path_] = here;
      if (const Token* used = UsingDeclaration(declaration.tokens)) {
        const Meaning meaning = Qualified(declaration.tokens, used - declaration.tokens.data());
        visible_[path_] = meaning;
      }
      Visit(declaration, kUndeclared, /*in_class=*/false);
    }
    return std::move(references_);
  }

 private:
  // The name in `using a::name;`.
  const Token* UsingDeclaration(Tokens tokens) const {
    if (!At(tokens, 0).Is("using") || At(tokens, 1).Is("namespace")) return nullptr;
    const size_t end = FindOutermost(tokens, {";", "="});
    return At(tokens, end).Is(";") && tokens[end - 1].Is(name_) ? &tokens[end - 1] : nullptr;
  }

  std::vector<const Token*> Declared(Tokens tokens) const {
    std::vector<const Token*> names = DeclaredNames(tokens);
    std::erase_if(names, [&](const Token* token) { return !token->Is(name_); });
    return names;
  }

  std::vector<const Token*> Declared(const Declaration& declaration) const {
    const Tokens tokens = declaration.tokens;
    // The declarator in `struct { ... } name;` is a declaration of its own.
    if (tokens[0].Is(name_) && At(tokens, 1).IsAnyOf({";", ",", "=", "[", "{"})) return {tokens.data()};
    return Declared(declaration.GetKind() == Declaration::kFunction ? declaration.head : tokens);
  }

  bool HasOwnMember(const Declaration& type) const {
    return Contains(type.body, name_) && std::ranges::any_of(type.Members(), [&](const Declaration& member) {
             return !Declared(member).empty() || UsingDeclaration(member.tokens) != nullptr ||
                    (member.IsAnonymousClass() && HasOwnMember(member));
           });
  }

  bool AnyClassHasMember() const {
    return std::ranges::any_of(unit_.classes_, [&](const auto& entry) { return HasOwnMember(entry.second); });
  }

  Meaning InClass(const Declaration& type, const std::set<std::string_view>& seen = {}) const {
    if (HasOwnMember(type)) return kNamesake;
    const size_t colon = EndOfName(type.head);
    if (colon == type.head.size()) return kUndeclared;
    Meaning meaning = kUndeclared;
    for (const Tokens base : SplitAtCommas(type.head.subspan(colon + 1))) {
      const std::vector<std::string_view> parts = LastName(base);
      const Meaning inherited = InClassNamed(parts.empty() ? "decltype" : parts.back(), seen);
      // A base that depends on a template parameter is not searched.
      if (inherited == kNamesake && !(Contains(base, "<") && type.head[0].Is("template"))) return kNamesake;
      if (inherited != kUndeclared) meaning = kDoubtful;
    }
    return meaning;
  }

  Meaning InClassNamed(std::string_view type, std::set<std::string_view> seen = {}) const {
    if (!seen.insert(type).second) return kUndeclared;
    const auto [first, last] = unit_.classes_.equal_range(type);
    if (first == last) return AnyClassHasMember() ? kDoubtful : kUndeclared;  // an alias
    const Meaning meaning = InClass(first->second, seen);
    const auto agrees = [&](const auto& entry) { return InClass(entry.second, seen) == meaning; };
    return std::all_of(std::next(first), last, agrees) ? meaning : kDoubtful;
  }

  Meaning InNamespaces() const {
    const std::string* nearest = nullptr;
    for (const auto& [path, meaning] : visible_) {
      if (Encloses(path, path_)) nearest = &path;
    }
    Meaning found = nearest != nullptr ? visible_.at(*nearest) : kUndeclared;
    for (const auto& [path, meaning] : visible_) {
      const auto is_in = [&path = path](std::string_view space) {
        return (path + "::").find("::" + std::string(space) + "::") != std::string::npos;
      };
      if (Encloses(path, path_) || std::ranges::none_of(unit_.nominated_, is_in)) continue;
      // A using-directive shows a name in the namespace that encloses both, which may be nearer.
      if (nearest == nullptr ||
          (path_.size() > nearest->size() && Encloses(path_.substr(0, path_.find("::", nearest->size() + 2)), path))) {
        found = Agree(found, meaning);
      }
    }
    return found;
  }

  // For the name at `i`, which follows `::`.
  Meaning Qualified(Tokens tokens, size_t i) const {
    std::string qualifier;
    for (; At(tokens, i - 1).Is("::") && unit_.namespaces_.contains(At(tokens, i - 2).text); i -= 2) {
      qualifier.insert(0, "::" + std::string(tokens[i - 2].text));
    }
    if (qualifier.empty()) {
      const Token before = At(tokens, i - 2);
      const bool keyword = PrecedesExpression(before) || before.IsAnyOf({"using", "const", "constexpr", "static",
                                                                         "inline", "volatile", "typedef", "typename"});
      if (before.kind == Token::kIdentifier && !keyword) return kNamesake;
      if (before.Is(">") && before.Touches(tokens[i - 1]) && AnyClassHasMember()) return kNamesake;
      if (before.Is(")") && Contains(tokens, "decltype") && AnyClassHasMember()) return kNamesake;
      if (visible_.contains("")) return visible_.at("");
    }
    for (std::string outer = path_; !At(tokens, i - 1).Is("::"); outer.resize(outer.rfind("::"))) {
      if (visible_.contains(outer + qualifier)) return visible_.at(outer + qualifier);
      if (outer.empty()) break;
    }
    Meaning by_suffix = kUndeclared;
    Meaning elsewhere = kUndeclared;  // through an alias, a using-directive or an inline namespace
    for (const auto& [path, meaning] : visible_) {
      Meaning& found = path.ends_with(qualifier) ? by_suffix : elsewhere;
      if (!path.empty()) found = Agree(found, meaning);
    }
    return by_suffix != kUndeclared ? by_suffix : elsewhere;
  }

  void Record(Tokens tokens, size_t i, Meaning inner) {
    const Token before = At(tokens, i - 1 - At(tokens, i - 1).Is("template"));
    if (before.Is("->") ? !IsReturnType(tokens, i) : before.Is(".") && !At(tokens, i - 2).Is(".")) return;
    Meaning meaning = inner;
    if (const auto declared = declared_.find(&tokens[i]); declared != declared_.end()) {
      meaning = declared->second;
    } else if (before.Is("::")) {
      meaning = Qualified(tokens, i - tokens[i - 1].Is("template"));
    } else if (inner == kUndeclared) {
      meaning = InNamespaces();
    } else if (inner == kDoubtful && InNamespaces() != kSought && InNamespaces() != kDoubtful) {
      return;
    }
    if (meaning == kSought) references_.certain.push_back(&tokens[i]);
    if (meaning == kDoubtful) references_.doubtful.push_back(&tokens[i]);
  }

  // For the name at `i`, which follows `->`.
  static bool IsReturnType(Tokens tokens, size_t i) {
    return At(tokens, i + 1).Is("{") || At(tokens, i - 2).IsAnyOf({"const", "noexcept", "mutable"});
  }

  bool Declare(Tokens declaration) {
    const std::vector<const Token*> names = Declared(declaration);
    for (const Token* token : names) declared_[token] = kNamesake;
    return !names.empty();
  }

  bool DeclareParameters(Tokens list) {
    return std::ranges::count_if(SplitAtCommas(list), [&](Tokens parameter) { return Declare(parameter); }) > 0;
  }

  // `inner` is what the scopes within the namespace make of the name.
  void Visit(const Declaration& declaration, Meaning inner, bool in_class) {
    const Tokens head = declaration.head;
    for (size_t i = 0; At(head, i).Is("template") && SkipAngles(head, i + 1) > i + 1; i = SkipAngles(head, i + 1)) {
      DeclareParameters(head.subspan(i + 2, SkipAngles(head, i + 1) - i - 3));
    }
    const size_t end = EndOfName(head);
    const bool may_be_variable = !in_class && declaration.body.empty() && !Contains(head.first(end), "void");
    for (const Tokens parameter : SplitAtCommas(At(head, end).Is("(") ? Inside(head, end) : Tokens())) {
      if (!may_be_variable || !MayBeExpression(parameter)) Declare(parameter);
    }
    if (Contains(head, "enum") && !declaration.body.empty() && declaration.GetKind() == Declaration::kOther) {
      for (const Tokens enumerator : SplitAtCommas(Inside(declaration.body, 0))) {
        if (At(enumerator, 0).Is(name_)) declared_.emplace(enumerator.data(), kNamesake);
      }
    }
    inner = Walk(head.first(end), inner);
    const std::vector<std::string_view> parts = LastName(WithoutTemplateHead(head.first(end)));
    for (size_t i = 0; i + 1 < parts.size() && inner != kNamesake; ++i) {
      if (unit_.namespaces_.contains(parts[i]) && !unit_.classes_.contains(parts[i])) {
        if (!in_class && !path_.ends_with("::" + std::string(parts[i]))) path_.append("::").append(parts[i]);
      } else if (const Meaning member = InClassNamed(parts[i]); member != kUndeclared) {
        inner = member;
      }
    }
    if (declaration.GetKind() != Declaration::kClass) {
      Walk(declaration.tokens.subspan(end), inner);
      return;
    }
    Walk(head.subspan(end), inner);
    if (const Meaning member = InClass(declaration); member != kUndeclared && inner != kNamesake) inner = member;
    for (const Declaration& member : declaration.Members()) {
      if (Contains(member.tokens, name_)) Visit(member, inner, /*in_class=*/true);
    }
  }

  // Gives the meaning of the name after `tokens`.
  Meaning Walk(Tokens tokens, Meaning inner) {
    for (size_t i = 0; i < tokens.size(); ++i) {
      if (tokens[i].Is("{")) {
        WalkBlock(Inside(tokens, i), inner);
        i = FindClose(tokens, i);
      } else if (const size_t length = DeclareForBlock(tokens.subspan(i))) {
        Walk(tokens.subspan(i + 1, length - 1), inner);
        i += length - 1;
      } else if (tokens[i].Is("__builtin_offsetof") && At(tokens, i + 1).Is("(")) {
        const Tokens arguments = Inside(tokens, i + 1);
        const size_t comma = FindOutermost(arguments, {","});
        Walk(arguments.first(comma), inner);
        i += comma + 3;  // the member
      } else if (tokens[i].Is(name_)) {
        Record(tokens, i, inner);
        const auto declared = declared_.find(&tokens[i]);
        if (declared == declared_.end()) continue;
        // An array's bounds and an alias's type still see the outer name.
        size_t end = At(tokens, i - 1).Is("using") ? tokens.size() : i + 1;
        while (At(tokens, end).Is("[")) end = std::min(FindClose(tokens, end) + 1, tokens.size());
        Walk(tokens.subspan(i + 1, end - i - 1), inner);
        i = end - 1;
        inner = declared->second;
      }
    }
    return inner;
  }

  // The length of a loop or a lambda from its `]` on, if it declares the name for its block. Else zero.
  size_t DeclareForBlock(Tokens tokens) {
    if (!tokens[0].IsAnyOf({"for", "]"}) || !At(tokens, 1).Is("(")) return 0;
    const size_t open = FindClose(tokens, 1) + 1;
    if (!At(tokens, open).Is("{")) return 0;
    const bool declares = tokens[0].Is("for") ? Declare(Inside(tokens, 1)) : DeclareParameters(Inside(tokens, 1));
    return declares ? std::min(FindClose(tokens, open) + 1, tokens.size()) : 0;
  }

  // Or the braces of an initialiser, which have no semicolon.
  void WalkBlock(Tokens tokens, Meaning inner) {
    if (!Contains(tokens, name_)) return;
    while (!tokens.empty()) {
      size_t end = 0;
      for (; end < tokens.size() && !tokens[end].Is(";"); ++end) {
        if (tokens[end].Opens()) end = FindClose(tokens, end);
        if (At(tokens, end).Is("}") && At(tokens, end + 1).kind == Token::kIdentifier) break;
      }
      const Tokens statement = tokens.first(std::min(end + 1, tokens.size()));
      tokens = tokens.subspan(statement.size());
      const Token* used = UsingDeclaration(statement);
      if (statement[0].IsAnyOf({"struct", "class", "union"}) && Contains(statement, "{")) {
        const bool declares = Declare(statement);
        for (const Declaration& type : SplitDeclarations(statement)) Visit(type, inner, /*in_class=*/false);
        if (declares) inner = kNamesake;
        continue;
      }
      if (statement.back().Is(";") && !statement[0].Is("extern")) Declare(statement);
      inner = Walk(statement, inner);
      if (used != nullptr) inner = Qualified(statement, used - statement.data());
    }
  }

  const NameLookup& unit_;
  std::string_view name_;
  std::string path_;                          // of the declaration being visited
  std::map<std::string, Meaning> visible_;    // the namespaces that have declared the name so far
  std::map<const Token*, Meaning> declared_;  // where it is declared
  References references_;
};

NameLookup::NameLookup(Tokens code) : declarations_(SplitDeclarations(code)) {
  AddClasses(declarations_);
  for (size_t i = 0; i < code.size(); ++i) {
    if (!code[i].Is("namespace")) continue;
    const Tokens names = code.subspan(i + 1, FindOutermost(code.subspan(i + 1), {"{", ";", "__attribute__"}));
    for (const Token& name : names) {
      if (name.kind != Token::kIdentifier) continue;
      namespaces_.insert(name.text);
      if (At(code, i - 1).Is("using") || Contains(names, "=")) nominated_.insert(name.text);
    }
  }
}

void NameLookup::AddClasses(const std::vector<Declaration>& declarations) {
  for (const Declaration& type : declarations) {
    if (type.GetKind() != Declaration::kClass) continue;
    const std::vector<std::string_view> parts = LastName(type.head.first(EndOfName(type.head)));
    if (!parts.empty()) classes_.emplace(parts.back(), type);
    AddClasses(type.Members());
  }
}

References NameLookup::Find(std::string_view name, const std::set<std::string>& namespaces) const {
  return Search(*this, name).Run(namespaces);
}

}  // namespace foothill::cc
