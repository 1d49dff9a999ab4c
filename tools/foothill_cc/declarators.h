// Finds the names that a declaration, a parameter or a statement declares.
#pragma once

#include <vector>

#include "tools/foothill_cc/tokens.h"

namespace foothill::cc {

// The unqualified names that `tokens` declare up to their first semicolon or function body, with the enumerators of
// an unscoped enumeration. None if they start with an expression; `a * b` is taken for a declaration.
std::vector<const Token*> DeclaredNames(Tokens tokens);

// Whether what looks like a parameter may be an argument, as in `T a(b * c);`.
bool MayBeExpression(Tokens parameter);

// The pieces between the commas outside brackets and template arguments.
std::vector<Tokens> SplitAtCommas(Tokens tokens);

// The index after the template arguments or parameters that start at `open`. `open` itself if none do.
size_t SkipAngles(Tokens tokens, size_t open);

// What follows `template <...>`.
Tokens WithoutTemplateHead(Tokens tokens);

// Whether it is a keyword that an expression may follow.
bool PrecedesExpression(const Token& token);

}  // namespace foothill::cc
