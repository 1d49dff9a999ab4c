// Per-thread memory for kernels' tiles, which stays warm from one call to the next.
#pragma once

#include <cstddef>
#include <cstdint>

namespace foothill::inline internal {

/// Uninitialised bytes, aligned to 64, borrowed from the calling thread for one scope. The size must not grow with a
/// tensor's: what does belongs in the workspace. Not for code that waits at a barrier.
class ScratchBytes {
 public:
  explicit ScratchBytes(size_t size);
  ~ScratchBytes();
  ScratchBytes(const ScratchBytes&) = delete;
  ScratchBytes& operator=(const ScratchBytes&) = delete;

  std::byte* data() const { return data_; }

 private:
  std::byte* data_;
};

/// The same for `count` elements of a trivial type.
template <class T>
class Scratch {
 public:
  explicit Scratch(int64_t count) : bytes_(count * sizeof(T)) {}

  T* data() const { return reinterpret_cast<T*>(bytes_.data()); }
  T& operator[](int64_t index) const { return data()[index]; }

 private:
  ScratchBytes bytes_;
};

}  // namespace foothill::inline internal
