// aclnnPrecisionReport as a function and as a GoogleTest matcher. Include foothill/testing.h.
#pragma once

#include <cmath>
#include <cstdint>
#include <ostream>
#include <string>
#include <utility>

#include "foothill/aclnn_precision_report.h"
#include "foothill/testing/descriptors.h"

namespace foothill::testing {

/// See aclnnPrecisionReport. The defaults describe equal tensors.
struct PrecisionReport {
  int64_t differing = 0;
  int64_t first_index = -1;
  int64_t nan_or_infinity = 0;
  int64_t largest_ulp = 0;
  double largest_absolute_error = 0;
  double largest_relative_error = 0;
  double cosine = 1;
};

inline std::ostream& operator<<(std::ostream& out, const PrecisionReport& report) {
  out << report.differing << " pairs differ";
  if (report.differing != 0)
    out << " (the first at index " << report.first_index << ", " << report.nan_or_infinity << " on NaN or infinity)";
  return out << "; largest error " << report.largest_absolute_error << " absolute, " << report.largest_relative_error
             << " relative, " << report.largest_ulp << " ULP; cosine " << report.cosine;
}

/// `tensor` as f64. Integers of 2^53 or more are refused, since unequal ones could then match.
inline Tensor AsDoubles(const Tensor& tensor) {
  Tensor wide = tensor.To(ACL_DOUBLE);
  if (tensor.dtype() != ACL_INT64 && tensor.dtype() != ACL_UINT64) return wide;
  for (const double value : wide.ToHost<double>()) {
    if (std::abs(value) < 0x1p53) continue;
    throw Error(ACLNN_ERR_PARAM_INVALID,
                "Compare: integers must be below 2^53 in size (use ToHost for others), got " + std::to_string(value));
  }
  return wide;
}

/// Tensors that are not of one float type are compared as f64.
inline PrecisionReport Compare(const Tensor& golden, const Tensor& actual, double rtol, double atol) {
  if (op::kComplex.Contains(golden.dtype()) || op::kComplex.Contains(actual.dtype())) {
    throw Error(ACLNN_ERR_PARAM_INVALID, "Compare: the tensors must be real, got a complex one");
  }
  const bool as_given = golden.dtype() == actual.dtype() && op::kAllFloats.Contains(golden.dtype());
  const Tensor counts(ACL_INT64, {4});
  const Tensor errors(ACL_DOUBLE, {3});
  RunOperator(aclnnPrecisionReportGetWorkspaceSize, aclnnPrecisionReport, as_given ? golden : AsDoubles(golden),
              as_given ? actual : AsDoubles(actual), rtol, atol, counts, errors);
  if (golden.count() == 0) return {};
  const auto count = counts.ToHost<int64_t>();
  const auto error = errors.ToHost<double>();
  return {count[0], count[1], count[2], count[3], error[0], error[1], error[2]};
}

/// Matches a Tensor of golden's shape in which no element is off by more than atol + rtol * |golden|.
class IsClose {
 public:
  using is_gtest_matcher = void;

  explicit IsClose(Tensor golden, double rtol = 0, double atol = 0)
      : golden_(std::move(golden)), rtol_(rtol), atol_(atol) {}

  bool MatchAndExplain(const Tensor& actual, std::ostream* explanation) const {
    if (actual.shape() != golden_.shape()) {
      if (explanation != nullptr) *explanation << "which has another shape";
      return false;
    }
    const PrecisionReport report = Compare(golden_, actual, rtol_, atol_);
    if (explanation != nullptr) *explanation << "where " << report;
    if (explanation != nullptr && report.differing != 0) {
      const auto first = static_cast<size_t>(report.first_index);
      *explanation << "; the first is " << actual.ToHost<double>()[first] << " for " << golden_.ToHost<double>()[first];
    }
    return report.differing == 0;
  }

  void DescribeTo(std::ostream* out) const { Describe(*out << "is "); }
  void DescribeNegationTo(std::ostream* out) const { Describe(*out << "is not "); }

 private:
  void Describe(std::ostream& out) const {
    out << "within rtol " << rtol_ << " and atol " << atol_ << " of a golden " << golden_;
  }

  Tensor golden_;
  double rtol_;
  double atol_;
};

}  // namespace foothill::testing
