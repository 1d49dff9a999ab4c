// All that the generic suites need to know about one operator.
#pragma once

#include <cstdint>
#include <functional>
#include <string>
#include <utility>
#include <vector>

#include "aclnn/aclnn_base.h"
#include "tests/operators/harness/argument.h"
#include "tests/operators/harness/random.h"

namespace foothill::testing {

/// One C argument, whatever its type.
struct Word {
  void* pointer = nullptr;
  long double number = 0;

  template <class T>
  T As() const {
    if constexpr (std::is_pointer_v<T>) {
      return static_cast<T>(pointer);
    } else if constexpr (std::is_enum_v<T>) {
      return static_cast<T>(static_cast<int>(number));
    } else {
      return static_cast<T>(number);
    }
  }
};

struct Api {
  const char* name;
  aclnnStatus (*phase1)(const Word* words);  // the last two point to the workspace size and the executor
  aclnnStatus (*phase2)(void* workspace, uint64_t workspaceSize, aclOpExecutor* executor, aclrtStream stream);
  size_t arity;
};

template <auto Phase1, class... Parameters>
Api MakeApi(const char* name, aclnnStatus (* /*signature*/)(Parameters...), decltype(Api::phase2) phase2) {
  const auto phase1 = [](const Word* words) {
    return [words]<size_t... I>(std::index_sequence<I...>) {
      return Phase1(words[I].As<Parameters>()...);
    }(std::index_sequence_for<Parameters...>());
  };
  return {name, phase1, phase2, sizeof...(Parameters) - 2};
}

#define FOOTHILL_API(name) ::foothill::testing::MakeApi<name##GetWorkspaceSize>(#name, name##GetWorkspaceSize, name)

/// A call worked out by hand.
struct Sample {
  Sample(std::initializer_list<Argument> arguments) : call(arguments) {}
  Sample(op::DtypeSet only, Call arguments) : dtypes(only), call(std::move(arguments)) {}

  op::DtypeSet dtypes = op::kAllDtypes;  // of the record's, those for which it holds
  Call call;
};

/// The first sample with one argument replaced. It must give 161002 and a message that holds `message`.
struct Refusal {
  const char* parameter;
  Argument argument;
  const char* message;
};

struct Record {
  Api api;

  /// The names of the phase-1 parameters, separated by spaces. A `?` after a name means that it may be null.
  const char* parameters;

  /// What kT stands for.
  op::DtypeSet dtypes;
  Tolerance tolerance;

  /// The first must do some work. The bad-input suites run it with FLOAT, or else with its first dtype.
  std::vector<Sample> samples;

  /// A random call, with outputs from a plain scalar reference.
  std::function<Call(Random&)> generate;

  std::vector<Refusal> refusals;

  /// Pairs of an input and an output that may be the same memory.
  std::vector<std::pair<const char*, const char*>> aliases;
};

/// Adds a record to the generic suites: `const Register kName({...});`.
struct Register {
  explicit Register(Record record);
};

const std::vector<Record>& AllRecords();

}  // namespace foothill::testing
