// The device bytes that hold no value.
#pragma once

#include <cstdint>
#include <map>
#include <optional>

#include "runtime/footprint.h"

namespace foothill::inline internal::check {

/// Kept as ranges, so that memory which has been written costs nothing to remember or to look up.
class Unwritten {
 public:
  struct Range {
    uintptr_t begin;
    uintptr_t end;
  };

  void Add(Range range);
  void Remove(Range range);

  /// A view of very many pieces counts as writing the gaps between them too.
  void Remove(const Footprint& written);

  void Copy(uintptr_t to, Range from);

  /// The first range that `bytes` touches, cut to their span.
  std::optional<Range> FirstIn(const Footprint& bytes) const;

 private:
  using Ends = std::map<uintptr_t, uintptr_t>;

  /// The first range that ends after `address`.
  Ends::const_iterator From(uintptr_t address) const;

  Ends ends_;  // by beginning; no two touch
};

}  // namespace foothill::inline internal::check
