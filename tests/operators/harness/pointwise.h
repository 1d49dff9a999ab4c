// Records of elementwise operators, from little more than a scalar function.
#pragma once

#include <functional>
#include <vector>

#include "tests/operators/harness/record.h"

namespace foothill::testing {

/// One parameter other than the output: a tensor, a scalar of the tensors' dtype, or a fixed attribute.
struct Operand {
  enum class Kind : uint8_t { kTensor, kScalar, kFixed };

  Kind kind;
  double least;
  double most;
  Argument fixed = 0;
};

Operand TensorIn(double least = -4, double most = 4);
Operand ScalarIn(double least = -4, double most = 4);
Operand Fixed(const Argument& argument);

struct PointwiseRecord {
  Api api;
  const char* parameters;  // the output is the last, unless there are only as many as operands: then it is in place
  op::DtypeSet dtypes;
  std::vector<Operand> operands;
  std::function<double(const Values&)> reference;  // of the operands that are not fixed

  /// Worked out by hand, and run in the record's float dtypes: each row is those operands, then the result.
  std::vector<Values> rows;
  Tolerance tolerance;
  aclDataType out = kT;
  std::vector<Sample> samples;  // further ones
  std::vector<Refusal> refusals;
};

/// Adds the record, with the refusals and aliases that all elementwise operators share.
struct RegisterPointwise {
  explicit RegisterPointwise(const PointwiseRecord& pointwise);
};

}  // namespace foothill::testing
