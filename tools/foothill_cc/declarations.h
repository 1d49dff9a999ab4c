// Cuts preprocessed C++ into declarations.
#pragma once

#include <string>
#include <vector>

#include "tools/foothill_cc/tokens.h"

namespace foothill::cc {

// The namespaces and linkage blocks around a declaration.
struct Scope {
  std::string opening;  // `namespace a { extern "C" {`
  std::string closing;
  std::string path;  // `::a::b`, without unnamed and inline namespaces
};

struct Declaration {
  enum Kind { kFunction, kClass, kOther };  // the first two have a body

  Scope scope;
  Tokens tokens;
  Tokens head;  // all before the body
  Tokens body;  // the last braces with their contents, if only a semicolon follows them

  Kind GetKind() const;

  // The name of a variable with an initialiser, or of a type in `using name = type`. Else an empty token.
  Token InitialisedName() const;

  // Of a class.
  std::vector<Declaration> Members() const;
  bool IsAnonymousClass() const;

  // Of a member: whether it is a non-static data member or a virtual function.
  bool AffectsLayout() const;
};

// The declarations of a translation unit, in every namespace, or those between the braces of a class.
std::vector<Declaration> SplitDeclarations(Tokens tokens);

}  // namespace foothill::cc
