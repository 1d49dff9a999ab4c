// Whether arithmetic overflowed or underflowed, from the processor's own flags. They cost a loop nothing, and unlike
// its result they tell a lost value from an infinity, NaN or zero that was in the input.
#pragma once

#if defined(__x86_64__)
#include <xmmintrin.h>
#else
#include <cfenv>
#endif

namespace foothill::kernel {

/// Runs `work` on this thread, within a DefaultFloatEnvironment, which restores the flags. The arithmetic must lie
/// behind a call that the compiler cannot see through, or it could be moved past the test.
template <class Work>
bool LeavesFloatRange(const Work& work) {
#if defined(__x86_64__)  // <cfenv> would also clear the x87 unit's flags, which are not restored
  constexpr unsigned kRangeFlags = _MM_EXCEPT_OVERFLOW | _MM_EXCEPT_UNDERFLOW;
  if (const unsigned state = _mm_getcsr(); (state & kRangeFlags) != 0) _mm_setcsr(state & ~kRangeFlags);
  work();
  return (_mm_getcsr() & kRangeFlags) != 0;
#else
  constexpr int kRangeFlags = FE_OVERFLOW | FE_UNDERFLOW;
  std::feclearexcept(kRangeFlags);
  work();
  return std::fetestexcept(kRangeFlags) != 0;
#endif
}

}  // namespace foothill::kernel
