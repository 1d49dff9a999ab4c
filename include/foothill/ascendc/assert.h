// Makes an `assert` that fails in a kernel fail the stream, as on a device. Elsewhere it aborts as usual. C++17.
#pragma once

#include "foothill/call_site.h"

namespace foothill::ascendc {

/// Returns only outside a kernel.
void FaultIfInKernel(const char* assertion, CallSite site);

}  // namespace foothill::ascendc

extern "C" {

/// What `assert` calls, by the Linux Standard Base.
__attribute__((noreturn)) void __assert_fail(const char* assertion, const char* file, unsigned line,  // NOLINT
                                             const char* function) noexcept;

__attribute__((noreturn)) inline void foothillAssertFail(const char* assertion, const char* file,
                                                         unsigned line,  // NOLINT
                                                         const char* function) noexcept {
  foothill::ascendc::FaultIfInKernel(assertion, {file, static_cast<int>(line)});
  __assert_fail(assertion, file, line, function);
}

}  // extern "C"

// A macro named `assert` would last only until the next #include <assert.h>.
#define __assert_fail foothillAssertFail
