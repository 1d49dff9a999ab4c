// Address space from the operating system.
#pragma once

#include <cstddef>
#include <memory>

namespace foothill::inline internal {

inline constexpr size_t kHugePage = size_t{2} << 20;

size_t PageSize();

/// Anonymous pages, which take memory only once touched. From kHugePage up they are aligned to huge pages and ask for
/// them, which makes the first touch ten times faster.
class Mapping {
 public:
  /// Throws std::bad_alloc if the system refuses.
  explicit Mapping(size_t size);

  std::byte* data() const { return pages_.get(); }
  size_t size() const { return pages_.get_deleter().size; }

 private:
  struct Unmap {
    size_t size;
    void operator()(std::byte* pages) const;
  };

  std::unique_ptr<std::byte, Unmap> pages_;
};

}  // namespace foothill::inline internal
