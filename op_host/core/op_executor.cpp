#include "opdev/op_executor.h"

#include <absl/strings/str_cat.h>

#include <algorithm>
#include <bit>

#include "op_host/core/descriptors.h"
#include "op_host/core/program.h"
#include "op_host/core/workspace.h"
#include "opdev/op_check.h"
#include "runtime/diagnostics.h"

using namespace foothill;

aclOpExecutor::aclOpExecutor(const char* name) : program_(Program::Create(name)) {}

aclOpExecutor::~aclOpExecutor() { intrusive_ptr_release(program_); }

const aclTensor& aclOpExecutor::Argument(const char* name, const aclTensor* tensor, op::DtypeSet dtypes, int roles,
                                         int member) {
  const auto& given = Live<TensorHandle>(tensor, name);
  if (!given.IsValid()) given.Refuse(name);
  return Adopt(name, *tensor, given.data, dtypes, roles, member);
}

[[gnu::always_inline]] inline const aclTensor& aclOpExecutor::Adopt(const char* name, const aclTensor& view, void* data,
                                                                    op::DtypeSet dtypes, int roles, int member) {
  if (!dtypes.Contains(view.dtype())) op::CheckDtype(name, view.dtype(), dtypes);
  auto* copy = new (program_->arena.Allocate(sizeof(aclTensor))) aclTensor(view);
  copy->name_ = name;
  copy->buffer_ = program_->AddBuffer(Buffer::Kind::kArgument, *copy, data);
  program_->slots.push_back({roles, member, copy->buffer_});
  return *copy;
}

const aclTensor& aclOpExecutor::Input(const char* name, const aclTensor* tensor, op::DtypeSet dtypes) {
  return Argument(name, tensor, dtypes, kInputRole, kNotInList);
}

const aclTensor& aclOpExecutor::Output(const char* name, const aclTensor* tensor, op::DtypeSet dtypes) {
  return Argument(name, tensor, dtypes, kOutputRole, kNotInList);
}

const aclTensor& aclOpExecutor::OutputWithoutOuterStride(const char* name, const aclTensor* tensor, op::DtypeSet dtypes,
                                                         int rank) {
  const auto& given = Live<TensorHandle>(tensor, name);
  aclTensor dense;
  // An unset stride may hold any value, so only the form of the storage dims can rule that client out.
  bool repairs = given.rank() == rank && given.storage_dims().size() == 1 &&
                 dense.Assign(given.dtype(), given.format(), given.shape(), nullptr, given.offset());
  for (int axis = 1; repairs && axis < rank; ++axis)
    repairs = given.dim(axis) == 1 || given.stride(axis) == dense.stride(axis);
  return repairs ? Adopt(name, dense, given.data, dtypes, kOutputRole, kNotInList) : Output(name, tensor, dtypes);
}

const aclTensor& aclOpExecutor::InOut(const char* name, const aclTensor* tensor, op::DtypeSet dtypes) {
  return Argument(name, tensor, dtypes, kInputRole | kOutputRole, kNotInList);
}

const aclTensor* aclOpExecutor::OptionalInput(const char* name, const aclTensor* tensor, op::DtypeSet dtypes) {
  if (tensor != nullptr) return &Input(name, tensor, dtypes);
  program_->slots.push_back({kInputRole, kNotInList, -1});
  return nullptr;
}

const aclTensor* aclOpExecutor::OptionalOutput(const char* name, const aclTensor* tensor, op::DtypeSet dtypes) {
  if (tensor != nullptr) return &Output(name, tensor, dtypes);
  program_->slots.push_back({kOutputRole, kNotInList, -1});
  return nullptr;
}

const aclTensor* aclOpExecutor::OptionalInOut(const char* name, const aclTensor* tensor, op::DtypeSet dtypes) {
  if (tensor != nullptr) return &InOut(name, tensor, dtypes);
  program_->slots.push_back({kInputRole | kOutputRole, kNotInList, -1});
  return nullptr;
}

std::vector<const aclTensor*> aclOpExecutor::List(const char* name, const aclTensorList* list, op::DtypeSet dtypes,
                                                  int roles) {
  std::vector<const aclTensor*> members = Live<aclTensorList>(list, name);
  if (members.empty()) program_->slots.push_back({roles, 0, -1});
  for (size_t i = 0; i < members.size(); ++i) {
    members[i] = &Argument(program_->arena.Keep(absl::StrCat(name, "[", i, "]")), members[i], dtypes, roles,
                           static_cast<int>(i));
  }
  return members;
}

std::vector<const aclTensor*> aclOpExecutor::InputList(const char* name, const aclTensorList* list,
                                                       op::DtypeSet dtypes) {
  return List(name, list, dtypes, kInputRole);
}

std::vector<const aclTensor*> aclOpExecutor::OutputList(const char* name, const aclTensorList* list,
                                                        op::DtypeSet dtypes) {
  return List(name, list, dtypes, kOutputRole);
}

const aclScalar& aclOpExecutor::Scalar(const char* name, const aclScalar* scalar, op::DtypeSet dtypes) {
  const auto& given = Live<aclScalar>(scalar, name);
  if (!dtypes.Contains(given.dtype())) op::CheckDtype(name, given.dtype(), dtypes);
  return given;
}

const aclIntArray& aclOpExecutor::Array(const char* name, const aclIntArray* array) {
  return Live<aclIntArray>(array, name);
}

const aclFloatArray& aclOpExecutor::Array(const char* name, const aclFloatArray* array) {
  return Live<aclFloatArray>(array, name);
}

const aclBoolArray& aclOpExecutor::Array(const char* name, const aclBoolArray* array) {
  return Live<aclBoolArray>(array, name);
}

aclTensor& aclOpExecutor::NewTensor(const char* name, aclDataType dtype, const op::Shape& shape,
                                    const op::Strides* strides, int64_t offset) {
  auto* tensor = new (program_->arena.Allocate(sizeof(aclTensor))) aclTensor;
  tensor->name_ = name;
  if (!tensor->Assign(dtype, ACL_FORMAT_ND, shape, strides, offset)) {
    op::Refuse(name, "not overflow the limit of 2^55 elements held or spanned", DescribeView(*tensor));
  }
  return *tensor;
}

const aclTensor& aclOpExecutor::Constant(const char* name, const aclScalar& value) {
  const auto* kept = new (program_->arena.Allocate(sizeof(aclScalar))) aclScalar(value);
  aclTensor& tensor = NewTensor(name, value.dtype(), {}, nullptr, 0);
  tensor.buffer_ = program_->AddBuffer(Buffer::Kind::kConstant, tensor, const_cast<void*>(kept->data()));
  return tensor;
}

const aclTensor& aclOpExecutor::Temporary(const char* reason, const op::Shape& shape, aclDataType dtype,
                                          const aclTensor* subject) {
  aclTensor& tensor = NewTensor(subject != nullptr ? subject->name() : reason, dtype, shape, nullptr, 0);
  tensor.buffer_ = program_->AddBuffer(Buffer::Kind::kWorkspace, tensor, nullptr);
  program_->has_temporaries = true;
  if (subject != nullptr) program_->buffers.back().reason = reason;
  return tensor;
}

const aclTensor& aclOpExecutor::View(const aclTensor& base, const op::Shape& shape, const op::Strides& strides,
                                     int64_t offset) {
  aclTensor& tensor = NewTensor(base.name_, base.dtype_, shape, &strides, base.offset_ + offset);
  tensor.buffer_ = base.buffer_;
  return tensor;
}

void* aclOpExecutor::AddStep(const char* name, const op::KernelEntry& kernel, size_t tiling_size,
                             std::initializer_list<op::Operand> operands) {
  Program& program = *program_;
  const int step = static_cast<int>(program.steps.size());
  auto* const uses = static_cast<Use*>(program.arena.Allocate(operands.size() * sizeof(Use)));
  Use* use = uses;
  int64_t elements = 0;
  for (const auto [tensor] : operands) {
    if (tensor == nullptr || tensor->IsEmpty()) {
      *use++ = {};
      continue;
    }
    Buffer& buffer = program.buffers.at(tensor->buffer_);
    if (buffer.first_step < 0) buffer.first_step = step;
    buffer.last_step = step;
    *use++ = {tensor, tensor->buffer_, false,
              tensor->offset_ == 0 ? 0 : tensor->offset_ * op::BitsOf(tensor->dtype_) / 8};
    elements += tensor->count_;
  }
  for (uint32_t rest = kernel.written; rest != 0; rest &= rest - 1) uses[std::countr_zero(rest)].written = true;
  AddWork(elements);
  void* tiling = program.arena.Allocate(tiling_size);
  program.steps.push_back({name, &kernel, tiling, {uses, use}});
  return tiling;
}

void aclOpExecutor::MarkReadOnly(int count) {
  for (Use& use : program_->steps.back().operands.first(count)) use.written = false;
}

void aclOpExecutor::MarkPartlyRead(const aclTensor& tensor) { program_->buffers[tensor.buffer_].partly_read = true; }

void aclOpExecutor::AddWork(int64_t elements) {
  program_->work = std::min(program_->work + std::min(elements, op::kMaxElements), op::kMaxElements);
}

uint64_t aclOpExecutor::PlaceTemporaries() {
  if (program_->has_temporaries) program_->workspace_size = LayOutWorkspace(program_->buffers);
  if (IsChecking(Kind::kWorkspace) && program_->workspace_size == 0 && !program_->steps.empty()) [[unlikely]] {
    program_->workspace_size = kTokenWorkspace;
  }
  return program_->workspace_size;
}
