#include "runtime/footprint.h"

#include <gtest/gtest.h>

#include <algorithm>
#include <array>
#include <random>
#include <set>
#include <vector>

namespace foothill::testing {
namespace {

constexpr uintptr_t kBase = 1 << 20;

struct View {
  explicit View(std::mt19937& random) : address(kBase + random() % 48), size(1 << random() % 3) {
    for (auto rank = random() % 4; rank > 0; --rank) {
      shape.push_back(1 + random() % 4);
      strides.push_back(random() % 14);
    }
  }

  Footprint footprint() const { return {reinterpret_cast<void*>(address), 8 * size, shape, strides}; }

  /// Each as often as an element covers it.
  std::multiset<uintptr_t> Bytes() const {
    std::multiset<uintptr_t> bytes;
    for (int byte = 0; byte < size; ++byte) bytes.insert(address + byte);
    for (size_t axis = 0; axis < shape.size(); ++axis) {
      for (const uintptr_t byte : std::multiset(bytes)) {
        for (int64_t i = 1; i < shape[axis]; ++i) bytes.insert(byte + i * strides[axis] * size);
      }
    }
    return bytes;
  }

  uintptr_t address;
  int size;
  std::vector<int64_t> shape;
  std::vector<int64_t> strides;
};

TEST(Footprint, AgreesWithListingEveryByte) {
  std::mt19937 random(1);
  for (int trial = 0; trial < 5000; ++trial) {
    const View a(random);
    const View b(random);
    const std::multiset<uintptr_t> bytes = a.Bytes();
    const std::set<uintptr_t> distinct(bytes.begin(), bytes.end());
    const bool shared = std::ranges::any_of(b.Bytes(), [&](uintptr_t byte) { return bytes.contains(byte); });
    ASSERT_EQ(a.footprint().Intersects(b.footprint()), shared) << trial;
    ASSERT_EQ(a.footprint().OverlapsItself(), distinct.size() < bytes.size()) << trial;
    ASSERT_EQ(a.footprint().end(), *distinct.rbegin() + 1) << trial;

    std::set<uintptr_t> visited;
    a.footprint().ForEachRun([&](uintptr_t begin, int64_t count) {
      for (int64_t i = 0; i < count; ++i) visited.insert(begin + i);
    });
    ASSERT_EQ(visited, distinct) << trial;
  }
}

TEST(Footprint, TellsHugeInterleavedViewsApart) {
  const auto every = [](int64_t stride, int64_t first) {
    return Footprint(reinterpret_cast<float*>(kBase + 4 * first), 32, std::array{int64_t{1} << 40}, std::array{stride});
  };
  EXPECT_FALSE(every(4, 0).Intersects(every(6, 1)));
  EXPECT_TRUE(every(4, 0).Intersects(every(6, 2)));
  EXPECT_FALSE(every(2, 0).OverlapsItself());
}

TEST(Footprint, CountsNibbles) {
  const Footprint rows(reinterpret_cast<void*>(kBase), 4, std::array<int64_t, 2>{3, 8}, std::array<int64_t, 2>{32, 1});
  EXPECT_EQ(rows.span(), 2 * 16 + 4);
  EXPECT_FALSE(rows.Intersects({kBase + 4, 12}));
  const Footprint odd(reinterpret_cast<void*>(kBase), 4, std::array<int64_t, 2>{3, 3}, std::array<int64_t, 2>{13, 4});
  EXPECT_FALSE(odd.OverlapsItself());
}

}  // namespace
}  // namespace foothill::testing
