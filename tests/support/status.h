// Assertions on the C API's status codes and error text.
#pragma once

#include <gtest/gtest.h>

#include <initializer_list>
#include <string_view>

namespace foothill::testing {

/// Whether `status` is 0. A failure shows the thread's error text.
::testing::AssertionResult Succeeds(int status);

/// Whether `status` is `expected` and the thread's error text holds each of `parts`.
::testing::AssertionResult FailsWith(int status, int expected, std::initializer_list<std::string_view> parts);

/// Whether `text` holds each of `parts`.
::testing::AssertionResult Mentions(std::string_view text, std::initializer_list<std::string_view> parts);

/// Adds a failure unless `status` is 0, for calls that only set a test up.
void Ok(int status, const char* file = __builtin_FILE(), int line = __builtin_LINE());

}  // namespace foothill::testing
