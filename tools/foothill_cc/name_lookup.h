// Tells the uses of a name at namespace scope from the members, parameters and other names with its spelling.
#pragma once

#include <map>
#include <set>
#include <string>
#include <string_view>
#include <vector>

#include "tools/foothill_cc/declarations.h"

namespace foothill::cc {

struct References {
  // With the declarations. A local name that is not recognised as one is here too, with all its uses, so that renaming
  // them all keeps the meaning.
  std::vector<const Token*> certain;
  std::vector<const Token*> doubtful;  // only a compiler could tell
};

class NameLookup {
 public:
  explicit NameLookup(Tokens code);

  // To what is declared as `name` in one of `namespaces`, which are given as Scope::path.
  References Find(std::string_view name, const std::set<std::string>& namespaces) const;

 private:
  class Search;

  void AddClasses(const std::vector<Declaration>& declarations);

  std::vector<Declaration> declarations_;
  std::multimap<std::string_view, Declaration> classes_;
  std::set<std::string_view> namespaces_;
  std::set<std::string_view> nominated_;  // by a using-directive or a namespace alias
};

}  // namespace foothill::cc
