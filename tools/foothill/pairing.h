// Pairs up the arrays under two paths.
#pragma once

#include <filesystem>

#include "tools/foothill/report.h"

namespace foothill::command {

/// Hears of everything under the two paths, exactly once.
class PairVisitor {
 public:
  virtual ~PairVisitor() = default;

  /// Only the headers have been read. A BadInput from here comes back through Unpaired.
  virtual void Pair(StoredArray& golden, StoredArray& actual) = 0;
  /// Something is missing, extra or unreadable.
  virtual void Unpaired(const Outcome& outcome) = 0;
  virtual void Skip(const Skipped& skipped) = 0;
};

/// Pairs the files of folders by path, and the members of archives by name.
void VisitPairs(const std::filesystem::path& golden, const std::filesystem::path& actual, PairVisitor& visitor);

}  // namespace foothill::command
