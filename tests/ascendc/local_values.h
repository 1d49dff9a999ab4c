// Local tensors of any type, written and read as doubles.
#pragma once

#include <functional>
#include <limits>
#include <vector>

#include "tests/ascendc/harness.h"
#include "tests/support/scoped_setting.h"
#include "tests/support/simd_targets.h"

namespace foothill::testing {

using Values = std::vector<double>;

inline constexpr double kUntouched = 77;
inline constexpr double kInfinity = std::numeric_limits<double>::infinity();

/// Runs `body` as a kernel on every SIMD level that runs, and expects neither a fault nor a warning.
inline void OnEveryLevel(const std::function<void(AscendC::TPipe&)>& body) {
  for (const char* level : SimdTargets()) {
    const ScopedSetting simd("FOOTHILL_SIMD", level);
    EXPECT_TRUE(IsClean(RunKernel(1, [&] {
      SCOPED_TRACE(level);
      AscendC::TPipe pipe;
      body(pipe);
    })));
  }
}

template <class T>
AscendC::LocalTensor<T> Holding(AscendC::TPipe& pipe, const Values& values) {
  const AscendC::LocalTensor<T> tensor = Local<T>(pipe, std::ssize(values));
  for (size_t i = 0; i < values.size(); ++i) tensor.SetValue(i, values[i]);
  return tensor;
}

template <class T>
AscendC::LocalTensor<T> Blank(AscendC::TPipe& pipe, size_t count) {
  return Holding<T>(pipe, Values(count, kUntouched));
}

template <class T>
Values Read(const AscendC::LocalTensor<T>& tensor, size_t count) {
  Values values(count);
  for (size_t i = 0; i < count; ++i) values[i] = static_cast<double>(tensor.GetValue(i));
  return values;
}

inline Values Tabulate(size_t count, const std::function<double(int)>& value) {
  Values values(count);
  for (size_t i = 0; i < count; ++i) values[i] = value(static_cast<int>(i));
  return values;
}

inline Values Indices(size_t count) {
  return Tabulate(count, [](int i) { return i; });
}

}  // namespace foothill::testing
