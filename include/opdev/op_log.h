// How an entry point in the vendor's style reports. C++17.
//
// Errors become the text of aclGetRecentErrMsg. A line goes to stderr if ASCEND_GLOBAL_LOG_LEVEL is set, and is not
// above the line's level.
#pragma once

#include "opdev/op_errno.h"

namespace op {

enum class LogLevel { kDebug = 0, kInfo = 1, kWarning = 2, kError = 3 };

[[gnu::format(printf, 2, 3)]] void Log(LogLevel level, const char* format, ...) noexcept;

/// Reports that `condition` was false, unless an earlier error of this call says why.
void ReportFailedCheck(const char* condition, const char* file, int line) noexcept;

/// Reports the exception in flight as the failure of `call`.
void ReportException(const char* call) noexcept;

/// What `body` returns. If it throws, that is reported, and the result is null or false.
template <class Body>
auto Attempt(const char* call, const Body& body) noexcept -> decltype(body()) {
  try {
    return body();
  } catch (...) {
    ReportException(call);
    return {};
  }
}

}  // namespace op

#define OP_LOGD(...) ::op::Log(::op::LogLevel::kDebug, __VA_ARGS__)
#define OP_LOGI(...) ::op::Log(::op::LogLevel::kInfo, __VA_ARGS__)
#define OP_LOGW(...) ::op::Log(::op::LogLevel::kWarning, __VA_ARGS__)
#define OP_LOGE(status, ...) (static_cast<void>(status), ::op::Log(::op::LogLevel::kError, __VA_ARGS__))

/// Unless `condition` holds, runs the statements `log` and `leave`.
#define OP_CHECK(condition, log, leave) \
  do {                                  \
    if (!(condition)) {                 \
      log;                              \
      leave;                            \
    }                                   \
  } while (false)

/// Unless `condition` holds, returns `result`.
#define CHECK_RET(condition, result) \
  OP_CHECK(condition, ::op::ReportFailedCheck(#condition, __FILE__, __LINE__), return (result))

/// The same, with a message as for printf.
#define CHECK_COND(condition, result, ...) \
  OP_CHECK(condition, ::op::Log(::op::LogLevel::kError, __VA_ARGS__), return (result))
