// A thin client of the C API, for programs that make mistakes on purpose.
#pragma once

#include <cstdint>
#include <initializer_list>
#include <utility>
#include <vector>

#include "acl/acl.h"
#include "aclnn/aclnn_base.h"

/// A program makes its mistake if `faulty`, and is otherwise the corrected twin.
using Program = void (*)(bool faulty);

struct Programs {
  Programs(std::initializer_list<std::pair<const char*, Program>> programs);
};

inline constexpr int64_t kCount = 1024;
inline constexpr size_t kBytes = kCount * sizeof(float);

/// Ends the program with status 3 unless `condition` holds.
void Require(bool condition, int line = __builtin_LINE());
inline void Ok(int status, int line = __builtin_LINE()) { Require(status == ACL_SUCCESS, line); }

// What these return is released when the program has returned and the device is synchronised.
aclrtStream NewStream();
aclrtEvent NewEvent();
float* Uninitialized(size_t bytes = kBytes);
float* Zeros(size_t bytes = kBytes);
float* Pinned();

/// Zeros that the program must free.
float* Owned(size_t bytes = kBytes);

struct View {
  View(void* address, std::vector<int64_t> dims = {kCount}, std::vector<int64_t> steps = {1})  // NOLINT
      : data(address), shape(std::move(dims)), strides(std::move(steps)) {}

  aclTensor* Describe(aclDataType dtype = ACL_FLOAT) const;

  void* data;
  std::vector<int64_t> shape;
  std::vector<int64_t> strides;
};

/// Phase 1 of out = -in.
aclOpExecutor* PlanNeg(const View& in, const View& out, uint64_t& workspace_size);

/// Both phases, with a workspace that nothing else uses.
void Neg(const View& in, const View& out, aclrtStream stream = nullptr);
void Log(const View& in, const View& out);
