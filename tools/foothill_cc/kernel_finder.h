// Finds the kernels of a translation unit that other translation units can launch by name.
#pragma once

#include <string>
#include <string_view>
#include <vector>

namespace foothill::cc {

inline constexpr std::string_view kKernelMarker = "__global__";

struct Kernel {
  struct Parameter {
    std::string type;  // `void*` for every pointer
    std::string name;  // may be empty
  };

  std::string scope;  // as `a::b`, or empty
  std::string name;
  std::vector<Parameter> parameters;
  bool is_inline = false;
};

// Disables the definition of `__global__` in a text whose includes are expanded, so that preprocessing leaves the word.
std::string KeepKernelMarkers(std::string text);

// Takes the word out of the preprocessed text, so that it compiles.
std::string DropKernelMarkers(std::string_view text);

// The `__global__` functions that a preprocessed text defines, but for templates, those with internal linkage, and
// those that share a name.
std::vector<Kernel> FindKernels(std::string_view text);

}  // namespace foothill::cc
