// A file in the Trace Event format that is complete after every event, so that it survives a crash.
#pragma once

#include <sys/types.h>

#include <optional>
#include <string>
#include <string_view>

namespace foothill::inline internal::trace {

/// Each event is one write, which replaces the closing brackets and ends with new ones. A pipe gets them from Finish.
/// Failures are thrown as std::system_error.
class TraceFile {
 public:
  /// Fails with std::errc::operation_would_block, and leaves the file alone, if another process is writing it.
  explicit TraceFile(const std::string& path);

  /// `event` is a JSON object. After a failure, the file ends with the event before.
  void Append(std::string_view event);

  void Finish();

 private:
  class Descriptor {
   public:
    explicit Descriptor(const std::string& path);
    ~Descriptor();
    Descriptor(const Descriptor&) = delete;
    Descriptor& operator=(const Descriptor&) = delete;

    int get() const { return number_; }

   private:
    int number_;
  };

  void Extend(std::string text);
  void Write(std::string_view text) const;

  Descriptor file_;
  std::optional<off_t> end_;  // where the closing brackets start, if it is a regular file
  bool empty_ = true;
};

}  // namespace foothill::inline internal::trace
