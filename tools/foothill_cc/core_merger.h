// Makes one translation unit of the two that a source becomes for vector cores and for cube cores.
//
// The result is the vector cores' text, which is also the host's, with these changes:
// - A function whose bodies differ has both, and picks one as it starts. So does a kernel that only one text has.
// - Declarations that only the cube cores' text has are added.
// - A variable or alias that differs, at namespace scope, is added under another name, which the cube cores' code uses.
// - A data member or virtual function that only cube cores have is refused, as is a constexpr function that differs.
// Anything else that differs is then defined twice, and the compiler names both places.
#pragma once

#include <string>
#include <string_view>

namespace foothill::cc {

// Both texts are preprocessed, with kernel markers kept. Throws std::invalid_argument.
std::string MergeCores(std::string_view vector_text, std::string cube_text);

}  // namespace foothill::cc
