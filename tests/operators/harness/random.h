// Seeded arguments, and the index arithmetic that scalar references need.
#pragma once

#include <cstdint>
#include <initializer_list>
#include <random>

#include "tests/operators/harness/argument.h"

namespace foothill::testing {

class Random {
 public:
  /// What kind of shapes a suite wants.
  struct Size {
    int64_t last_dim = 0;  // exactly this, with few rows
    int64_t elements = 0;  // about this many
  };

  Random(uint64_t seed, aclDataType dtype, Size size) : engine_(seed), dtype_(dtype), size_(size) {}

  /// What kT stands for.
  aclDataType dtype() const { return dtype_; }

  /// Both ends included.
  int64_t Int(int64_t least, int64_t most);
  bool Flip() { return Int(0, 1) == 1; }

  template <class T>
  T Pick(std::initializer_list<T> choices) {
    return choices.begin()[Int(0, std::ssize(choices) - 1)];
  }

  /// Not empty, and of the suite's size.
  Dims Shape(int least_rank = 0, int most_rank = 5);

  /// `shape` with some axes set to 1 and some leading ones dropped.
  Dims BroadcastsTo(Dims shape);

  /// An input whose values are uniform in the range, as far as its dtype goes, and already rounded to it.
  Argument Input(const Dims& shape, double least = -4, double most = 4, aclDataType dtype = kT);

  std::mt19937_64& engine() { return engine_; }

 private:
  std::mt19937_64 engine_;
  aclDataType dtype_;
  Size size_;
};

/// The coordinates of the row-major element `index`.
Dims Unravel(int64_t index, const Dims& shape);

/// The reverse, for coordinates in a space that `shape` broadcasts to.
int64_t Ravel(const Dims& coordinates, const Dims& shape);

/// The values of `tensor`, broadcast to `shape`.
Values Broadcast(const Argument& tensor, const Dims& shape);

}  // namespace foothill::testing
