// The exact set of bytes that a strided view covers.
#pragma once

#include <absl/container/inlined_vector.h>
#include <absl/functional/function_ref.h>

#include <cstdint>
#include <optional>
#include <span>

namespace foothill::inline internal {

class Footprint {
 public:
  struct Axis {
    int64_t count;
    int64_t stride;

    bool operator==(const Axis&) const = default;
  };
  using Axes = absl::InlinedVector<Axis, 2>;

  /// Consecutive bytes, at least one.
  Footprint(uintptr_t address, int64_t bytes);
  Footprint(const void* address, int64_t bytes) : Footprint(reinterpret_cast<uintptr_t>(address), bytes) {}

  /// A view that is not empty. Strides count elements and are not negative.
  Footprint(const void* address, int element_bits, std::span<const int64_t> shape, std::span<const int64_t> strides);

  /// From the first byte to just past the last.
  uintptr_t begin() const { return begin_; }
  uintptr_t end() const { return begin_ + span_; }
  int64_t span() const { return span_; }

  /// Exact, except that a search of more than a few million steps gives up: the first with false, the second with true.
  bool Intersects(const Footprint& other) const { return SharesBytesWith(other).value_or(false); }
  bool MayIntersect(const Footprint& other) const { return SharesBytesWith(other).value_or(true); }

  /// Whether two of its elements share a byte, or the search gave up. False for elements narrower than a byte.
  bool OverlapsItself() const;

  /// Whether the two visit the same elements in the same order.
  bool operator==(const Footprint& other) const {
    return begin_ == other.begin_ && element_bits_ == other.element_bits_ && order_ == other.order_;
  }

  /// How many pieces of consecutive bytes there are, and each of them.
  int64_t Runs() const;
  void ForEachRun(absl::FunctionRef<void(uintptr_t begin, int64_t bytes)> visit) const;

 private:
  std::optional<bool> SharesBytesWith(const Footprint& other) const;

  uintptr_t begin_;
  int64_t span_;
  int64_t element_bits_;
  Axes order_;  // as the view is indexed, innermost first, merged where possible; in bits

  // The same bytes as runs of `run_`, repeated along axes in order of stride.
  int64_t run_;
  Axes axes_;
  bool run_repeats_bytes_ = false;
};

}  // namespace foothill::inline internal
