// Notices that the source of an asynchronous copy has changed before the copy runs.
#pragma once

#include <cstddef>
#include <memory>
#include <vector>

#include "runtime/check/memory_map.h"
#include "runtime/work.h"

namespace foothill::inline internal::check {

class PinnedSource {
 public:
  /// `source` is one of the accesses of `work`.
  PinnedSource(std::shared_ptr<const Work> work, const Access& source, const Allocation& allocation, int stream);

  void Verify() const;

 private:
  std::vector<size_t> Hashes() const;

  std::shared_ptr<const Work> work_;
  const Access* source_;
  Allocation allocation_;
  int stream_;
  std::vector<size_t> hashes_;
};

}  // namespace foothill::inline internal::check
