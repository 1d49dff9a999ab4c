#include "op_host/core/late_length.h"

#include <absl/strings/str_cat.h>

#include <string>

#include "op_host/core/descriptors.h"
#include "op_host/core/program.h"
#include "opdev/op_check.h"
#include "runtime/stream.h"

using namespace foothill;

namespace {

struct KeepLengthTiling {
  LateLength* late;

  std::string Describe() const { return absl::StrCat("at most ", late->room); }
};

/// A step, because the workspace belongs to whatever the stream runs next.
void KeepLength(const KeepLengthTiling& tiling, const int64_t* length) { tiling.late->length = *length; }

}  // namespace

void aclOpExecutor::SetLengthAfterRun(const aclTensor* descriptor, const aclTensor& length) {
  auto& handle = Live<TensorHandle>(descriptor, "out");
  program_->late_length =
      new (program_->arena.Allocate(sizeof(LateLength))) LateLength{descriptor, handle.Identity(), handle.dim(0)};
  Record<KeepLength>("KeepLength", length).late = program_->late_length;
}

void LateLength::Deliver(Stream& stream) const {
  stream.Synchronize();
  if (length > room) op::Refuse("out", absl::StrCat("have a first dim of at least ", length), absl::StrCat(room));
  TensorHandle* handle = Handles<TensorHandle>::Find(descriptor);
  if (handle != nullptr && handle->Identity() == identity) handle->Shorten(length);
}
