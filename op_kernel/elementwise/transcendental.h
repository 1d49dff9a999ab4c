// Roots, powers, logarithms and trigonometry, on floats and complex numbers.
#pragma once

#include "op_kernel/elementwise/driver.h"

namespace foothill::kernel {

extern const ElementwiseOp kSqrt;
extern const ElementwiseOp kExp;
extern const ElementwiseOp kLog;
extern const ElementwiseOp kSin;
extern const ElementwiseOp kCos;
extern const ElementwiseOp kTanh;  // f32 only
extern const ElementwiseOp kPow;   // given (base, exponent); integers too

}  // namespace foothill::kernel
