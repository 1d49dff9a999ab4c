// The first line of each C function in the vendor's style. C++17.
//
// Such a function is not guarded by op::Plan, so the names it uses throw nothing: they set the recent error and return
// null, false or a status.
#pragma once

#include <initializer_list>
#include <string>
#include <type_traits>
#include <variant>

#include "opdev/make_op_executor.h"
#include "opdev/op_log.h"

namespace op {

/// An argument of phase 1. Only descriptors are kept.
struct Parameter {
  using Descriptor = std::variant<std::monostate, const aclTensor*, const aclTensorList*, const aclScalar*,
                                  const aclScalarList*, const aclIntArray*, const aclFloatArray*, const aclBoolArray*>;

  template <class T>
  Parameter([[maybe_unused]] const T& value) {  // NOLINT(google-explicit-constructor)
    if constexpr (std::is_pointer_v<T> && std::is_convertible_v<T, Descriptor>) descriptor = Descriptor(value);
  }

  Descriptor descriptor;
};

struct Parameters {
  const char* names;  // as they were written, with commas between them
  std::initializer_list<Parameter> values;
};

/// A call of an operator's C function on this thread. It gives errors their operator's name and joins them.
class EntryPoint {
 public:
  /// Phase 2. `name` is static text.
  explicit EntryPoint(const char* name) noexcept;

  /// Phase 1. Refuses a stale or malformed descriptor, so that the author may read any that is not null, and takes the
  /// tensors into a new executor in the order that numbers them for aclSetTensorAddr.
  EntryPoint(const char* name, const Parameters& inputs, const Parameters& outputs) noexcept;

  ~EntryPoint();
  EntryPoint(const EntryPoint&) = delete;
  EntryPoint& operator=(const EntryPoint&) = delete;

  /// The innermost on this thread, or null.
  static EntryPoint* Current() noexcept;

  const char* name() const { return name_; }
  aclnnStatus status() const { return status_; }
  UniqueExecutor& executor() { return executor_; }

  /// What has gone wrong so far. Nested entry points share it.
  struct Errors {
    std::string text;
    bool reported = false;  // also by a built-in operator, which leaves no text here
  };
  Errors& errors() { return outer_ != nullptr ? outer_->errors() : errors_; }

 private:
  const char* name_;
  EntryPoint* outer_;
  aclnnStatus status_ = ACLNN_SUCCESS;
  UniqueExecutor executor_;
  Errors errors_;
};

/// Counts as a use of each argument.
template <class... Arguments>
void Mention(const Arguments&... /*unused*/) {}

}  // namespace op

#define DFX_IN(...) (::op::Parameters{#__VA_ARGS__, {__VA_ARGS__}})
#define DFX_OUT(...) (::op::Parameters{#__VA_ARGS__, {__VA_ARGS__}})

/// Returns from the function if a descriptor is refused.
#define L2_DFX_PHASE_1(name, inputs, outputs)                    \
  ::op::EntryPoint foothill_entry_point(#name, inputs, outputs); \
  if (foothill_entry_point.status() != ACLNN_SUCCESS) return foothill_entry_point.status()

#define L2_DFX_PHASE_2(name) ::op::EntryPoint foothill_entry_point(#name)

#define L0_DFX(name, ...) (OP_LOGD("planning %s", #name), ::op::Mention(__VA_ARGS__))
