// One call of a record's operator through the C API.
#pragma once

#include <gtest/gtest.h>

#include <cstddef>
#include <memory>
#include <span>
#include <string>
#include <vector>

#include "tests/operators/harness/placed_tensor.h"
#include "tests/operators/harness/record.h"

namespace foothill::testing {

struct Parameter {
  std::string name;
  bool optional;
};

std::vector<Parameter> ParametersOf(const Record& record);
size_t IndexOf(const Record& record, const std::string& parameter);

class Invocation {
 public:
  struct Options {
    Random* layout = nullptr;                                    // null for dense tensors
    const std::pair<const char*, const char*>* alias = nullptr;  // one of the record's
    bool bind_late = false;  // plan without addresses, then supply them through aclSetTensorAddr
  };

  /// `call` has been through Resolve.
  Invocation(const Record& record, Call call, Options options);

  /// The C arguments, for a test to spoil before Plan.
  Word& word(size_t parameter) { return words_[parameter]; }

  /// Phase 1 alone. The executor is not kept.
  aclnnStatus Plan();

  /// Both phases. Checks every tensor, and the guards around the workspace.
  ::testing::AssertionResult Run();

  /// Both phases, as often as wanted, on other storage for each tensor. Gives the first status that is not 0.
  int RunAt(std::span<void* const> addresses);

  bool IsUntouched() const;

  /// The memory of all tensors, and what each is for.
  std::vector<std::vector<std::byte>> Contents() const;
  std::vector<Argument::Kind> Kinds() const;

 private:
  struct Entry {
    std::string name;
    std::unique_ptr<PlacedTensor> tensor;  // null for an absent optional one
    Argument::Kind kind;
    aclTensor* descriptor;
  };

  Word Bind(const std::string& name, Argument& argument);
  aclTensor* Place(const std::string& name, const Argument& argument);
  aclnnStatus Plan(uint64_t& size, aclOpExecutor*& executor);
  aclnnStatus BindAddresses(aclOpExecutor* executor) const;

  template <class T>
  T* Own(T* handle, aclnnStatus (*destroy)(const T*)) {
    handles_.emplace_back(handle, destroy);
    return handle;
  }

  const Record& record_;
  Call call_;
  Options options_;
  std::vector<Entry> tensors_;
  std::vector<Word> words_;
  std::vector<std::shared_ptr<void>> handles_;
};

}  // namespace foothill::testing
