#include "runtime/trace/trace_file.h"

#include <fcntl.h>
#include <sys/file.h>
#include <sys/stat.h>
#include <unistd.h>

#include <cerrno>
#include <system_error>
#include <utility>

namespace foothill::inline internal::trace {
namespace {

constexpr std::string_view kOpening = R"({"displayTimeUnit":"ns","traceEvents":[)";
constexpr std::string_view kClosing = "\n]}\n";

template <class Result>
Result Checked(Result result) {
  if (result < 0) throw std::system_error(errno, std::generic_category());
  return result;
}

}  // namespace

TraceFile::Descriptor::Descriptor(const std::string& path)
    : number_(Checked(open(path.c_str(), O_WRONLY | O_CREAT | O_CLOEXEC, 0666))) {}

TraceFile::Descriptor::~Descriptor() { close(number_); }

TraceFile::TraceFile(const std::string& path) : file_(path) {
  struct stat status{};
  Checked(fstat(file_.get(), &status));
  if (S_ISREG(status.st_mode)) {
    // Other errors mean that the file system has no locks.
    if (flock(file_.get(), LOCK_EX | LOCK_NB) != 0 && errno == EWOULDBLOCK) {
      throw std::system_error(std::make_error_code(std::errc::operation_would_block));
    }
    Checked(ftruncate(file_.get(), 0));
    end_ = 0;
  }
  Extend(std::string(kOpening));
}

void TraceFile::Append(std::string_view event) try {
  Extend(std::string(std::exchange(empty_, false) ? "\n" : ",\n").append(event));
} catch (const std::system_error&) {
  if (end_ && ftruncate(file_.get(), *end_) == 0) Write(kClosing);  // a full disk may have taken a part
  throw;
}

void TraceFile::Finish() {
  if (!end_) Write(kClosing);
}

void TraceFile::Extend(std::string text) {
  if (!end_) return Write(text);
  const off_t length = std::ssize(text);
  Write(text.append(kClosing));
  *end_ += length;
}

void TraceFile::Write(std::string_view text) const {
  for (size_t done = 0; done < text.size();) {
    const std::string_view rest = text.substr(done);
    const ssize_t count = end_ ? pwrite(file_.get(), rest.data(), rest.size(), *end_ + done)
                               : write(file_.get(), rest.data(), rest.size());
    if (count < 0 && errno == EINTR) continue;
    done += Checked(count);
  }
}

}  // namespace foothill::inline internal::trace
