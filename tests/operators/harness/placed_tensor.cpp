#include "tests/operators/harness/placed_tensor.h"

#include <algorithm>
#include <cmath>
#include <numeric>
#include <utility>

#include "tests/operators/harness/encoding.h"

namespace foothill::testing {
namespace {

bool Matches(aclDataType dtype, double actual, double expected, Tolerance tolerance) {
  if (std::isnan(expected)) return std::isnan(actual);
  if (!(op::kAllFloats | op::kComplex).Contains(dtype) || std::isinf(expected))
    return actual == RoundTo(dtype, expected);
  const double epsilon = dtype == ACL_DOUBLE || dtype == ACL_COMPLEX128 ? 0x1p-52 : 0x1p-23;
  const double slack = tolerance.ulps * epsilon * std::max(std::abs(expected), tolerance.scale);
  return RoundTo(dtype, expected - slack) <= actual && actual <= RoundTo(dtype, expected + slack);
}

}  // namespace

PlacedTensor::PlacedTensor(Argument argument, Random* layout)
    : argument_(std::move(argument)), strides_(argument_.shape.size()) {
  const Dims& shape = argument_.shape;
  const bool permuted = layout != nullptr && layout->Flip();
  const bool gapped = layout != nullptr && layout->Flip();
  if (layout != nullptr) offset_ = layout->Int(0, 5);
  std::vector<size_t> order(shape.size());
  std::iota(order.rbegin(), order.rend(), 0);
  for (size_t i = 1; permuted && i < order.size(); ++i)
    std::swap(order[i], order[layout->Int(0, static_cast<int64_t>(i))]);

  int64_t stride = gapped && layout->Flip() ? 2 : 1;
  int64_t last = offset_;
  for (const size_t axis : order) {
    // The stride of an axis of size 1 means nothing.
    strides_[axis] = layout != nullptr && shape[axis] == 1 ? layout->Int(0, 99) : stride;
    last += std::max<int64_t>(shape[axis] - 1, 0) * stride;
    stride = stride * std::max<int64_t>(shape[axis], 1) + (gapped ? layout->Int(0, 2) : 0);
  }
  memory_ = std::make_shared<GuardedMemory>(((last + 1) * op::BitsOf(argument_.dtype) + 7) / 8);

  if (argument_.kind != Argument::Kind::kOutput) {
    const std::vector<int64_t> positions = Positions();
    if (argument_.values.empty()) argument_.values.resize(positions.size());
    for (size_t i = 0; i < positions.size(); ++i)
      Encode(argument_.dtype, argument_.values.at(i), memory_->data(), positions[i]);
  }
  before_ = Contents();
}

PlacedTensor::PlacedTensor(Argument argument, PlacedTensor& input) : PlacedTensor(input) {
  argument_ = std::move(argument);
  input.overwritten_ = true;
}

aclTensor* PlacedTensor::NewDescriptor(void* address) const {
  const Dims& shape = argument_.shape;
  return aclCreateTensor(shape.data(), shape.size(), argument_.dtype, strides_.data(), offset_, ACL_FORMAT_ND, nullptr,
                         0, address);
}

std::vector<int64_t> PlacedTensor::Positions() const {
  std::vector<int64_t> positions{offset_};
  for (size_t axis = 0; axis < strides_.size(); ++axis) {
    std::vector<int64_t> finer;
    for (const int64_t position : positions) {
      for (int64_t i = 0; i < argument_.shape[axis]; ++i) finer.push_back(position + i * strides_[axis]);
    }
    positions = std::move(finer);
  }
  return positions;
}

::testing::AssertionResult PlacedTensor::IsRight(Tolerance fallback) const {
  using ::testing::AssertionFailure;
  if (overwritten_) return ::testing::AssertionSuccess();
  const Values& expected = argument_.expected;
  if (expected.empty()) return IsUntouched() ? ::testing::AssertionSuccess() : AssertionFailure() << "was written to";

  const aclDataType dtype = argument_.dtype;
  const std::vector<int64_t> positions = Positions();
  if (positions.size() != expected.size())
    return AssertionFailure() << "has " << expected.size() << " expected values in its record";
  std::vector<std::byte> after = Contents();
  std::vector<std::byte> before = before_;
  for (size_t i = 0; i < positions.size(); ++i) {
    const double actual = Decode(dtype, after.data(), positions[i]);
    if (!argument_.unpredictable && !Matches(dtype, actual, expected[i], argument_.tolerance.value_or(fallback))) {
      return AssertionFailure() << "has " << actual << " for " << expected[i] << " at index " << i << " of "
                                << op::ToString(dtype) << " " << ::testing::PrintToString(argument_.shape)
                                << " with strides " << ::testing::PrintToString(strides_);
    }
    // With the elements blanked in both, only the gaps are left to compare.
    Encode(dtype, 0, after.data(), positions[i]);
    Encode(dtype, 0, before.data(), positions[i]);
  }
  if (after != before || !memory_->GuardsAreIntact()) return AssertionFailure() << "was written outside its elements";
  return ::testing::AssertionSuccess();
}

}  // namespace foothill::testing
