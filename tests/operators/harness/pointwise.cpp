#include "tests/operators/harness/pointwise.h"

#include <algorithm>
#include <forward_list>
#include <string>
#include <utility>

#include "tests/operators/harness/invocation.h"

namespace foothill::testing {
namespace {

bool IsInPlace(const PointwiseRecord& record) { return record.operands.size() == record.api.arity; }

/// Adds the output, or turns the first argument into it.
Call WithOutput(const PointwiseRecord& record, Call call, const Dims& shape, const Values& expected) {
  if (IsInPlace(record)) {
    call.front() = InOut(shape, call.front().values, expected);
  } else {
    call.push_back(Out(shape, expected).As(record.out));
  }
  return call;
}

Sample SampleOf(const PointwiseRecord& record, const Values& row) {
  const Dims shape{2};
  Call call;
  auto value = row.begin();
  for (const Operand& operand : record.operands) {
    if (operand.kind == Operand::Kind::kFixed) {
      call.push_back(operand.fixed);
    } else {
      call.push_back(operand.kind == Operand::Kind::kScalar ? Value(*value) : In(shape, {*value, *value}));
      ++value;
    }
  }
  return {op::kAllFloats, WithOutput(record, call, shape, {*value, *value})};
}

Call Generate(const PointwiseRecord& record, Random& random) {
  const Dims shape = random.Shape();
  Call call;
  std::vector<Values> columns;
  bool first = true;
  for (const Operand& operand : record.operands) {
    if (operand.kind == Operand::Kind::kFixed) {
      call.push_back(operand.fixed);
      continue;
    }
    if (operand.kind == Operand::Kind::kScalar) {
      call.push_back(Value(random.Input({}, operand.least, operand.most).values[0], kT));
    } else {
      call.push_back(
          random.Input(std::exchange(first, false) ? shape : random.BroadcastsTo(shape), operand.least, operand.most));
    }
    columns.push_back(Broadcast(call.back(), shape));
  }
  Values expected(CountOf(shape));
  Values row(columns.size());
  for (size_t i = 0; i < expected.size(); ++i) {
    std::ranges::transform(columns, row.begin(), [i](const Values& column) { return column[i]; });
    expected[i] = record.reference(row);
  }
  return WithOutput(record, call, shape, expected);
}

const char* Kept(const std::string& text) {
  static std::forward_list<std::string> texts;
  return texts.emplace_front(text).c_str();
}

}  // namespace

Operand TensorIn(double least, double most) { return {Operand::Kind::kTensor, least, most}; }
Operand ScalarIn(double least, double most) { return {Operand::Kind::kScalar, least, most}; }
Operand Fixed(const Argument& argument) { return {Operand::Kind::kFixed, 0, 0, argument}; }

RegisterPointwise::RegisterPointwise(const PointwiseRecord& pointwise) {
  Record record{.api = pointwise.api,
                .parameters = pointwise.parameters,
                .dtypes = pointwise.dtypes,
                .tolerance = pointwise.tolerance,
                .refusals = pointwise.refusals};
  record.generate = [pointwise](Random& random) { return Generate(pointwise, random); };
  for (const Values& row : pointwise.rows) record.samples.push_back(SampleOf(pointwise, row));
  record.samples.insert(record.samples.end(), pointwise.samples.begin(), pointwise.samples.end());

  const std::vector<Parameter> names = ParametersOf(record);
  const char* out = Kept(names.back().name);
  if (IsInPlace(pointwise)) {
    record.refusals.push_back({Kept(names.front().name), InOut({2}, {}, {}).As(ACL_INT4), "got INT4"});
  } else {
    record.refusals.push_back({out, Out({3}).As(pointwise.out), "must have shape [2], got [3]"});
  }
  int tensors = 0;
  for (size_t i = 0; i < pointwise.operands.size(); ++i) {
    if (pointwise.operands[i].kind != Operand::Kind::kTensor) continue;
    if (tensors++ > 0) record.refusals.push_back({Kept(names[i].name), In({3}), "must broadcast"});
    if (!IsInPlace(pointwise) && pointwise.out == kT) record.aliases.emplace_back(Kept(names[i].name), out);
  }
  const Register registered(std::move(record));
}

}  // namespace foothill::testing
