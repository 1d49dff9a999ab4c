// Finds the structure of C++ in its tokens, as far as brackets and keywords show it.
#pragma once

#include <cstddef>
#include <initializer_list>
#include <string>
#include <string_view>
#include <vector>

#include "tools/foothill_cc/tokens.h"

namespace foothill::cc {

bool Contains(Tokens tokens, std::string_view spelling);

// The index of the bracket that closes the one at `open`, or the size.
size_t FindClose(Tokens tokens, size_t open);

// The index of the first of `spellings` outside brackets and template arguments, or the size.
size_t FindOutermost(Tokens tokens, std::initializer_list<std::string_view> spellings);

std::vector<Token> WithoutAttributes(Tokens tokens);

std::string Spell(Tokens tokens);

// Whether a brace after `head` opens a namespace or `extern "C" {`.
bool OpensNamespaceScope(Tokens head);

// The pieces between semicolons and braces.
std::vector<Tokens> SplitStatements(Tokens code);

// For one of those: whether it is empty, casts a name to `void`, or returns nothing or a literal.
bool DoesNothing(Tokens statement);

}  // namespace foothill::cc
