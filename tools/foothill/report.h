// What `foothill compare` prints.
#pragma once

#include <ostream>

#include "tools/foothill/comparison.h"

namespace foothill::command {

/// In order of severity. The value is the exit status.
enum class Status : uint8_t { kEqual, kDifferent, kBadInput };

/// The outcome for one pair of arrays, or for two paths that could not be read that far.
struct Outcome {
  Location golden_location;
  Location actual_location;
  Status status = Status::kDifferent;
  std::string reason;  // why there is no comparison
  Layout golden = {};
  Layout actual = {};
  std::optional<Comparison> comparison = std::nullopt;
};

struct Report {
  std::vector<Outcome> outcomes;
  std::vector<Skipped> skipped;
};

Status Overall(const Report& report);

/// Bad input goes to `err`.
void PrintText(const Report& report, std::ostream& out, std::ostream& err);
void PrintJson(const Report& report, std::ostream& out);

}  // namespace foothill::command
