// What an executor has recorded. Queued launches share it, so it can outlive the executor's handle.
#pragma once

#include <boost/intrusive/slist.hpp>

#include <array>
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

/// A program's records lie in its arena and are chained in the order of their making, so that adding one is a few
/// stores and forgetting all of them is two.
using Link = boost::intrusive::slist_base_hook<boost::intrusive::link_mode<boost::intrusive::normal_link>>;
template <class Record>
using Chain = boost::intrusive::slist<Record, boost::intrusive::cache_last<true>, boost::intrusive::linear<true>,
                                      boost::intrusive::constant_time_size<false>>;

/// Memory that tensors are views of.
struct Buffer {
  enum class Kind : uint8_t { kArgument, kConstant, kWorkspace };

  Buffer(Kind buffer_kind, void* data) : address(data), kind(buffer_kind) {}
  Buffer(const aclTensor& argument, void* data) : tensor(argument), address(data), kind(Kind::kArgument) {}

  aclTensor tensor;
  void* address;  // null in the workspace. It may be rebound, so queued launches do not read it
  Kind kind;
  bool used = false;  // by some step
  bool partly_read = false;
};

/// Every buffer of kind kWorkspace is one of these. LayOutWorkspace fills in the numbers.
struct WorkspaceBuffer : Buffer, Link {
  explicit WorkspaceBuffer(const char* why) : Buffer(Kind::kWorkspace, nullptr), reason(why) {}

  const char* reason;     // null, or what goes before the tensor's name
  uint32_t red_zone = 0;  // bytes after it that no other buffer gets
  uint64_t offset = 0;
  int first_step = -1;
  int last_step = -1;
};

/// Null for a buffer of another kind.
inline WorkspaceBuffer* AsWorkspace(Buffer* buffer) {
  return buffer->kind == Buffer::Kind::kWorkspace ? static_cast<WorkspaceBuffer*>(buffer) : nullptr;
}

/// Where a view's first element lies, if its buffer is at `start`.
inline void* FirstElement(const aclTensor& view, void* start) {
  if (view.offset() == 0) [[likely]]
    return start;
  return static_cast<std::byte*>(start) + view.offset() * op::BitsOf(view.dtype()) / 8;
}

inline constexpr int kInputRole = 1;
inline constexpr int kOutputRole = 2;
inline constexpr int kNotInList = -1;

/// A tensor parameter, or one member of a list parameter, in the order of the signature.
struct Slot : Link {
  Slot(int slot_roles, int list_member, Buffer* bound) : roles(slot_roles), member(list_member), buffer(bound) {}

  int roles;
  int member;
  Buffer* buffer;  // null for an optional tensor that was null, and for an empty list
};

/// A call of a kernel. Its tiling follows it in memory.
struct alignas(std::max_align_t) Step : Link {
  void* tiling() { return this + 1; }
  const void* tiling() const { return this + 1; }

  /// The tensors whose addresses the kernel receives; null for none or an empty one.
  std::span<const aclTensor* const> operands() const { return {tensors.data(), operand_count}; }

  /// A kernel may read any operand.
  bool MayWrite(size_t operand) const { return (written >> operand & 1U) != 0; }

  const char* name;
  const op::KernelEntry* kernel;
  uint32_t written;
  uint32_t operand_count;
  std::array<const aclTensor*, op::kMaxOperands> tensors;
  std::array<void*, op::kMaxOperands> addresses;  // as phase 1 knew them; see Program::binds_at_launch
};

/// What only an entry point in the vendor's style needs.
struct AuthorObjects {
  std::vector<std::pair<const aclTensor*, const aclTensor*>> copies;  // the caller's tensor, and the plan's
  std::forward_list<aclIntArray> arrays;
  std::forward_list<aclTensorList> lists;
};

class Program {
 public:
  /// Runs the steps, unless `binds_at_launch`.
  void RunAsRecorded() const {
    for (const Step& step : steps) step.kernel->run(step.tiling(), step.addresses.data());
  }

  /// Runs the steps on the buffers' present addresses.
  void BindAndRun(std::byte* workspace) const;

  /// The present address of every operand, step after step.
  std::vector<void*> Snapshot(std::byte* workspace) const;
  void RunOnSnapshot(std::span<void* const> snapshot) const;

  void AddSlot(int roles, int member, Buffer* buffer) { slots.push_back(arena.Make<Slot>(roles, member, buffer)); }

  void Rebind(Buffer& argument, void* address) {
    argument.address = address;
    binds_at_launch = true;
  }

  /// The buffers of the slots, each once.
  std::vector<const Buffer*> Arguments() const;

  AuthorObjects& author_objects() {
    if (author_objects_ == nullptr) author_objects_ = std::make_unique<AuthorObjects>();
    return *author_objects_;
  }

  const char* name = "";
  Chain<Slot> slots;
  Chain<WorkspaceBuffer> temporaries;
  Chain<Step> steps;
  uint64_t workspace_size = 0;
  int64_t work = 0;  // see aclOpExecutor::AddWork
  LateLength* late_length = nullptr;
  bool binds_at_launch = false;  // some operand is in the workspace, had no address in phase 1, or was rebound
  bool repeatable = false;
  Arena arena;

 private:
  friend void intrusive_ptr_add_ref(Program* program) { program->references_.fetch_add(1, std::memory_order_relaxed); }
  friend void intrusive_ptr_release(Program* program);
  friend struct ::aclOpExecutor;

  /// An empty program with one reference. Programs are recycled with their capacity, so planning allocates nothing.
  static Program* Create(const char* name);

  std::atomic<int> references_ = 0;
  std::unique_ptr<AuthorObjects> author_objects_;
};

void intrusive_ptr_release(Program* program);

}  // namespace foothill::inline internal
