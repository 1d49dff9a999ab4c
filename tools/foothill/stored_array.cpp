#include "tools/foothill/stored_array.h"

#include <algorithm>
#include <cstring>

namespace foothill::command {
namespace {

int64_t Dot(const Dims& a, const Dims& b) { return std::inner_product(a.begin(), a.end(), b.begin(), int64_t{0}); }

}  // namespace

StoredArray::StoredArray(Location location, std::shared_ptr<ByteSource> source)
    : location_(std::move(location)), source_(std::move(source)), raw_(true), bytes_(source_->size()) {}

StoredArray::StoredArray(Location location, std::shared_ptr<ByteSource> source, Layout layout, int64_t end)
    : location_(std::move(location)),
      source_(std::move(source)),
      layout_(std::move(layout)),
      raw_(false),
      bytes_(end - layout_.offset) {}

bool StoredArray::CanBeReadAs(const Dtype& dtype) const {
  if (raw_) return true;
  const Dtype* stored = layout_.dtype;
  return dtype.part == ACL_BF16 && (stored == nullptr || stored->part == ACL_UINT16 || stored->part == ACL_INT16);
}

void StoredArray::Describe(const Dtype* dtype, const std::optional<Dims>& shape) {
  if (dtype != nullptr && CanBeReadAs(*dtype)) layout_.dtype = dtype;
  if (layout_.dtype == nullptr) {
    Fail(raw_ ? "a raw file needs --dtype"
              : "holds 2-byte values of no named type (V2); if they are bfloat16, pass --dtype bfloat16");
  }
  const Dtype& type = *layout_.dtype;
  if (raw_) {
    if (!shape && bytes_ % type.bytes() != 0)
      Fail("truncated, or of another dtype: ", bytes_, " bytes are not a whole number of ", type.name, " values");
    layout_.shape = shape.value_or(Dims{bytes_ / type.bytes()});
  }
  const int64_t needed = Product(layout_.shape) * type.bytes();
  if (bytes_ != needed) {
    Fail(bytes_ < needed ? "truncated: " : "too long: ", type.name, " ", ToString(layout_.shape), " needs ", needed,
         " bytes of values, the file has ", bytes_, raw_ ? "; check --dtype and --shape" : "");
  }
}

const std::byte* StoredArray::Read(const Box& box) {
  values_.resize(Product(box.extent) * layout_.dtype->bytes());
  if (layout_.fortran_order) {
    ReadRuns({{box.origin.rbegin(), box.origin.rend()}, {box.extent.rbegin(), box.extent.rend()}});
    ToRowMajor(box.extent);
  } else {
    ReadRuns(box);
  }
  if (layout_.big_endian) {
    const int bytes = layout_.dtype->part_bytes;
    for (auto part = values_.begin(); part != values_.end(); part += bytes) std::reverse(part, part + bytes);
  }
  return values_.data();
}

// The box's axes are in the file's order, slowest first.
void StoredArray::ReadRuns(const Box& box) {
  Dims shape = layout_.shape;
  if (layout_.fortran_order) std::ranges::reverse(shape);
  Dims run(shape.size(), 1);
  for (size_t axis = shape.size(); axis-- > 0;) {
    run[axis] = box.extent[axis];
    if (run[axis] < shape[axis]) break;
  }
  const Dims strides = Strides(shape, false);
  const int64_t bytes = layout_.dtype->bytes();
  const int64_t run_bytes = Product(run) * bytes;
  Dims index(shape.size());
  std::byte* to = values_.data();
  WithLocation(location_, [&] {
    do {
      source_->Read(layout_.offset + (Dot(box.origin, strides) + Dot(index, strides)) * bytes, to, run_bytes);
      to += run_bytes;
    } while (Advance(index, run, box.extent));
  });
}

void StoredArray::ToRowMajor(const Dims& extent) {
  const Dims strides = Strides(extent, true);
  const Dims step(extent.size(), 1);
  const int64_t bytes = layout_.dtype->bytes();
  Dims index(extent.size());
  spare_.resize(values_.size());
  std::byte* to = spare_.data();
  do {
    std::memcpy(to, values_.data() + Dot(index, strides) * bytes, bytes);
    to += bytes;
  } while (Advance(index, step, extent));
  values_.swap(spare_);
}

}  // namespace foothill::command
