// What an executor has recorded. Queued launches share it, so it can outlive the executor's handle.
#pragma once

#include <atomic>
#include <cstddef>
#include <cstdint>
#include <forward_list>
#include <memory>
#include <span>
#include <utility>
#include <vector>

#include "op_host/core/arena.h"
#include "op_host/core/late_length.h"
#include "opdev/op_executor.h"

namespace foothill::inline internal {

inline constexpr int kInputRole = 1;
inline constexpr int kOutputRole = 2;
inline constexpr int kNotInList = -1;

/// A tensor parameter, or one member of a list parameter, in the order of the signature.
struct Slot {
  int roles;
  int member;
  int buffer;  // negative for an optional tensor that was null, and for an empty list
};

/// Memory that tensors are views of.
struct Buffer {
  enum class Kind : uint8_t { kArgument, kConstant, kWorkspace };

  Kind kind;
  bool partly_read = false;

  const aclTensor* tensor;
  const char* reason = nullptr;  // goes before the tensor's name
  int first_step = -1;           // -1 while unused
  int last_step = -1;
  uint64_t workspace_offset = 0;
};

/// One address that a kernel receives.
struct Use {
  const aclTensor* tensor;  // or null
  int buffer;
  bool written;  // whether the kernel may write it; it may read any operand
  int64_t byte_offset;
};

struct Step {
  const char* name;
  const op::KernelEntry* kernel;
  const void* tiling;
  std::span<Use> operands;
};

/// What only an entry point in the vendor's style needs.
struct AuthorObjects {
  std::vector<std::pair<const aclTensor*, const aclTensor*>> copies;  // the caller's tensor, and the plan's
  std::forward_list<aclIntArray> arrays;
  std::forward_list<aclTensorList> lists;
};

class Program {
 public:
  /// An empty program with one reference. Programs are recycled with their capacity, so planning allocates nothing.
  static Program* Create(const char* name);

  /// Runs the steps with `snapshot` in place of `addresses`.
  void Run(std::span<void* const> snapshot, std::byte* workspace) const;

  [[gnu::always_inline]] int AddBuffer(Buffer::Kind kind, const aclTensor& tensor, void* address) {
    buffers.push_back({.kind = kind, .tensor = &tensor});
    addresses.push_back(address);
    return static_cast<int>(buffers.size()) - 1;
  }

  AuthorObjects& author_objects() {
    if (author_objects_ == nullptr) author_objects_ = std::make_unique<AuthorObjects>();
    return *author_objects_;
  }

  const char* name = "";
  Arena arena;
  std::vector<Slot> slots;
  std::vector<Buffer> buffers;
  std::vector<Step> steps;
  uint64_t workspace_size = 0;
  int64_t work = 0;  // see aclOpExecutor::AddWork
  LateLength* late_length = nullptr;
  bool has_temporaries = false;

  // Only these change after phase 1, and queued launches read neither.
  std::vector<void*> addresses;  // by buffer; null for the workspace
  bool repeatable = false;

 private:
  friend void intrusive_ptr_add_ref(Program* program) { program->references_.fetch_add(1, std::memory_order_relaxed); }
  friend void intrusive_ptr_release(Program* program);

  std::atomic<int> references_ = 0;
  std::unique_ptr<AuthorObjects> author_objects_;
};

void intrusive_ptr_release(Program* program);

}  // namespace foothill::inline internal
