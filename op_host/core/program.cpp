#include "op_host/core/program.h"

#include <array>
#include <memory>
#include <mutex>

#include "runtime/global_lock.h"

namespace foothill::inline internal {
namespace {

/// Last in, first out, so that the next plan is written to memory that is still in the cache.
class Recycler {
 public:
  Program* Take() {
    if (const std::lock_guard lock(lock_); count_ > 0) return spare_[--count_];
    return new Program;
  }

  void Return(Program* program) {
    if (const std::lock_guard lock(lock_); count_ < spare_.size()) {
      spare_[count_++] = program;
      return;
    }
    delete program;
  }

 private:
  GlobalLock lock_;
  size_t count_ = 0;
  std::array<Program*, 1024> spare_{};
};

}  // namespace

Program* Program::Create(const char* name) {
  Program* program = Immortal<Recycler>().Take();
  program->name = name;
  program->references_.store(1, std::memory_order_relaxed);
  return program;
}

void intrusive_ptr_release(Program* program) {
  if (program->references_.fetch_sub(1, std::memory_order_acq_rel) != 1) return;
  program->arena.Clear();
  program->slots.clear();
  program->buffers.clear();
  program->steps.clear();
  program->step_count = 0;
  program->author_objects_.reset();
  program->workspace_size = 0;
  program->work = 0;
  program->late_length = nullptr;
  program->has_temporaries = false;
  program->repeatable = false;
  Immortal<Recycler>().Return(program);
}

std::vector<void*> Program::Snapshot(std::byte* workspace) const {
  size_t count = 0;
  for (const Step& step : steps) count += step.operand_count;
  std::vector<void*> snapshot;
  snapshot.reserve(count);
  for (const Step& step : steps) {
    for (const aclTensor* tensor : step.operands()) snapshot.push_back(AddressOf(tensor, workspace));
  }
  return snapshot;
}

void Program::RunOnSnapshot(std::span<void* const> snapshot) const {
  for (const Step& step : steps) {
    step.kernel->run(step.tiling(), snapshot.data());
    snapshot = snapshot.subspan(step.operand_count);
  }
}

}  // namespace foothill::inline internal
