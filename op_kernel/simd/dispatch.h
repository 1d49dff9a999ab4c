// Chooses among the copies of a function that were compiled for each SIMD target.
#pragma once

#include <array>
#include <utility>

#include "runtime/settings.h"

namespace foothill::kernel {

template <class Signature>
class Dispatch;

template <class Result, class... Args>
class Dispatch<Result(Args...)> {
 public:
  using Function = Result (*)(Args...);

  /// A target that was not compiled is null, and falls back to the one before.
  constexpr Dispatch(Function baseline, Function avx2, Function avx512) : by_level_{baseline, avx2, avx512} {}

  /// Calls the widest copy that the CPU and FOOTHILL_SIMD allow.
  Result operator()(Args... args) const {
    auto level = static_cast<size_t>(CurrentSettings().simd);
    while (by_level_[level] == nullptr) --level;
    return by_level_[level](std::forward<Args>(args)...);
  }

 private:
  std::array<Function, 3> by_level_;
};

template <class Result, class... Args, class... Others>
Dispatch(Result (*)(Args...), Others...) -> Dispatch<Result(Args...)>;

}  // namespace foothill::kernel

/// The Dispatch for `function`, which this file defines in HWY_NAMESPACE. For use under `#if HWY_ONCE`.
#define FOOTHILL_DISPATCH(function) \
  ::foothill::kernel::Dispatch(&HWY_STATIC_DISPATCH(function), HWY_CHOOSE_AVX2(function), HWY_CHOOSE_AVX3(function))
