#include "tools/foothill/array_file.h"

#include <algorithm>
#include <bit>
#include <cerrno>
#include <cstring>

#include "tools/foothill/npy_header.h"

namespace foothill::command {
namespace {

static_assert(std::endian::native == std::endian::little);

int64_t Dot(const Dims& a, const Dims& b) { return std::inner_product(a.begin(), a.end(), b.begin(), int64_t{0}); }

}  // namespace

ArrayFile::ArrayFile(const std::filesystem::path& path) : path_(path) {
  std::error_code error;
  if (std::filesystem::is_other(path, error)) Fail("must be a regular file, got a pipe or a device");
  size_ = static_cast<int64_t>(std::filesystem::file_size(path, error));
  if (error) Fail(error.message());
  stream_.rdbuf()->pubsetbuf(nullptr, 0);  // a buffer would read past each run
  stream_.open(path, std::ios::binary);
  if (!stream_) Fail(std::generic_category().message(errno));

  std::string start(std::min<size_t>(size_, kMaxNpyHeaderBytes), '\0');
  ReadBytes(0, start.data(), std::ssize(start));
  try {
    Identify(start);
  } catch (const BadInput& cause) {
    Fail(cause.what());
  }
}

void ArrayFile::Identify(std::string_view start) {
  if (start.starts_with("version https://git-lfs")) throw BadInput("is a Git LFS pointer; run git lfs pull");
  // Raw values may start with any short signature.
  if (path_.extension() == ".bin" && !start.starts_with(kNpyMagic)) return;
  if (start.starts_with("PK\3\4"))
    throw BadInput("is a zip archive, as numpy.savez and torch.save write; unzip an .npz and compare the folder");
  if (start.size() > 1 && start[0] == '\x80' && start[1] >= 2 && start[1] <= 5)
    throw BadInput("is a Python pickle; write the array with numpy.save");
  layout_ = ParseNpyHeader(start);
}

void ArrayFile::Describe(const Dtype* dtype, const std::optional<Dims>& shape) {
  if (is_raw()) {
    if (dtype == nullptr) Fail("a raw file needs --dtype");
    if (!shape && size_ % dtype->bytes() != 0)
      Fail("truncated, or of another dtype: ", size_, " bytes are not a whole number of ", dtype->name, " values");
    layout_.dtype = dtype;
    layout_.shape = shape.value_or(Dims{size_ / dtype->bytes()});
  } else if (layout_.dtype->part == ACL_BF16 && dtype != layout_.dtype) {
    Fail("holds 2-byte values of no named type (V2); if they are bfloat16, pass --dtype bfloat16");
  }
  const int64_t needed = Product(layout_.shape) * layout_.dtype->bytes();
  const int64_t present = size_ - layout_.offset;
  if (present != needed) {
    Fail(present < needed ? "truncated: " : "too long: ", layout_.dtype->name, " ", ToString(layout_.shape), " needs ",
         needed, " bytes of values, the file has ", present, is_raw() ? "; check --dtype and --shape" : "");
  }
}

const std::byte* ArrayFile::Read(const Box& box) {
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

void ArrayFile::ReadBytes(int64_t offset, void* to, int64_t bytes) {
  if (!stream_.seekg(offset).read(static_cast<char*>(to), bytes)) Fail("cannot read ", bytes, " bytes at ", offset);
}

// The box's axes are in the file's order, slowest first.
void ArrayFile::ReadRuns(const Box& box) {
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
  do {
    ReadBytes(layout_.offset + (Dot(box.origin, strides) + Dot(index, strides)) * bytes, to, run_bytes);
    to += run_bytes;
  } while (Advance(index, run, box.extent));
}

void ArrayFile::ToRowMajor(const Dims& extent) {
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
