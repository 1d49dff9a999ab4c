#include "op_host/core/bounds.h"

#include <absl/strings/str_cat.h>

#include <optional>
#include <string>

#include "runtime/check/findings.h"
#include "runtime/error.h"
#include "runtime/memory_owner.h"

namespace foothill::inline internal {
namespace {

/// `reach`, counted from the start of the allocation instead of from `data`.
ByteRange Within(const Extent& allocation, const void* data, ByteRange reach) {
  const int64_t start = static_cast<const std::byte*>(data) - allocation.begin;
  return {start + reach.begin, start + reach.end};
}

[[noreturn, gnu::noinline, gnu::cold]] void RefuseOverrun(const Program& program, const char* argument, ByteRange bytes,
                                                          size_t size) {
  const std::string overrun = absl::StrCat("bytes [", bytes.begin, ", ", bytes.end, ") of a ", size,
                                           "-byte allocation, ", bytes.end - size, " past the end");
  check::Report({Kind::kOutOfBounds,
                 absl::StrCat(program.name, ": ", argument),
                 "covers " + overrun,
                 {{"called at", check::CallStack::Here()}}});
  Fail(ACLNN_ERR_PARAM_INVALID, argument, " must lie in its allocation, got ", overrun);
}

void CheckReach(const Program& program, const char* argument, const void* data, ByteRange reach) {
  const std::optional<Extent> allocation = ExtentOf(data);
  if (!allocation) return;
  const ByteRange bytes = Within(*allocation, data, reach);
  if (static_cast<size_t>(bytes.end) > allocation->mapped) RefuseOverrun(program, argument, bytes, allocation->size);
}

}  // namespace

void CheckBounds(const Program& program, const void* workspace) {
  for (const Slot& slot : program.slots) {
    const Buffer* const buffer = slot.buffer;
    if (buffer == nullptr || !buffer->IsUsed()) continue;
    if (buffer->address == nullptr)
      Fail(ACLNN_ERR_PARAM_NULLPTR, buffer->tensor.name(), " must have data at launch, got a null address");
    CheckReach(program, buffer->tensor.name(), buffer->address, buffer->reach);
  }
  if (program.workspace_size != 0)
    CheckReach(program, "workspace", workspace, {0, static_cast<int64_t>(program.workspace_size)});
}

bool LeavesAllocation(const aclTensor& view, const void* data) {
  const std::optional<Extent> allocation = ExtentOf(data);
  return allocation && static_cast<size_t>(Within(*allocation, data, ReachOf(view)).end) > allocation->size;
}

}  // namespace foothill::inline internal
