// The members of aclOpExecutor that serve entry points in the vendor's style.
#include <absl/strings/str_cat.h>

#include <algorithm>
#include <cstring>
#include <limits>

#include "op_host/core/descriptors.h"
#include "op_host/core/overlap.h"
#include "op_host/core/program.h"
#include "opdev/data_type_utils.h"
#include "opdev/format_utils.h"
#include "opdev/op_check.h"
#include "opdev/op_executor.h"
#include "opdev/op_log.h"

using namespace foothill;

namespace {

void CheckDims(const op::Shape& shape) {
  if (std::ranges::all_of(shape, [](int64_t extent) { return extent >= 0; })) return;
  op::Refuse("shape", absl::StrCat("have a rank of at most ", op::kMaxRank, " and no negative dim"),
             op::ToString(shape));
}

aclDataType SizedDtype(const char* argument, aclDataType dtype) {
  if (op::BitsOf(dtype) == 0) op::Refuse(argument, "have a dtype of known size", op::ToString(dtype));
  return dtype;
}

aclDataType NumericDtype(op::DataType dtype) {
  op::CheckDtype("the result", op::ToAclDataType(dtype), op::kAllDtypes);
  return op::ToAclDataType(dtype);
}

}  // namespace

const aclTensor& aclOpExecutor::Bind(const char* name, const aclTensor* tensor, int roles, int member) {
  // The author has one pointer for both, so a tensor that is listed twice has one address.
  auto& copies = program_->author_objects().copies;
  for (const auto& [given, copy] : copies) {
    if (given != tensor) continue;
    if ((roles & kOutputRole) != 0) CheckNoInternalOverlap(name, *copy);
    if (roles != 0) program_->AddSlot(roles, member, copy->buffer_);
    return *copy;
  }
  SizedDtype(name, Live<TensorHandle>(tensor, name).dtype());
  return *copies.emplace_back(tensor, &AuthorArgument(name, tensor, roles, member)).second;
}

const aclTensor& aclOpExecutor::Own(const char* name, const aclTensor* tensor) {
  return program_->arena.Holds(tensor) ? *tensor : Bind(name, tensor, 0, kNotInList);
}

aclTensor* aclOpExecutor::AllocTensor(const op::Shape& shape, op::DataType dtype, op::Format format) noexcept {
  return op::Attempt(__func__, [&] {
    CheckDims(shape);
    auto& tensor =
        const_cast<aclTensor&>(Temporary("temporary", shape, SizedDtype("tensor", op::ToAclDataType(dtype))));
    tensor.format_ = op::ToAclFormat(format);
    return &tensor;
  });
}

aclTensor* aclOpExecutor::CreateView(const aclTensor* tensor, const op::Shape& shape, int64_t offset) noexcept {
  return op::Attempt(__func__, [&] {
    const aclTensor& base = Own("tensor", tensor);
    CheckDims(shape);
    op::CheckRange("offset", offset, 0, op::kMaxElements);
    aclTensor& view = NewView(base, shape, nullptr, offset);
    view.format_ = base.format_;
    if (view.IsEmpty()) return &view;
    // The size of the plan's own storage is known now, and that of the caller's at launch.
    Buffer& buffer = *base.buffer_;
    if (buffer.kind == Buffer::Kind::kArgument) {
      const ByteRange reach = ReachOf(view);
      buffer.reach = {std::min(buffer.reach.begin, reach.begin), std::max(buffer.reach.end, reach.end)};
      buffer.has_storage_views = true;
    } else if (offset + view.count() > buffer.tensor.count()) {
      op::Refuse("the view", absl::StrCat("stay within ", buffer.tensor.count(), " elements"), DescribeView(view));
    }
    return &view;
  });
}

const aclTensor* aclOpExecutor::ConvertToTensor(const aclScalar* value, op::DataType dtype) noexcept {
  return op::Attempt(__func__, [&] { return &Constant("value", NotNull(value, "value").To(NumericDtype(dtype))); });
}

const aclTensor* aclOpExecutor::ConvertToTensor(const aclIntArray* values, op::DataType dtype) noexcept {
  return op::Attempt(__func__, [&] {
    const aclDataType element = NumericDtype(dtype);
    const int64_t count = std::ssize(NotNull(values, "values"));
    const size_t size = op::TypeSize(dtype);
    auto* data = static_cast<std::byte*>(program_->arena.Allocate(values->size() * size));
    const aclTensor& tensor = NewConstant("values", element, {count}, data);
    for (const int64_t value : *values) {
      std::memcpy(data, aclScalar(value).To(tensor.dtype()).data(), size);
      data += size;
    }
    return &tensor;
  });
}

aclScalar* aclOpExecutor::AllocScalar(const void* value, op::DataType dtype) noexcept {
  return op::Attempt(__func__, [&] {
    const aclScalar scalar(&NotNull(static_cast<const std::byte*>(value), "value"), NumericDtype(dtype));
    return &program_->arena.Make<aclScalar>(scalar);
  });
}

aclIntArray* aclOpExecutor::AllocIntArray(const int64_t* values, uint64_t size) noexcept {
  return op::Attempt(__func__, [&] {
    const auto given = ArrayOf(values, "values", size);
    return &program_->author_objects().arrays.emplace_front(given.begin(), given.end());
  });
}

aclTensorList* aclOpExecutor::AllocTensorList(const aclTensor* const* tensors, uint64_t size) noexcept {
  return op::Attempt(__func__, [&] {
    const auto given = ArrayOf(tensors, "tensors", size);
    return &program_->author_objects().lists.emplace_front(given.begin(), given.end());
  });
}

uint64_t aclOpExecutor::GetWorkspaceSize() noexcept {
  try {
    return PlaceTemporaries();
  } catch (...) {
    op::ReportException(__func__);
    return program_->workspace_size = std::numeric_limits<uint64_t>::max();
  }
}
