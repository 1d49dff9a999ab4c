// What `foothill compare` prints.
#pragma once

#include <ostream>

#include "tools/foothill/comparison.h"

namespace foothill::command {

/// In order of severity. The value is the exit status.
enum class Status : uint8_t { kEqual, kDifferent, kBadInput };

/// The outcome for one pair of files.
struct Outcome {
  std::string golden_path;
  std::string actual_path;
  Status status = Status::kDifferent;
  std::string reason;  // why there is no comparison
  Layout golden;
  Layout actual;
  std::optional<Comparison> comparison;
};

Status Overall(const std::vector<Outcome>& outcomes);

void PrintText(const Outcome& outcome, std::ostream& out);
void PrintJson(const std::vector<Outcome>& outcomes, std::ostream& out);

}  // namespace foothill::command
