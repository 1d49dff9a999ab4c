#include "tools/foothill/file.h"

#include <fcntl.h>
#include <unistd.h>

#include <cerrno>
#include <cstdlib>

#include "tools/foothill/bad_input.h"

namespace foothill::command {
namespace {

namespace fs = std::filesystem;

std::string LastError() { return std::generic_category().message(errno); }

}  // namespace

std::unique_ptr<File> File::Open(const fs::path& path) {
  std::error_code error;
  if (fs::is_other(path, error)) throw BadInput("must be a regular file, got a pipe or a device");
  if (fs::is_symlink(path, error) && !fs::exists(path, error)) throw BadInput("is a broken link");
  const auto size = static_cast<int64_t>(fs::file_size(path, error));
  if (error) throw BadInput("cannot be opened: ", error.message());
  const int descriptor = open(path.c_str(), O_RDONLY | O_CLOEXEC);
  if (descriptor < 0) throw BadInput("cannot be opened: ", LastError());
  return std::unique_ptr<File>(new File(descriptor, size));
}

std::unique_ptr<File> File::Temporary() {
  std::error_code error;
  std::string path = fs::temp_directory_path(error) / "foothill-XXXXXX";
  if (error) throw BadInput("needs a temporary file; check TMPDIR: ", error.message());
  const int descriptor = mkostemp(path.data(), O_CLOEXEC);
  if (descriptor < 0) throw BadInput("needs a temporary file; check TMPDIR: ", LastError());
  unlink(path.c_str());
  return std::unique_ptr<File>(new File(descriptor, 0));
}

File::~File() { close(descriptor_); }

void File::Read(int64_t offset, void* to, int64_t bytes) {
  for (int64_t done = 0; done < bytes;) {
    const ssize_t count = pread(descriptor_, static_cast<char*>(to) + done, bytes - done, offset + done);
    if (count < 0) throw BadInput("cannot be read: ", LastError());
    if (count == 0) throw BadInput("shrank to ", offset + done, " bytes while it was being read");
    done += count;
  }
}

void File::Append(const void* from, int64_t bytes) {
  for (int64_t done = 0; done < bytes;) {
    const ssize_t count = write(descriptor_, static_cast<const char*>(from) + done, bytes - done);
    if (count < 0) throw BadInput("needs a temporary file of its own size; check TMPDIR: ", LastError());
    done += count;
  }
  size_ += bytes;
}

}  // namespace foothill::command
