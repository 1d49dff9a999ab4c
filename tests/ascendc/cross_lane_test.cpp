// The vector instructions whose results depend on other lanes: moves, selection by bits, and reductions.
#include <gmock/gmock.h>

#include <bit>
#include <cmath>
#include <span>
#include <tuple>

#include "tests/ascendc/local_values.h"

namespace foothill::testing {
namespace {

using namespace AscendC;
using ::testing::ElementsAre;

template <class T>
void CheckMoves(TPipe& pipe) {
  constexpr int kPerBlock = 32 / sizeof(T);
  constexpr int kWidth = 8 * kPerBlock;
  constexpr int kSize = 4 * kWidth;
  pipe.Reset();
  const auto src = Holding<T>(pipe, Indices(kSize));
  const auto dst = Blank<T>(pipe, kSize);
  const auto gives = [&](int count, const std::function<double(int)>& value, int line = __builtin_LINE()) {
    EXPECT_EQ(Read(dst, kSize), Tabulate(kSize, [&](int i) { return i < count ? value(i) : kUntouched; }))
        << "line " << line;
    Duplicate(dst, kUntouched, kWidth, 4, 1, 8);
  };
  Copy(dst, src, kWidth, 2, {1, 2, 8, 1});
  gives(2 * kWidth,
        [](int i) { return i % kWidth / kPerBlock * 2 * kPerBlock + i / kWidth * kPerBlock + i % kPerBlock; });
  SetMaskCount();
  Copy(dst, src, kWidth + kPerBlock, 3, {1, 1, 9, 0});
  gives(3 * (kWidth + kPerBlock), [](int i) { return i % (kWidth + kPerBlock); });
  Duplicate(dst, kUntouched, kSize);

  CreateVecIndex(dst, -3, kWidth + 5), gives(kWidth + 5, [](int i) { return i - 3; });
  Brcb(dst, src, 2, {1, 8}), gives(2 * kWidth, [](int i) { return i / kPerBlock; });

  const auto offsets = Holding<uint32_t>(pipe, Tabulate(kSize, [](int i) { return i * 5 % 50 * sizeof(T); }));
  Gather(dst, src, offsets, 32, 99), gives(99, [](int i) { return kPerBlock + i * 5 % 50; });
  Gather(dst, src, offsets, 0, kWidth, 2, 8), gives(2 * kWidth, [](int i) { return i * 5 % 50; });

  uint64_t kept = 0;
  for (int pattern = 1; pattern <= 7; ++pattern) {
    const int step = pattern == 7 ? 1 : pattern > 2 ? 4 : 2;
    GatherMask(dst, src, pattern, false, 0, {1, 2, 8, 0}, kept);
    EXPECT_EQ(kept, 2 * kWidth / step);
    gives(2 * kWidth / step, [&](int i) { return i * step + (pattern - step + 1) % step; });
  }
  using Word = std::conditional_t<sizeof(T) == 2, uint16_t, uint32_t>;
  GatherMask(dst, src, Holding<Word>(pipe, {0b1'0010'0000'0100}), true, 11, {1, 2, 1, 0}, kept);
  EXPECT_EQ(kept, 4);
  gives(4, [](int i) { return i / 2 * kPerBlock + (i % 2 == 0 ? 2 : 9); });
}

TEST(VectorMoves, PutEachElementInItsPlace) {
  OnEveryLevel([](TPipe& pipe) {
    CheckMoves<half>(pipe);
    CheckMoves<int32_t>(pipe);
  });
}

template <class T>
void CheckCompareAndSelect(TPipe& pipe) {
  constexpr int kPerBlock = 32 / sizeof(T);
  constexpr int kWidth = 8 * kPerBlock;
  constexpr int kSize = 2 * kWidth;
  const Values a = Tabulate(kSize, [](int i) { return i == 9 ? std::nan("") : i * 7 % 5; });
  const Values b = Tabulate(kSize, [](int i) { return i % 3; });
  const std::function<bool(double, double)> relations[] = {
      std::less(), std::greater(), std::equal_to(), std::less_equal(), std::greater_equal(), std::not_equal_to()};
  for (int index = 0; index < 6; ++index) {
    pipe.Reset();
    const auto mode = static_cast<CMPMODE>(index);
    const auto& holds = relations[index];
    const auto x = Holding<T>(pipe, a);
    const auto y = Holding<T>(pipe, b);
    const auto counting = Holding<T>(pipe, Indices(kSize));
    const auto bits = Blank<uint8_t>(pipe, kSize / 8 + 1);
    const auto dst = Blank<T>(pipe, kSize);
    const auto gives = [&](const std::function<double(int)>& value, int line = __builtin_LINE()) {
      EXPECT_EQ(Read(dst, kSize), Tabulate(kSize, value)) << "mode " << index << ", line " << line;
      Duplicate(dst, kUntouched, kSize);
    };

    Compare(bits, x, y, mode, kSize);
    EXPECT_EQ(bits.GetValue(kSize / 8), kUntouched);
    EXPECT_EQ(bits.GetValue(1) >> 2 & 1, holds(a[10], b[10]));
    Select(dst, bits, counting, y, SELMODE::VSEL_TENSOR_TENSOR_MODE, kSize - 3);
    gives([&](int i) { return i >= kSize - 3 ? kUntouched : holds(a[i], b[i]) ? i : b[i]; });
    Select(dst, bits, counting, y, SELMODE::VSEL_CMPMASK_SPR, kWidth, 2, {});
    gives([&](int i) { return holds(a[i % kWidth], b[i % kWidth]) ? i : b[i]; });

    CompareScalar(bits, x, 2, mode, 1, 2, {1, 0, 8, 1});
    const uint64_t mask[] = {~uint64_t{0} << 3, ~uint64_t{0}};
    Select(dst, bits, counting, -1, SELMODE::VSEL_TENSOR_SCALAR_MODE, mask, 2, {});
    gives([&](int i) {
      return i % kWidth < 3 ? kUntouched : holds(a[i / kWidth * kPerBlock + i % kPerBlock], 2) ? i : -1;
    });
  }
}

TEST(VectorSelect, FollowsTheBitsOfEachComparison) {
  OnEveryLevel([](TPipe& pipe) {
    CheckCompareAndSelect<half>(pipe);
    CheckCompareAndSelect<float>(pipe);
    const auto bits = Local<uint64_t>(pipe, 1);
    CompareScalar(bits, Holding<int32_t>(pipe, Indices(64)), 41, CMPMODE::EQ, 64);
    EXPECT_EQ(bits.GetValue(0), uint64_t{1} << 41);
  });
}

/// The sum in the device's order, rounded to T at each step.
template <class T>
double PairwiseSum(std::span<const double> values) {
  if (values.size() == 1) return values[0];
  const size_t middle = std::bit_ceil(values.size()) / 2;
  return static_cast<T>(PairwiseSum<T>(values.first(middle)) + PairwiseSum<T>(values.subspan(middle)));
}

template <class T>
void CheckGroupReductions(TPipe& pipe) {
  using X = const LocalTensor<T>&;
  using Bits = const uint64_t*;
  constexpr int kPerBlock = 32 / sizeof(T);
  constexpr int kWidth = 8 * kPerBlock;
  constexpr auto kValue = ReduceOrder::ORDER_ONLY_VALUE;
  constexpr uint64_t kMask[] = {0xFFFF'0000'F1C3'FFFF, 0x0000'00F7'FFFF'0001};
  enum Kind : uint8_t { kSum, kMax, kMin };
  const std::tuple<Kind, int, void (*)(X, X, Bits)> reductions[] = {
      {kSum, 2, [](X d, X s, Bits m) { PairReduceSum(d, s, 2, m, 2, 2, 1); }},
      {kSum, kPerBlock, [](X d, X s, Bits m) { BlockReduceSum(d, s, 2, m, 2, 2, 1); }},
      {kMax, kPerBlock, [](X d, X s, Bits m) { BlockReduceMax(d, s, 2, m, 2, 2, 1); }},
      {kMin, kPerBlock, [](X d, X s, Bits m) { BlockReduceMin(d, s, 2, m, 2, 2, 1); }},
      {kSum, kWidth, [](X d, X s, Bits m) { WholeReduceSum(d, s, m, 2, 2, 2, 1); }},
      {kMax, kWidth, [](X d, X s, Bits m) { WholeReduceMax(d, s, m, 2, 2, 2, 1, kValue); }},
      {kMin, kWidth, [](X d, X s, Bits m) { WholeReduceMin(d, s, m, 2, 2, 2, 1, kValue); }},
  };
  for (const auto& [kind, size, call] : reductions) {
    pipe.Reset();
    const auto src = Holding<T>(pipe, Tabulate(2 * kWidth, [](int i) { return 30 * std::sin(i); }));
    const auto dst = Blank<T>(pipe, 2 * kWidth);
    call(dst, src, kMask);
    Values expected(2 * kWidth, kUntouched);
    for (int first = 0; first < 2 * kWidth; first += size) {
      const int repeat = first / kWidth;
      const double identity = kind == kSum ? 0 : kind == kMax ? -kInfinity : kInfinity;
      const Values group = Tabulate(size, [&](int i) -> double {
        const int lane = first % kWidth + i;
        if ((kMask[lane / 64] >> lane % 64 & 1) == 0) return identity;
        return src.GetValue((repeat + lane / kPerBlock * 2) * kPerBlock + lane % kPerBlock);
      });
      if (group == Values(size, identity)) continue;
      expected[(first + repeat * kWidth) / size] = kind == kSum   ? PairwiseSum<T>(group)
                                                   : kind == kMax ? std::ranges::max(group)
                                                                  : std::ranges::min(group);
    }
    EXPECT_EQ(Read(dst, 2 * kWidth), expected) << "kind " << +kind << " in groups of " << size;
  }
}

template <class T>
void CheckFullReductions(TPipe& pipe) {
  using Index = std::conditional_t<sizeof(T) == 2, uint16_t, uint32_t>;
  constexpr int kWidth = 256 / sizeof(T);
  constexpr int kSize = 11 * kWidth;
  pipe.Reset();
  const auto src = Holding<T>(pipe, Tabulate(kSize, [](int i) { return 30 * std::sin(i % 300) + 1; }));
  const auto work = Local<T>(pipe, kWidth);
  const auto dst = Blank<T>(pipe, 4);
  const auto indices = dst.template ReinterpretCast<Index>();
  const Values values = Read(src, kSize);
  for (const int count : {1, 7, kWidth, kWidth + 1, kSize - 5, kSize}) {
    const std::span all(values.data(), count);
    Values sums;
    for (int i = 0; i < count; i += kWidth) sums.push_back(PairwiseSum<T>(all.subspan(i, std::min(kWidth, count - i))));
    ReduceSum<T>(dst[3], src, work, count);
    T in_order = 0;
    for (const double sum : sums) in_order += static_cast<float>(sum);
    EXPECT_EQ(dst.GetValue(3), in_order) << count;
    if (count % kWidth == 0) {
      ReduceSum(dst, src, work, kWidth, count / kWidth, 8);
      EXPECT_EQ(dst.GetValue(0), PairwiseSum<T>(sums)) << count;
    }
    ReduceMax(dst, src, work, count, true);
    EXPECT_EQ(dst.GetValue(0), std::ranges::max(all));
    EXPECT_EQ(indices.GetValue(1), std::ranges::max_element(all) - all.begin());
    ReduceMin(dst, src, work, count, true);
    EXPECT_EQ(dst.GetValue(0), std::ranges::min(all));
    EXPECT_EQ(indices.GetValue(1), std::ranges::min_element(all) - all.begin());
  }
  ReduceMax(dst[1], src, work, 2, 300, 0);
  EXPECT_EQ(dst.GetValue(1), values[1]);
  EXPECT_EQ(dst.GetValue(2), kUntouched);

  WholeReduceMax(dst, src, 4, 1, 1, 1, 8);
  WholeReduceMin(dst[2], src, 7, 1, 1, 1, 8, ReduceOrder::ORDER_INDEX_VALUE);
  EXPECT_THAT((Values{dst.GetValue(0), 1.0 * indices.GetValue(1), 1.0 * indices.GetValue(2), dst.GetValue(3)}),
              ElementsAre(values[2], 2, 5, values[5]));
  src.SetValue(kWidth + 3, std::nan(""));
  ReduceMin(dst, src, work, kWidth, 3, 8, true);
  EXPECT_TRUE(std::isnan(static_cast<float>(dst.GetValue(0))));
  EXPECT_EQ(indices.GetValue(1), kWidth + 3);
}

TEST(VectorReduce, CombinesSelectedLanesInTheDevicesOrder) {
  OnEveryLevel([](TPipe& pipe) {
    CheckGroupReductions<half>(pipe);
    CheckGroupReductions<float>(pipe);
    CheckFullReductions<half>(pipe);
    CheckFullReductions<float>(pipe);
    const auto sum = Local<half>(pipe, 16);
    BlockReduceSum(sum[8], Holding<half>(pipe, {40000, 40000, -32768, 0}), 1, 4, 1, 1, 8);
    EXPECT_EQ(sum.GetValue(8), 65504 - 32768);
  });
}

}  // namespace
}  // namespace foothill::testing
