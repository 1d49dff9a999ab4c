// An operand of a high-level call: consecutive bytes of local memory.
#pragma once

#include <cstddef>
#include <cstdint>

#include "ascendc/running_core.h"

namespace foothill::ascendc {

class DenseOperand {
 public:
  DenseOperand(const Call& call, const char* name, const LocalPointer& start, int64_t bytes)
      : call_(call), name_(name), data_(AccessLocal(call, name, start, bytes)), bytes_(bytes) {}

  std::byte* data() const { return data_; }

  template <class... Others>
  void CheckApartFrom(const Others&... others) const {
    (Check(others, Overlaps(others), " must not overlap "), ...);
  }

  template <class... Others>
  void CheckSameOrApartFrom(const Others&... others) const {
    (Check(others, Overlaps(others) && data_ != others.data_, " must not partly overlap "), ...);
  }

 private:
  bool Overlaps(const DenseOperand& other) const {
    return data_ < other.data_ + other.bytes_ && other.data_ < data_ + bytes_;
  }

  void Check(const DenseOperand& other, bool broken, const char* rule) const {
    if (broken) Reject(call_, name_, rule, other.name_);
  }

  const Call& call_;
  const char* name_;
  std::byte* data_;
  int64_t bytes_;
};

}  // namespace foothill::ascendc
