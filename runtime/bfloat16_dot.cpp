#include "runtime/bfloat16_dot.h"

#include <sys/auxv.h>

namespace foothill::inline internal {

bool HostHasBFloat16Dot() {
#if defined(__x86_64__)
  return __builtin_cpu_supports("avx512bf16");
#elif defined(__aarch64__)
  return (getauxval(AT_HWCAP2) & HWCAP2_BF16) != 0;
#else
  return false;
#endif
}

}  // namespace foothill::inline internal
