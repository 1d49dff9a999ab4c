// The driver of every elementwise operator, copy and cast. It owns strides, broadcasting, conversion, tails and
// threads; an operator brings only a loop over dense packs of one type.
#pragma once

#include <array>
#include <cstdint>
#include <string>

#include "acl/acl_base.h"
#include "op_kernel/simd/dispatch.h"
#include "op_kernel/tile/loop_nest.h"

namespace foothill::kernel {

inline constexpr int kMaxElementwiseInputs = kMaxLoopOperands - 1;

struct LoopMode {
  bool stream = false;  // for Store
  /// A bit for each input that is a single pack, to be used for all. In a loop on f16 or bf16 it is a pack of f32.
  uint8_t repeated = 0;

  bool Repeats(size_t input) const { return (repeated >> input & 1) != 0; }
};

struct ElementwiseLoop {
  /// `count` is a multiple of `lanes`. `out` may be one of the inputs.
  using Run = void (*)(void* out, const void* const* inputs, int64_t count, LoopMode mode);

  Run run;
  int64_t lanes;  // a power of two
  aclDataType reads;
  aclDataType writes;
  bool takes_repeats = false;     // a function of one value does not, though its operator may list further inputs
  Run run_unconverted = nullptr;  // optional: the same arithmetic, reading and writing the result type itself
  int64_t unconverted_lanes = 0;

  ElementwiseLoop Unconverted(aclDataType result) const {
    return {run_unconverted, unconverted_lanes, result, result, takes_repeats};
  }
};

struct ElementwiseOp {
  const char* name;
  Dispatch<ElementwiseLoop(aclDataType result)> loop_for;
};

struct ElementwiseTiling {
  const ElementwiseOp* op;                           // null for a copy
  aclDataType result;                                // the type of the arithmetic, as the operator defines it
  std::array<aclDataType, kMaxLoopOperands> dtypes;  // the output's, then the inputs'
  bool uniform;                                      // every operand is of type `result`
  LoopNest nest;                                     // a tile spans the two innermost loops

  std::string Describe() const;
};

/// How many tiles a thread takes at once. Streamed ranges are longer, since each ends with a fence and restarts the
/// hardware's prefetch.
inline int64_t TileGrain(const LoopNest& nest, bool stream) {
  return GrainFor(nest[0].tile * nest[1].tile) * (stream ? 8 : 1);
}

/// `operands` are the output, then the inputs.
void Elementwise(const ElementwiseTiling& tiling, void* const* operands);

/// For operands that need no tiles: dense, of one size and type, which `run` takes as they are, and too short to share
/// among threads.
struct UntiledTiling {
  ElementwiseLoop::Run run;
  int64_t lanes;
  int64_t count;
  aclDataType dtype;
  int inputs;

  std::string Describe() const;
};

void UntiledElementwise(const UntiledTiling& tiling, void* const* operands);

}  // namespace foothill::kernel
