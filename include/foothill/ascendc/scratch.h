// Local memory that a kernel lends to one call. C++17.
#pragma once

#include <cstdint>

#include "foothill/ascendc/core.h"
#include "foothill/ascendc/pipe.h"
#include "foothill/ascendc/tensor.h"

namespace foothill::ascendc {

/// Checks that `scratch` holds the `needed` bytes, and poisons them, as a device leaves intermediate values there.
void SpendScratch(const Call& call, const char* operand, const LocalBuffer& scratch, int64_t needed);

template <class T>
LocalBuffer BufferOf(const AscendC::LocalTensor<T>& tensor) {
  return {tensor.pointer(), tensor.GetLength()};
}

}  // namespace foothill::ascendc
