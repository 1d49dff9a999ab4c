#include "tests/operators/harness/invocation.h"

#include <algorithm>
#include <array>
#include <sstream>
#include <stdexcept>
#include <utility>

#include "acl/acl.h"
#include "foothill/testing/run_operator.h"
#include "tests/operators/harness/encoding.h"

namespace foothill::testing {

using Kind = Argument::Kind;

namespace {

aclScalar* NewScalar(const Argument& argument) {
  std::array<std::byte, 16> value{};
  Encode(argument.dtype, argument.values[0], value.data(), 0);
  return aclCreateScalar(value.data(), argument.dtype);
}

}  // namespace

std::vector<Parameter> ParametersOf(const Record& record) {
  std::vector<Parameter> parameters;
  std::istringstream names(record.parameters);
  for (std::string name; names >> name;) parameters.push_back({name.substr(0, name.find('?')), name.ends_with('?')});
  return parameters;
}

size_t IndexOf(const Record& record, const std::string& parameter) {
  const std::vector<Parameter> parameters = ParametersOf(record);
  const auto found = std::ranges::find(parameters, parameter, &Parameter::name);
  if (found == parameters.end()) throw std::invalid_argument("the record has no parameter " + parameter);
  return found - parameters.begin();
}

Invocation::Invocation(const Record& record, Call call, Options options)
    : record_(record), call_(std::move(call)), options_(options) {
  const std::vector<Parameter> parameters = ParametersOf(record);
  if (call_.size() != record.api.arity || parameters.size() != record.api.arity) {
    throw std::invalid_argument("the record's arguments do not match the operator's signature");
  }
  for (size_t i = 0; i < call_.size(); ++i) words_.push_back(Bind(parameters[i].name, call_[i]));
}

Word Invocation::Bind(const std::string& name, Argument& argument) {
  switch (argument.kind) {
    case Kind::kNumber: return {.number = argument.number};
    case Kind::kText: return {argument.text.data()};
    case Kind::kInts: return {Own(aclCreateIntArray(argument.shape.data(), argument.shape.size()), aclDestroyIntArray)};
    case Kind::kBools: {
      std::array<bool, 8> flags{};
      for (size_t i = 0; i < argument.shape.size(); ++i) flags.at(i) = argument.shape[i] != 0;
      return {Own(aclCreateBoolArray(flags.data(), argument.shape.size()), aclDestroyBoolArray)};
    }
    case Kind::kScalar: return {Own(NewScalar(argument), aclDestroyScalar)};
    case Kind::kList: {
      if (!argument.members.empty() && argument.members.front().kind == Kind::kScalar) {
        std::vector<const aclScalar*> scalars(argument.members.size());
        std::ranges::transform(argument.members, scalars.begin(), NewScalar);
        return {Own(aclCreateScalarList(scalars.data(), scalars.size()), aclDestroyScalarList)};
      }
      std::vector<const aclTensor*> members;
      members.reserve(argument.members.size());
      for (const Argument& member : argument.members) members.push_back(Place(name, member));
      return {Own(aclCreateTensorList(members.data(), members.size()), aclDestroyTensorList)};
    }
    default: return {Own(Place(name, argument), aclDestroyTensor)};
  }
}

aclTensor* Invocation::Place(const std::string& name, const Argument& argument) {
  std::unique_ptr<PlacedTensor> tensor;
  if (options_.alias != nullptr && name == options_.alias->second) {
    // A list's members follow one another, and each shares the memory of the one at its position.
    const auto position = std::ranges::count(tensors_, name, &Entry::name);
    const Entry& input = std::ranges::find(tensors_, options_.alias->first, &Entry::name)[position];
    tensor = std::make_unique<PlacedTensor>(argument, *input.tensor);
  } else if (!argument.null) {
    tensor = std::make_unique<PlacedTensor>(argument, options_.layout);
  }
  aclTensor* descriptor = tensor ? tensor->NewDescriptor(options_.bind_late ? nullptr : tensor->data()) : nullptr;
  tensors_.push_back({name, std::move(tensor), argument.kind, descriptor});
  return descriptor;
}

aclnnStatus Invocation::Plan(uint64_t& size, aclOpExecutor*& executor) {
  std::vector<Word> words = words_;
  words.insert(words.end(), {Word{&size}, Word{static_cast<void*>(&executor)}});
  return record_.api.phase1(words.data());
}

aclnnStatus Invocation::Plan() {
  uint64_t size = 0;
  aclOpExecutor* executor = nullptr;
  const aclnnStatus status = Plan(size, executor);
  EXPECT_EQ(executor != nullptr, status == ACLNN_SUCCESS);
  return status == ACLNN_SUCCESS ? aclDestroyAclOpExecutor(executor) : status;
}

aclnnStatus Invocation::BindAddresses(aclOpExecutor* executor) const {
  size_t index = 0;
  for (const Kind skipped : {Kind::kOutput, Kind::kInput}) {
    for (const Entry& entry : tensors_) {
      if (entry.kind == skipped) continue;
      const aclnnStatus status =
          entry.tensor ? aclSetTensorAddr(executor, index, entry.descriptor, entry.tensor->data()) : ACLNN_SUCCESS;
      if (status != ACLNN_SUCCESS) return status;
      ++index;
    }
  }
  return ACLNN_SUCCESS;
}

::testing::AssertionResult Invocation::Run() {
  const auto failed = [](aclnnStatus status) {
    return ::testing::AssertionFailure() << status << " " << aclGetRecentErrMsg();
  };
  uint64_t size = 0;
  aclOpExecutor* executor = nullptr;
  if (const aclnnStatus status = Plan(size, executor)) return failed(status);
  if (const aclnnStatus status = options_.bind_late ? BindAddresses(executor) : ACLNN_SUCCESS) return failed(status);
  handles_.clear();  // the executor must have copied all it needs

  const GuardedMemory workspace(size);
  if (const aclnnStatus status = record_.api.phase2(size != 0 ? workspace.data() : nullptr, size, executor, nullptr))
    return failed(status);
  if (const aclError status = aclrtSynchronizeStream(nullptr)) return failed(status);

  if (!workspace.GuardsAreIntact()) return ::testing::AssertionFailure() << "the workspace was overrun";
  for (const Entry& entry : tensors_) {
    if (!entry.tensor) continue;
    const ::testing::AssertionResult result = entry.tensor->IsRight(record_.tolerance);
    if (!result) return ::testing::AssertionFailure() << entry.name << " " << result.message();
  }
  return ::testing::AssertionSuccess();
}

int Invocation::RunAt(std::span<void* const> addresses) {
  for (size_t next = 0; const Entry& entry : tensors_) {
    if (entry.tensor) ThrowIfFailed(AclSetTensorAddr(nullptr, 0, entry.descriptor, addresses[next++]));
  }
  uint64_t size = 0;
  aclOpExecutor* executor = nullptr;
  if (const aclnnStatus status = Plan(size, executor)) return status;
  const GuardedMemory workspace(size);
  if (const aclnnStatus status = record_.api.phase2(workspace.data(), size, executor, nullptr)) {
    aclDestroyAclOpExecutor(executor);
    return status;
  }
  return aclrtSynchronizeStream(nullptr);
}

bool Invocation::IsUntouched() const {
  return std::ranges::all_of(tensors_, [](const Entry& entry) { return !entry.tensor || entry.tensor->IsUntouched(); });
}

std::vector<std::vector<std::byte>> Invocation::Contents() const {
  std::vector<std::vector<std::byte>> contents;
  for (const Entry& entry : tensors_) {
    if (entry.tensor) contents.push_back(entry.tensor->Contents());
  }
  return contents;
}

std::vector<Kind> Invocation::Kinds() const {
  std::vector<Kind> kinds;
  for (const Entry& entry : tensors_) {
    if (entry.tensor) kinds.push_back(entry.kind);
  }
  return kinds;
}

}  // namespace foothill::testing
