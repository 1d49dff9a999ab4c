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
struct Buffer : Link {
  enum class Kind : uint8_t { kArgument, kConstant, kWorkspace };

  Buffer(Kind buffer_kind, void* data) : address(data), kind(buffer_kind) {}
  Buffer(Kind buffer_kind, const aclTensor& whole, void* data) : tensor(whole), address(data), kind(buffer_kind) {}

  bool IsUsed() const { return first_step >= 0; }
  bool IsUsedArgument() const { return kind == Kind::kArgument && IsUsed(); }

  aclTensor tensor;
  void* address;  // null in the workspace. It may be rebound, so queued launches do not read it
  uint64_t workspace_offset = 0;
  const char* reason = nullptr;  // goes before the tensor's name
  int first_step = -1;
  int last_step = -1;
  Kind kind;
  bool partly_read = false;
};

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

  /// Runs the steps on the buffers' present addresses.
  void Run(std::byte* workspace) const {
    for (const Step& step : steps) {
      std::array<void*, op::kMaxOperands> addresses;
      for (void** next = addresses.data(); const aclTensor* tensor : step.operands())
        *next++ = AddressOf(tensor, workspace);
      step.kernel->run(step.tiling(), addresses.data());
    }
  }

  /// The present address of every operand, step after step.
  std::vector<void*> Snapshot(std::byte* workspace) const;
  void RunOnSnapshot(std::span<void* const> snapshot) const;

  void AddSlot(int roles, int member, Buffer* buffer) { slots.push_back(arena.Make<Slot>(roles, member, buffer)); }

  AuthorObjects& author_objects() {
    if (author_objects_ == nullptr) author_objects_ = std::make_unique<AuthorObjects>();
    return *author_objects_;
  }

  const char* name = "";
  Chain<Slot> slots;
  Chain<Buffer> buffers;
  Chain<Step> steps;
  uint64_t workspace_size = 0;
  int64_t work = 0;  // see aclOpExecutor::AddWork
  LateLength* late_length = nullptr;
  int step_count = 0;
  bool has_temporaries = false;
  bool repeatable = false;
  Arena arena;

 private:
  friend void intrusive_ptr_add_ref(Program* program) { program->references_.fetch_add(1, std::memory_order_relaxed); }
  friend void intrusive_ptr_release(Program* program);

  static void* AddressOf(const aclTensor* tensor, std::byte* workspace) {
    if (tensor == nullptr) return nullptr;
    const Buffer& buffer = *tensor->buffer();
    auto* start = static_cast<std::byte*>(buffer.address);
    if (buffer.kind == Buffer::Kind::kWorkspace) start = workspace + buffer.workspace_offset;
    return tensor->offset() == 0 ? start : start + tensor->offset() * op::BitsOf(tensor->dtype()) / 8;
  }

  std::atomic<int> references_ = 0;
  std::unique_ptr<AuthorObjects> author_objects_;
};

void intrusive_ptr_release(Program* program);

}  // namespace foothill::inline internal
