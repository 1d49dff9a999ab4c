// BatchNorm, SwiGLU and CumSum, and the host's tiling for them.
#include <gmock/gmock.h>

#include <array>
#include <cmath>
#include <numeric>
#include <random>

#include "tests/ascendc/harness.h"
#include "tests/support/scoped_setting.h"
#include "tiling/tiling_api.h"

namespace foothill::testing {
namespace {

using namespace AscendC;
using ::testing::DoubleNear;
using ::testing::Each;
using ::testing::ElementsAre;
using ::testing::Pointwise;
using Values = std::vector<double>;

/// Values that T holds exactly.
template <class T>
Values Random(int64_t count, double least, double most) {
  std::mt19937 generator(count);
  Values values(count);
  for (double& value : values) value = static_cast<T>(std::uniform_real_distribution(least, most)(generator));
  return values;
}

template <class T>
LocalTensor<T> Filled(TPipe& pipe, const Values& values) {
  const LocalTensor<T> tensor = Local<T>(pipe, std::ssize(values));
  for (uint32_t i = 0; i < values.size(); ++i) tensor.SetValue(i, values[i]);
  return tensor;
}

template <class T>
Values Contents(const LocalTensor<T>& tensor, int64_t count) {
  Values values(count);
  for (uint32_t i = 0; i < count; ++i) values[i] = tensor.GetValue(i);
  return values;
}

/// Within one rounding to T and a few to f32, at the size of the expected value or of 1.
template <class T>
auto Near(const Values& expected) {
  const auto close = [](const std::tuple<double, double>& pair) {
    const auto [actual, wanted] = pair;
    return std::abs(actual - wanted) <= ((sizeof(T) == 2 ? 0x1p-11 : 0) + 0x1p-20) * std::max(std::abs(wanted), 1.0);
  };
  return Pointwise(::testing::Truly(close), expected);
}

ge::Shape Bsh(int64_t b, int64_t s, int64_t h) { return ge::Shape({b, s, h}); }

BatchNormTiling TilingOf(int64_t rows, int64_t columns, uint32_t element, uint32_t& scratch) {
  const ge::Shape shape = Bsh(rows, 1, columns);
  uint32_t most = 0;
  BatchNormTiling tiling;
  EXPECT_TRUE(GetBatchNormMaxMinTmpSize(shape, shape, element, false, most, scratch));
  EXPECT_TRUE(GetBatchNormNDTilingInfo(shape, shape, scratch, element, false, tiling));
  return tiling;
}

TEST(BatchNormTiling, GivesTheSizesAndPasses) {
  using Passes = std::array<uint32_t, 3>;
  const struct {
    uint32_t element, padded, b, s, h;
    bool basic;
    uint32_t least, most;
    Passes at_least, at_most;
  } kCases[] = {{4, 8, 8, 8, 8, false, 1280, 6656, {64, 8, 8}, {512, 64, 1}},
                {2, 16, 15, 16, 16, false, 4928, 48128, {240, 16, 16}, {3840, 256, 1}},
                {4, 16, 16, 8, 16, true, 13312, 25600, {1024, 64, 2}, {2048, 128, 1}}};
  for (const auto& c : kCases) {
    const ge::Shape padded = Bsh(c.padded, c.s, c.h);
    const ge::Shape original = Bsh(c.b, c.s, c.h);
    uint32_t most = 0;
    uint32_t least = 0;
    ASSERT_TRUE(GetBatchNormMaxMinTmpSize(padded, original, c.element, false, most, least, c.basic));
    EXPECT_EQ(least, c.least);
    EXPECT_EQ(most, c.most);
    BatchNormTiling t;
    for (const auto& [bytes, passes] : {std::pair(least, c.at_least), std::pair(most, c.at_most)}) {
      ASSERT_TRUE(GetBatchNormNDTilingInfo(padded, original, bytes, c.element, false, t, c.basic));
      EXPECT_EQ((Passes{t.oneTmpSize, t.shCurLength, t.loopRound}), passes);
    }
    EXPECT_FALSE(GetBatchNormNDTilingInfo(padded, original, least - 1, c.element, false, t, c.basic));
    EXPECT_TRUE(Mentions(aclGetRecentErrMsg(), {"stackBufferByteSize must be at least " + std::to_string(least)}));
  }
}

TEST(BatchNormTiling, FillsEveryFieldWhenAPassIsLeftOver) {
  BatchNormTiling t;
  ASSERT_TRUE(GetBatchNormNDTilingInfo(Bsh(16, 5, 16), Bsh(4, 5, 16), 2400, 2, false, t));
  EXPECT_THAT((std::array{t.originalBLength, t.meanVarSize, t.meanTmpTensorPos, t.varianceTmpTensorPos, t.tmpBufSize,
                          t.oneTmpSize, t.firstTmpStartPos, t.secondTmpStartPos, t.thirdTmpStartPos, t.loopRound}),
              ElementsAre(4, 80, 0, 80, 600, 128, 160, 288, 416, 2));
  EXPECT_THAT((std::array{t.inputTailSize, t.inputTailPos, t.meanVarTailSize, t.meanVarTailPos, t.bshCurLength,
                          t.shCurLength, t.castHalfRepStride, t.shCurLengthBlockNum, t.castHalfOutRepStride}),
              ElementsAre(64, 64, 16, 64, 128, 32, 4, 4, 5));
  EXPECT_EQ(t.firstDimValueBack, 0.25F);
}

TEST(BatchNormTiling, NamesWhatItRefuses) {
  const struct {
    ge::Shape shape;
    uint32_t element;
    bool basic;
    const char* rule;
  } kCases[] = {{ge::Shape({8, 64}), 4, false, "srcShape must be [B, S, H]"},
                {Bsh(0, 8, 8), 4, false, "got [0, 8, 8]"},
                {Bsh(8, INT32_MAX, INT32_MAX), 4, false, "from 1 to 134217728 elements"},
                {Bsh(8, 8, 8), 1, false, "typeSize must be 2 or 4"},
                {Bsh(8, 1, 8), 2, false, "S * H must be a multiple of 16"},
                {Bsh(7, 8, 8), 4, true, "with isBasicBlock"},
                {Bsh(8, 8, 4), 4, true, "with isBasicBlock"},
                {Bsh(8, 32, 64), 4, true, "with isBasicBlock"}};
  for (const auto& c : kCases) {
    uint32_t size = 0;
    EXPECT_FALSE(GetBatchNormMaxMinTmpSize(c.shape, c.shape, c.element, false, size, size, c.basic));
    EXPECT_TRUE(Mentions(aclGetRecentErrMsg(), {"GetBatchNormMaxMinTmpSize", c.rule}));
  }
}

TEST(Platform, DescribesTheChosenChip) {
  using namespace platform_ascendc;
  const ScopedSetting soc("FOOTHILL_SOC", "Ascend910B2");
  const PlatformAscendC* platform = PlatformAscendCManager::GetInstance();
  ASSERT_NE(platform, nullptr);
  uint64_t bytes = 0;
  platform->GetCoreMemSize(CoreMemType::UB, bytes);
  EXPECT_EQ(bytes, 196608);
  EXPECT_THAT((std::array{platform->GetCoreNumAic(), platform->GetCoreNumAiv(), platform->GetCoreNum()}),
              ElementsAre(24, 48, 48));
}

struct Normalised {
  Values y, mean, variance;
};

/// With the least scratch memory; or in place, on the memory that no buffer has.
template <class T>
Normalised RunBatchNorm(const Values& x, const Values& gamma, const Values& beta, float epsilon, bool in_place) {
  const int64_t columns = std::ssize(x) / std::ssize(gamma);
  uint32_t scratch = 0;
  const BatchNormTiling tiling = TilingOf(std::ssize(gamma), columns, sizeof(T), scratch);
  Normalised result;
  EXPECT_TRUE(IsClean(RunKernel(1, [&] {
    TPipe pipe;
    const LocalTensor<T> input = Filled<T>(pipe, x);
    const LocalTensor<T> scales = Filled<T>(pipe, gamma);
    const LocalTensor<T> shifts = Filled<T>(pipe, beta);
    const LocalTensor<T> y = in_place ? input : Local<T>(pipe, std::ssize(x));
    const LocalTensor<T> mean = Local<T>(pipe, columns);
    const LocalTensor<T> variance = Local<T>(pipe, columns);
    if (in_place) {
      BatchNorm(y, mean, variance, input, scales, shifts, epsilon, tiling);
    } else {
      const LocalTensor<uint8_t> spare = Filled<uint8_t>(pipe, Values(scratch));
      BatchNorm(y, mean, variance, input, scales, shifts, spare, epsilon, tiling);
      EXPECT_THAT(Contents(spare, scratch), Each(255));
    }
    result = {Contents(y, std::ssize(x)), Contents(mean, columns), Contents(variance, columns)};
  })));
  return result;
}

TEST(BatchNorm, ScalesEachRowAndUsesTheBiasedVariance) {
  Values x(64);
  std::iota(x.begin(), x.end(), 0);
  const Values ramp(x.begin(), x.begin() + 8);
  const auto [y, mean, variance] = RunBatchNorm<float>(x, ramp, ramp, 0.01F, false);
  EXPECT_THAT(mean, ElementsAre(28, 29, 30, 31, 32, 33, 34, 35));
  EXPECT_THAT(variance, Each(336));
  ASSERT_EQ(y.size(), 64);
  EXPECT_THAT((Values{y[8], y[23], y[56]}), Pointwise(DoubleNear(1e-5), {-0.0910732, 0.690712, 17.69252}));
}

template <class T>
void ExpectBatchNorm(int64_t rows, int64_t columns, bool in_place) {
  SCOPED_TRACE(::testing::Message() << rows << " x " << columns << " of " << sizeof(T) << " bytes");
  constexpr float kEpsilon = 0x1p-7;
  const Values x = Random<T>(rows * columns, 98, 102);
  const Values gamma = Random<T>(rows, -1, 1);
  const Values beta = Random<T>(rows, 0, 0.5);
  Normalised expected{x, Values(columns), Values(columns)};
  auto& [y, mean, variance] = expected;
  for (int64_t i = 0; i < rows * columns; ++i) mean[i % columns] += x[i] / rows;
  for (int64_t i = 0; i < rows * columns; ++i) variance[i % columns] += std::pow(y[i] -= mean[i % columns], 2) / rows;
  for (int64_t i = 0; i < rows * columns; ++i) {
    y[i] = gamma[i / columns] * y[i] / std::sqrt(variance[i % columns] + kEpsilon) + beta[i / columns];
  }
  const Normalised actual = RunBatchNorm<T>(x, gamma, beta, kEpsilon, in_place);
  EXPECT_THAT(actual.y, Near<T>(y));
  EXPECT_THAT(actual.mean, Near<T>(mean));
  EXPECT_THAT(actual.variance, Near<T>(variance));
}

TEST(BatchNorm, AgreesWithDoublePrecision) {
  for (const bool in_place : {false, true}) {
    for (const auto& [rows, columns] : {std::pair(1, 16), {15, 256}, {5, 2064}, {600, 16}}) {
      ExpectBatchNorm<half>(rows, columns, in_place);
      ExpectBatchNorm<float>(rows, columns + 8, in_place);
    }
  }
}

template <class T>
void ExpectSwiGlu(float beta) {
  constexpr int kSize = 48;
  constexpr int kCount = 37;
  const Values up = Random<T>(kSize, -2, 3);
  Values gate = Random<T>(kSize, -8, 8);
  gate[0] = -std::copysign(sizeof(T) == 2 ? 0x1p15 : 0x1p127, beta);
  Values whole(kSize);
  for (int i = 0; i < kSize; ++i) whole[i] = up[i] * gate[i] / (1 + std::exp(-beta * gate[i]));
  Values part = whole;
  std::copy(up.begin() + kCount, up.end(), part.begin() + kCount);
  EXPECT_TRUE(IsClean(RunKernel(1, [&] {
    TPipe pipe;
    const LocalTensor<T> a = Filled<T>(pipe, up);
    const LocalTensor<T> b = Filled<T>(pipe, gate);
    const LocalTensor<T> out = Local<T>(pipe, kSize);
    const LocalTensor<uint8_t> scratch = Local<uint8_t>(pipe, 2048);
    SwiGLU(out, a, b, beta, scratch);
    EXPECT_THAT(Contents(out, kSize), Near<T>(whole));
    SwiGLU(a, a, b, beta, scratch, kCount);
    EXPECT_THAT(Contents(a, kSize), Near<T>(part));
  })));
}

TEST(SwiGlu, GatesTheFirstSourceWithTheSecond) {
  for (const float beta : {1.0F, 1.702F, -0.5F}) {
    ExpectSwiGlu<half>(beta);
    ExpectSwiGlu<float>(beta);
  }
}

template <class T, const CumSumConfig& config>
void ExpectCumSum() {
  constexpr uint32_t kRows = 3;
  constexpr uint32_t kColumns = 32;
  const Values x = Random<T>(kRows * kColumns, -1, 4);
  Values sums = x;
  for (uint32_t i = 0; i < sums.size(); ++i) {
    if (config.isLastAxis ? i % kColumns > 0 : i >= kColumns) sums[i] += sums[i - (config.isLastAxis ? 1 : kColumns)];
  }
  EXPECT_TRUE(IsClean(RunKernel(1, [&] {
    TPipe pipe;
    const LocalTensor<T> in = Filled<T>(pipe, x);
    const LocalTensor<T> out = config.isReuseSource ? in : Local<T>(pipe, std::ssize(x));
    const LocalTensor<T> last = config.outputLastRow ? Local<T>(pipe, kColumns) : LocalTensor<T>();
    CumSum<T, config>(out, last, in, Local<uint8_t>(pipe, 2048), {kRows, kColumns});
    EXPECT_THAT(Contents(out, std::ssize(x)), Near<T>(sums));
    if (!config.outputLastRow) return;
    EXPECT_THAT(Contents(last, kColumns), Near<T>({sums.end() - kColumns, sums.end()}));
  })));
}

TEST(CumSum, RunsAlongEitherAxis) {
  static constexpr CumSumConfig kDownInPlace{false, true, false};
  ExpectCumSum<half, defaultCumSumConfig>();
  ExpectCumSum<float, defaultCumSumConfig>();
  ExpectCumSum<half, kDownInPlace>();
  ExpectCumSum<float, kDownInPlace>();
}

/// Right for a BatchNorm of [8, 64].
struct Operands {
  TPipe pipe;
  LocalTensor<float> x = Local<float>(pipe, 520);
  LocalTensor<float> y = Local<float>(pipe, 512);
  LocalTensor<float> mean = Local<float>(pipe, 64);
  LocalTensor<float> variance = Local<float>(pipe, 64);
  LocalTensor<float> gamma = Local<float>(pipe, 8);
  uint32_t least = 0;
  BatchNormTiling tiling = TilingOf(8, 64, sizeof(float), least);
  LocalTensor<uint8_t> scratch = Local<uint8_t>(pipe, least);

  template <bool kBasic = false>
  void Normalise() const {
    BatchNorm<float, false, kBasic>(y, mean, variance, x, gamma, gamma, scratch, 0.01F, tiling);
  }
};

TEST(HighLevel, FaultsNameTheCallAndTheRule) {
  const std::pair<const char*, void (*)(Operands&)> kCases[] = {
      {"BatchNorm: tiling must be filled in", [](Operands& o) { o.tiling = {}, o.Normalise(); }},
      {"S * H must be a multiple of 8", [](Operands& o) { o.tiling.meanVarSize = 60, o.Normalise(); }},
      {"with isBasicBlock", [](Operands& o) { o.tiling.originalBLength = 7, o.Normalise<true>(); }},
      {"sharedTmpBuffer must hold 1280 bytes, got 1279", [](Operands& o) { o.scratch.SetSize(1279), o.Normalise(); }},
      {"sharedTmpBuffer must hold 2560 bytes", [](Operands& o) { o.tiling.oneTmpSize = 512, o.Normalise(); }},
      {"sharedTmpBuffer must not overlap output",
       [](Operands& o) { o.scratch = o.y.ReinterpretCast<uint8_t>(), o.Normalise(); }},
      {"output must not partly overlap inputX", [](Operands& o) { o.y = o.x[8], o.Normalise(); }},
      {"outputMean must not overlap outputVariance", [](Operands& o) { o.mean = o.variance, o.Normalise(); }},
      {"outputMean must lie in its buffer", [](Operands& o) { o.mean = o.gamma, o.Normalise(); }},
      {"inputX must start on a multiple of 32", [](Operands& o) { o.x = o.x[1], o.Normalise(); }},
      {"the local memory that no buffer has must hold 1280 bytes",
       [](Operands& o) {
         Local<uint8_t>(o.pipe, ascendc::UnassignedMemory().bytes - 1024);
         BatchNorm(o.y, o.mean, o.variance, o.x, o.gamma, o.gamma, 0.01F, o.tiling);
       }},
      {"SwiGLU: src1 must lie in its buffer", [](Operands& o) { SwiGLU(o.y, o.x, o.mean, 1, 65); }},
      {"SwiGLU: dst must not partly overlap src0", [](Operands& o) { SwiGLU(o.x[8], o.x, o.y, 1, 16); }},
      {"must have one size, got 520 and 512", [](Operands& o) { SwiGLU(o.x, o.x, o.y, 1); }},
      {"CumSum: inner must be a multiple of 8, got 9", [](Operands& o) { CumSum(o.y, o.mean, o.x, {2, 9}); }},
      {"CumSum: outter must be from 1", [](Operands& o) { CumSum(o.y, o.mean, o.x, {0, 8}); }},
      {"CumSum: lastRow must have memory", [](Operands& o) { CumSum(o.y, {}, o.x, {2, 8}); }},
      {"CumSum: lastRow must not overlap dst", [](Operands& o) { CumSum(o.y, o.y, o.x, {2, 8}); }},
  };
  for (const auto& test : kCases) {
    const Outcome outcome = RunKernel(1, [&] {
      Operands operands;
      test.second(operands);
    });
    EXPECT_TRUE(Faults(outcome, {"block 0, ", "high_level_test.cpp:", test.first}));
  }
}

}  // namespace
}  // namespace foothill::testing
