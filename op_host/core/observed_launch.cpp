#include "op_host/core/observed_launch.h"

#include <absl/strings/str_cat.h>

#include <algorithm>
#include <unordered_set>
#include <utility>

#include "op_host/core/descriptors.h"
#include "op_host/core/first_nan.h"
#include "runtime/check/checker.h"
#include "runtime/check/findings.h"

namespace foothill::inline internal {
namespace {

void AddAccesses(const Program& program, std::span<const Hazard> hazards, const void* workspace, Work& work) {
  std::unordered_set<const Buffer*> exclusive;
  for (const Hazard& hazard : hazards) {
    if (hazard.other != nullptr) exclusive.insert(hazard.written);
  }
  for (const Buffer* buffer : program.Arguments()) {
    if (!buffer->IsUsed() || buffer->tensor.IsEmpty()) continue;
    work.accesses.push_back({buffer->tensor.name(), FootprintOf(buffer->tensor),
                             buffer->IsWritten() ? Access::Role::kWrite : Access::Role::kRead});
    work.accesses.back().may_be_in_place = !exclusive.contains(buffer);
  }
  if (program.workspace_size != 0) {
    const Footprint bytes(workspace, static_cast<int64_t>(program.workspace_size));
    work.accesses.push_back({"workspace", bytes, Access::Role::kWorkspace});
  }
}

/// A step reads before it writes.
void AddFlows(const Program& program, Work& work) {
  for (const Step& step : program.steps) {
    for (const bool writes : {false, true}) {
      for (size_t i = 0; i < step.operand_count; ++i) {
        const aclTensor* const view = step.tensors[i];
        if (view == nullptr || step.MayWrite(i) != writes || view->buffer()->kind != Buffer::Kind::kArgument) continue;
        const Buffer& buffer = *view->buffer();
        const auto read = buffer.partly_read ? Flow::Effect::kReadsSome : Flow::Effect::kReadsAll;
        work.flows.push_back({buffer.tensor.name(), FootprintOf(*view), writes ? Flow::Effect::kWrites : read});
      }
    }
  }
}

Numbers NumbersOf(const aclTensor& view) { return {view.name(), view.dtype(), FootprintOf(view)}; }

/// Inputs include the scalars, and whatever the signature says is updated in place.
NanWatch WatchOf(const Program& program) {
  NanWatch watch;
  for (const Buffer* buffer : program.Arguments()) {
    if (!buffer->IsUsed() || buffer->tensor.IsEmpty()) continue;
    const bool declared_input = std::any_of(program.slots.begin(), program.slots.end(), [&](const Slot& slot) {
      return slot.buffer == buffer && (slot.roles & kInputRole) != 0;
    });
    if (declared_input || !buffer->IsWritten()) watch.inputs.push_back(NumbersOf(buffer->tensor));
    if (buffer->IsWritten()) watch.outputs.push_back(NumbersOf(buffer->tensor));
  }
  for (const Step& step : program.steps) {
    for (const aclTensor* view : step.operands()) {
      if (view != nullptr && view->buffer()->kind == Buffer::Kind::kConstant) watch.inputs.push_back(NumbersOf(*view));
    }
  }
  return watch;
}

}  // namespace

void Observe(const Program& program, std::span<const Hazard> hazards, void* workspace, const Stream& stream,
             Task& task) {
  Work work{.name = program.name, .category = Work::Category::kOperator, .workspace = program.workspace_size};
  if (diagnostics.trace) {
    for (const Buffer* argument : program.Arguments())
      work.details.emplace_back(argument->tensor.name(), DescribeView(argument->tensor));
  }
  if (IsChecking()) {
    AddAccesses(program, hazards, workspace, work);
    if (work.workspace != 0) work.flows.push_back({"workspace", work.accesses.back().bytes, Flow::Effect::kSpoils});
    AddFlows(program, work);
  }
  task.work = std::make_shared<const Work>(std::move(work));

  // Past its late length an output holds whatever it held before.
  if (IsChecking(Kind::kFirstNan) && program.late_length == nullptr) {
    task.run = [run = std::move(task.run), watch = WatchOf(program), launch = task.work, id = stream.id()] {
      watch.Around(run, *launch, id);
    };
  }
  if (IsChecking(Kind::kWorkspace)) {
    task.run = [run = std::move(task.run), workspace, size = program.workspace_size] {
      check::Poison(workspace, size);
      run();
    };
  }
}

void ReportRefusal(const Program& program, const void* workspace, const Stream& stream) {
  if (!IsChecking()) return;
  Work work{.name = program.name, .category = Work::Category::kOperator};
  AddAccesses(program, {}, workspace, work);
  check::OnRefusal(work, &stream);
}

void ReportShortWorkspace(const Program& program, uint64_t given) {
  check::Report({Kind::kOutOfBounds,
                 absl::StrCat(program.name, ": workspace"),
                 absl::StrCat("has ", given, " bytes, but the operator writes bytes [0, ", program.workspace_size, ")"),
                 {{"called at", check::CallStack::Here()}}});
}

}  // namespace foothill::inline internal
