// The command line of `foothill compare`.
#pragma once

#include <filesystem>
#include <optional>

#include "tools/foothill/comparison.h"

namespace foothill::command {

struct CompareOptions {
  std::filesystem::path golden;
  std::filesystem::path actual;
  const Dtype* golden_dtype = nullptr;
  const Dtype* actual_dtype = nullptr;
  bool dtype_per_side = false;
  std::optional<Dims> shape;
  Tolerance tolerance;
  bool json = false;
};

/// Throws BadInput.
CompareOptions ParseCompareOptions(std::span<const std::string> words);

}  // namespace foothill::command
