// Starts a kernel's blocks. `kernel<<<blocks, nullptr, stream>>>(args...)` is, in plain C++,
//
//   FOOTHILL_KERNEL(kernel)(blocks, nullptr, stream)(args...)
//
// C++17.
#pragma once

#include <cstddef>
#include <cstdint>
#include <functional>
#include <optional>
#include <string>
#include <tuple>
#include <type_traits>
#include <vector>

#include "acl/acl_base.h"
#include "foothill/call_site.h"

/// The cores that make up one block of a launch.
enum KernelMetaType {
  KERNEL_TYPE_AIV_ONLY,
  KERNEL_TYPE_AIC_ONLY,
  KERNEL_TYPE_MIX_AIV_1_0,
  KERNEL_TYPE_MIX_AIC_1_0,
  KERNEL_TYPE_MIX_AIC_1_1,
  KERNEL_TYPE_MIX_AIC_1_2,
};

namespace foothill::ascendc {

inline constexpr uint32_t kRedZoneBytes = 64;

/// A tensor that an operator hands to its kernel. It bounds an access more closely than the allocation, which it may
/// share with others.
struct TensorBounds {
  std::string name;
  const std::byte* begin;
  const std::byte* end;
  const std::byte* claim_end;  // an address before this and past `end` that lies in no other tensor overruns this one
  std::byte* red_zone;         // null, or kRedZoneBytes that nothing may write
  bool read_only;
};

/// A kernel with its arguments.
struct Invocation {
  const char* name;  // static text
  int64_t blocks;
  std::function<void()> body;
  std::vector<void*> pointers;              // among the arguments
  std::optional<KernelMetaType> type = {};  // the launch's choice, unless the kernel declares another
  std::vector<TensorBounds> tensors = {};
};

/// Returns when every block has. Throws foothill::Error if one breaks a rule.
void RunBlocks(const Invocation& invocation);

/// Queues the same. A broken rule is printed, and fails the stream.
aclError QueueBlocks(Invocation invocation, aclrtStream stream) noexcept;

/// If the launch began with other cores, it begins again with these.
void DeclareKernelType(KernelMetaType type, CallSite site = {});

/// The device's compiler lets any pointer be passed for any other in a launch.
struct AnyPointer {
  void* address;

  template <class T>
  operator T*() const {  // NOLINT(google-explicit-constructor)
    return static_cast<T*>(address);
  }
};

template <class Function>
class Kernel {
 public:
  Kernel(const char* name, Function function) : name_(name), function_(function) {}

  const char* name() const { return name_; }

  /// Copies the arguments.
  template <class... Args>
  Invocation With(int64_t blocks, Args... args) const {
    Invocation invocation{name_, blocks, nullptr, {}};
    (Collect(invocation.pointers, args), ...);
    // The arguments as they are come first, since a template's parameters may be deduced from them.
    if constexpr (std::is_invocable_v<Function, const Args&...>) {
      invocation.body = [function = function_, args...] { function(args...); };
    } else {
      invocation.body = [function = function_, args...] { function(Loosen(args)...); };
    }
    return invocation;
  }

  template <class... Args>
  void Run(int64_t blocks, Args... args) const {
    RunBlocks(With(blocks, args...));
  }

  /// The second argument, once a control block and now a size of local memory, changes nothing here.
  template <class Unused = std::nullptr_t>
  auto operator()(int64_t blocks, Unused /*unused*/ = {}, aclrtStream stream = nullptr) const {
    return [*this, blocks, stream](auto... args) { return QueueBlocks(this->With(blocks, args...), stream); };
  }

 private:
  template <class T>
  static auto Loosen(const T& argument) {
    if constexpr (std::is_convertible_v<T, const volatile void*>) {
      return AnyPointer{const_cast<void*>(static_cast<const volatile void*>(argument))};
    } else {
      return argument;
    }
  }

  template <class T>
  static void Collect([[maybe_unused]] std::vector<void*>& pointers, [[maybe_unused]] const T& argument) {
    if constexpr (std::is_convertible_v<T, const volatile void*>) pointers.push_back(Loosen(argument).address);
  }

  const char* name_;
  Function function_;
};

}  // namespace foothill::ascendc

/// A lambda stands for the kernel, which may be a template or overloaded.
#define FOOTHILL_KERNEL(...)                                                                                           \
  ::foothill::ascendc::Kernel(#__VA_ARGS__,                                                                            \
                              [=](const auto&... foothill_arguments) -> decltype(__VA_ARGS__(foothill_arguments...)) { \
                                return __VA_ARGS__(foothill_arguments...);                                             \
                              })

/// Comes before anything that the kernel writes to global memory, as the statements before it may run twice.
#define KERNEL_TASK_TYPE_DEFAULT(type) ::foothill::ascendc::DeclareKernelType(type)
