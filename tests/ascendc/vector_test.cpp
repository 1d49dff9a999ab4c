// The elementwise instructions against scalar references, and the rules of all vector instructions.
#include <gmock/gmock.h>

#include <cmath>
#include <limits>
#include <random>

#include "tests/ascendc/local_values.h"

namespace foothill::testing {
namespace {

using namespace AscendC;
using enum RoundMode;
using ::testing::ElementsAre;

template <class T>
struct Formula {
  using Tensor = const LocalTensor<T>&;

  const char* name;
  void (*call)(Tensor dst, Tensor a, Tensor b, int count);
  double (*reference)(double a, double b);
  int ulps = 0;
};

/// Every tail length, and a count of several repeats. `b` is positive.
template <class T>
void CheckFormulas(const std::vector<Formula<T>>& formulas) {
  constexpr int kSize = 320;
  constexpr double kStep = std::is_integral_v<T> ? 1 : 0.125;
  constexpr double kUlp = sizeof(T) == 2 ? 0x1p-10 : 0x1p-23;
  const Values a = Tabulate(kSize, [](int i) { return (i * 37 % 101 - 50) * kStep; });
  const Values b = Tabulate(kSize, [](int i) { return (i * 11 % 43 + 1) * kStep; });
  OnEveryLevel([&](TPipe& pipe) {
    for (const Formula<T>& formula : formulas) {
      for (int count = 0; count < kSize; count += count < 33 ? 1 : 134) {
        pipe.Reset();
        const auto dst = Blank<T>(pipe, kSize);
        formula.call(dst, Holding<T>(pipe, a), Holding<T>(pipe, b), count);
        const Values actual = Read(dst, kSize);
        for (int i = 0; i < kSize; ++i) {
          const double expected =
              i < count ? static_cast<T>(formula.reference(a[i], b[i])) : static_cast<T>(kUntouched);
          ASSERT_NEAR(actual[i], expected, i < count ? formula.ulps * kUlp * std::abs(expected) : 0)
              << formula.name << " of " << count << ", element " << i;
        }
      }
    }
  });
}

template <class T>
void CheckArithmetic() {
  using X = const LocalTensor<T>&;
  CheckFormulas<T>({
      {"Add", [](X d, X a, X b, int n) { Add<T>(d, a, b, n); }, [](double a, double b) { return a + b; }},
      {"Sub", [](X d, X a, X b, int n) { Sub(d, a, b, n); }, [](double a, double b) { return a - b; }},
      {"Mul", [](X d, X a, X b, int n) { Mul(d, a, b, n); }, [](double a, double b) { return a * b; }},
      {"Max", [](X d, X a, X b, int n) { Max(d, a, b, n); }, [](double a, double b) { return std::max(a, b); }},
      {"Min", [](X d, X a, X b, int n) { Min(d, a, b, n); }, [](double a, double b) { return std::min(a, b); }},
      {"Adds", [](X d, X a, X, int n) { Adds(d, a, 3, n); }, [](double a, double) { return a + 3; }},
      {"Muls", [](X d, X a, X, int n) { Muls<T, true>(d, a, -3, n); }, [](double a, double) { return a * -3; }},
      {"Maxs", [](X d, X a, X, int n) { Maxs(d, a, 2, n); }, [](double a, double) { return std::max(a, 2.0); }},
      {"Mins", [](X d, X a, X, int n) { Mins(d, a, 2, n); }, [](double a, double) { return std::min(a, 2.0); }},
      {"Duplicate", [](X d, X, X, int n) { Duplicate(d, -5, n); }, [](double, double) { return -5.0; }},
  });
}

template <class T>
void CheckFunctions() {
  using X = const LocalTensor<T>&;
  constexpr int kUlps = sizeof(T) == 2 ? 1 : 4;
  CheckFormulas<T>({
      {"Div", [](X d, X a, X b, int n) { Div(d, a, b, n); }, [](double a, double b) { return a / b; }},
      {"Abs", [](X d, X a, X, int n) { Abs(d, a, n); }, [](double a, double) { return std::abs(a); }},
      {"Exp", [](X d, X a, X, int n) { Exp(d, a, n); }, [](double a, double) { return std::exp(a); }, kUlps},
      {"Ln", [](X d, X, X b, int n) { Ln(d, b, n); }, [](double, double b) { return std::log(b); }, kUlps},
      {"Sqrt", [](X d, X, X b, int n) { Sqrt(d, b, n); }, [](double, double b) { return std::sqrt(b); }},
      {"Rsqrt", [](X d, X, X b, int n) { Rsqrt(d, b, n); }, [](double, double b) { return 1 / std::sqrt(b); }, 1},
      {"Reciprocal", [](X d, X, X b, int n) { Reciprocal(d, b, n); }, [](double, double b) { return 1 / b; }},
      {"Relu", [](X d, X a, X, int n) { Relu(d, a, n); }, [](double a, double) { return std::max(a, 0.0); }},
      {"LeakyRelu", [](X d, X a, X, int n) { LeakyRelu(d, a, 0.25, n); },
       [](double a, double) { return a < 0 ? a / 4 : a; }},
      {"Axpy", [](X d, X a, X, int n) { Axpy(d, a, 2, n); }, [](double a, double) { return kUntouched + 2 * a; }},
      {"MulAddDst", [](X d, X a, X b, int n) { MulAddDst(d, a, b, n); },
       [](double a, double b) { return kUntouched + a * b; }},
  });
}

TEST(VectorElementwise, MatchesTheFormulasAndStopsAtTheCount) {
  CheckArithmetic<half>();
  CheckArithmetic<float>();
  CheckArithmetic<int16_t>();
  CheckArithmetic<int32_t>();
  CheckFunctions<half>();
  CheckFunctions<float>();
}

TEST(VectorElementwise, WorksOnBits) {
  OnEveryLevel([](TPipe& pipe) {
    const auto x = Holding<int16_t>(pipe, {0x0FF3, -0x5556});
    const auto y = Holding<int16_t>(pipe, {0x00FF, 0x00FF});
    const auto d = Blank<int16_t>(pipe, 2);
    const auto ux = x.ReinterpretCast<uint16_t>();
    const auto ud = d.ReinterpretCast<uint16_t>();
    const auto gives = [&](int first, int second, int line = __builtin_LINE()) {
      EXPECT_THAT(Read(ud, 2), ElementsAre(first, second)) << "line " << line;
    };
    And(d, x, y, 2), gives(0x00F3, 0x00AA);
    Or(d, x, y, 2), gives(0x0FFF, 0xAAFF);
    Not(d, x, 2), gives(0xF00C, 0x5555);
    ShiftLeft(ud, ux, 1, 2), gives(0x1FE6, 0x5554);
    ShiftLeft(d, x, 4, 2), gives(0x7F30, 0xAAA0);
    ShiftLeft(ud, ux, 16, 2), gives(0, 0);
    ShiftRight(ud, ux, 2, 2), gives(0x03FC, 0x2AAA);
    ShiftRight(d, x, 2, 2), gives(0x03FC, 0xEAAA);
    ShiftRight(d, x, 16, 2), gives(0, 0xFFFF);
    ShiftRight(d, x, 2, 2, 1, {}, true), gives(0x03FD, 0xEAAB);
  });
}

TEST(VectorElementwise, OperatorsWorkOnWholeTensors) {
  OnEveryLevel([](TPipe& pipe) {
    const auto x = Holding<float>(pipe, Indices(64));
    const auto y = Holding<float>(pipe, Values(64, 2));
    auto d = Blank<float>(pipe, 8);
    d.SetSize(2);
    d = x + y;
    EXPECT_THAT(Read(d, 3), ElementsAre(2, 3, kUntouched));
    d = x - y;
    EXPECT_THAT(Read(d, 2), ElementsAre(-2, -1));
    d = x[8] * y;
    EXPECT_THAT(Read(d, 2), ElementsAre(16, 18));
    d = x / y;
    EXPECT_THAT(Read(d, 2), ElementsAre(0, 0.5));

    const auto a = Holding<int16_t>(pipe, {0b1100});
    const auto b = Holding<int16_t>(pipe, {0b1010});
    auto c = Blank<int16_t>(pipe, 1);
    c = a & b;
    EXPECT_EQ(c(0), 0b1000);
    c = a | b;
    EXPECT_EQ(c(0), 0b1110);

    auto bits = Blank<uint8_t>(pipe, 32);
    const auto gives = [&](uint64_t expected, int line = __builtin_LINE()) {
      EXPECT_EQ(bits.ReinterpretCast<uint64_t>()(0), expected) << "line " << line;
    };
    bits = x < y, gives(0b011);
    bits = x <= y, gives(0b111);
    bits = x == y, gives(0b100);
    bits = x >= y, gives(~0b011ULL);
    bits = x > y, gives(~0b111ULL);
    bits = x != y, gives(~0b100ULL);
  });
}

TEST(VectorElementwise, AccumulatesHalvesInFloat) {
  OnEveryLevel([](TPipe& pipe) {
    const auto sum = Blank<float>(pipe, 128);
    Axpy(sum, Holding<half>(pipe, Indices(128)), 1024, 64, 2, {1, 1, 8, 4});
    EXPECT_EQ(Read(sum, 128), Tabulate(128, [](int i) { return kUntouched + 1024 * i; }));
  });
}

template <class T>
void CheckRandomRepeats(TPipe& pipe, std::mt19937_64& random) {
  constexpr int kPerBlock = 32 / sizeof(T);
  constexpr int kWidth = 8 * kPerBlock;
  constexpr int kSize = 100 * kPerBlock;
  const auto upto = [&](int most) { return static_cast<uint8_t>(random() % (most + 1)); };
  const auto stride = [&](int usual, int least, int most) -> uint8_t {
    return upto(1) == 0 ? usual : least + upto(most - least);
  };
  const BinaryRepeatParams p{stride(1, 1, 3),  stride(1, 0, 3),  stride(1, 0, 3),
                             stride(8, 0, 24), stride(8, 0, 24), stride(8, 0, 24)};
  const int repeats = upto(3);
  const int leading = upto(1) == 0 ? kWidth : upto(kWidth);
  const uint64_t bits[] = {random(), random()};
  const int total = upto(3 * 64);
  const int form = upto(3);

  pipe.Reset();
  const Values a = Indices(kSize);
  const Values b = Tabulate(kSize, [](int i) { return i % 7 * 2000; });
  const auto dst = Blank<T>(pipe, kSize);
  const auto src0 = Holding<T>(pipe, a);
  const auto src1 = Holding<T>(pipe, b);
  if (form == 0) Add(dst, src0, src1, leading, repeats, p);
  if (form == 1) Add(dst, src0, src1, bits, repeats, p);
  if (form == 2) SetVectorMask<T>(bits[1], bits[0]);
  if (form == 3) SetMaskCount(), SetVectorMask<T, MaskMode::COUNTER>(total);
  if (form >= 2) Add<T, false>(dst, src0, src1, MASK_PLACEHOLDER, repeats, p);
  SetMaskNorm();

  Values expected(kSize, kUntouched);
  for (int i = 0; i < (form == 3 ? total : repeats * kWidth); ++i) {
    const int lane = i % kWidth;
    if (form == 0 ? lane >= leading : form < 3 && (bits[lane / 64] >> lane % 64 & 1) == 0) continue;
    const auto at = [&](int block, int repeat) {
      return (i / kWidth * repeat + lane / kPerBlock * block) * kPerBlock + lane % kPerBlock;
    };
    expected[at(p.dstBlkStride, p.dstRepStride)] =
        a[at(p.src0BlkStride, p.src0RepStride)] + b[at(p.src1BlkStride, p.src1RepStride)];
  }
  ASSERT_EQ(Read(dst, kSize), expected) << "form " << form;
}

TEST(VectorRepeats, FollowEveryFormOfMaskAndAnyStrides) {
  OnEveryLevel([](TPipe& pipe) {
    std::mt19937_64 random(4);
    for (int round = 0; round < 150 && !HasFailure(); ++round) {
      CheckRandomRepeats<int16_t>(pipe, random);
      CheckRandomRepeats<float>(pipe, random);
    }
  });
}

TEST(VectorRepeats, KeepTheMaskUntilACountFormResetsIt) {
  OnEveryLevel([](TPipe& pipe) {
    const auto x = Holding<float>(pipe, Values(72));
    Adds(x, x, 1, 2, 1, {});
    Adds<float, false>(x, x, 10, MASK_PLACEHOLDER, 1, {});
    SetMaskCount();
    SetVectorMask<float, MaskMode::COUNTER>(70);
    Adds<float, false>(x, x, 100, 1);
    Adds(x, x, 1000, 1);
    Adds<float, false>(x, x, 10000, MASK_PLACEHOLDER, 1, {});
    EXPECT_EQ(Read(x, 72),
              Tabulate(72, [](int i) { return (i < 2) * 11 + (i < 70) * 100 + (i < 1) * 1000 + (i < 64) * 10000; }));
  });
}

TEST(VectorRepeats, MayAccumulateInPlaceAndInterleaveWithASource) {
  OnEveryLevel([](TPipe& pipe) {
    const auto rows = Holding<float>(pipe, Indices(256));
    const auto sum = Holding<float>(pipe, Values(64));
    Add(sum, rows, sum, 64, 4, {1, 1, 1, 0, 8, 0});
    EXPECT_EQ(Read(sum, 64), Tabulate(64, [](int i) { return 4 * i + 384; }));
    Add(rows, rows, rows[64], 64, 2, {1, 1, 1, 16, 16, 16});
    EXPECT_EQ(Read(rows, 256), Tabulate(256, [](int i) { return i / 64 % 2 == 0 ? 2 * i + 64 : i; }));
  });
}

/// `x` as a multiple of `unit`.
double Rounded(double x, double unit, RoundMode mode) {
  const double n = x / unit;
  switch (mode) {
    case CAST_FLOOR: return std::floor(n) * unit;
    case CAST_CEIL: return std::ceil(n) * unit;
    case CAST_ROUND: return std::round(n) * unit;
    case CAST_TRUNC: return std::trunc(n) * unit;
    case CAST_ODD: return (n == std::trunc(n) ? n : 2 * std::floor(n / 2) + 1) * unit;
    default: return std::nearbyint(n) * unit;
  }
}

template <class To, class From>
double Converted(double x, RoundMode mode) {
  if constexpr (std::is_integral_v<To>) {
    using Limits = std::numeric_limits<To>;
    return std::isnan(x) ? 0
                         : std::clamp<double>(Rounded(x, 1, mode), Limits::min(), static_cast<double>(Limits::max()));
  } else if constexpr (std::is_same_v<To, From>) {
    return Rounded(x, 1, mode);
  } else {
    constexpr int kFraction = std::is_same_v<To, float> ? 23 : std::is_same_v<To, half> ? 10 : 7;
    constexpr int kTop = std::is_same_v<To, half> ? 15 : 127;
    if (!std::isfinite(x)) return x;
    const double largest = std::ldexp(2 - std::ldexp(1, -kFraction), kTop);
    return std::clamp(Rounded(x, std::ldexp(1, std::max(std::ilogb(x), 1 - kTop) - kFraction), mode), -largest,
                      largest);
  }
}

/// Powers of two, and what lies on and beside the ties next to them in every type.
template <class From>
Values Edges() {
  Values values{0, 3, 0.49999997, 2.5, 65519, 65520, 3.4e38, kInfinity, std::nan("")};
  for (const int exponent : {-25, -24, -14, -1, 0, 3, 7, 8, 11, 15, 16, 23, 24, 30, 31, 40, 63}) {
    for (const double above :
         {0.0, 0.5, -0x1p-9, 0x1p-8, 0x3p-8, 0x1p-11, 0x3p-11, 0x1.01p-11, 0x1p-24, 0x3p-24, 0x1p-26, 0x3p-25}) {
      values.push_back(std::ldexp(1 + above, exponent));
    }
  }
  const size_t positive = values.size();
  for (size_t i = 0; i < positive; ++i) values.push_back(-values[i]);
  if constexpr (std::is_integral_v<From>) {
    using Limits = std::numeric_limits<From>;
    std::erase_if(values, [](double x) { return !(x >= Limits::min() && x < static_cast<double>(Limits::max()) + 1); });
  }
  values.insert(values.end(), 2, 1);  // for a tail
  return values;
}

template <class To, class From>
void CheckCast(TPipe& pipe, const std::vector<RoundMode>& modes) {
  const Values edges = Edges<From>();
  for (const RoundMode mode : modes) {
    pipe.Reset();
    const auto src = Holding<From>(pipe, edges);
    const auto dst = Blank<To>(pipe, edges.size());
    Cast(dst, src, mode, std::ssize(edges) - 1);
    const Values inputs = Read(src, edges.size() - 1);
    const Values actual = Read(dst, edges.size());
    ASSERT_EQ(actual.back(), kUntouched);
    for (size_t i = 0; i < inputs.size(); ++i) {
      const double expected = Converted<To, From>(inputs[i], mode);
      ASSERT_TRUE(actual[i] == expected || (std::isnan(actual[i]) && std::isnan(expected)))
          << "dtype " << ascendc::kDtypeOf<From> << " to " << ascendc::kDtypeOf<To> << ", mode "
          << static_cast<int>(mode) << ": " << inputs[i] << " gives " << actual[i] << ", not " << expected;
    }
  }
}

TEST(VectorCast, RoundsAndSaturatesEveryPair) {
  OnEveryLevel([](TPipe& pipe) {
    const std::vector none{CAST_NONE};
    const std::vector rounded{CAST_RINT, CAST_FLOOR, CAST_CEIL, CAST_ROUND, CAST_TRUNC};
    for (const auto check : {CheckCast<float, half>, CheckCast<float, bfloat16_t>, CheckCast<half, int8_t>,
                             CheckCast<half, uint8_t>, CheckCast<float, int16_t>, CheckCast<int16_t, int32_t>,
                             CheckCast<int64_t, int32_t>, CheckCast<int32_t, int64_t>}) {
      check(pipe, none);
    }
    for (const auto check : {CheckCast<int8_t, half>, CheckCast<uint8_t, half>, CheckCast<half, float>,
                             CheckCast<half, int16_t>, CheckCast<float, int32_t>}) {
      check(pipe, none);
      check(pipe, rounded);
    }
    for (const auto check : {CheckCast<int16_t, half>, CheckCast<int32_t, half>, CheckCast<float, float>,
                             CheckCast<bfloat16_t, float>, CheckCast<int16_t, float>, CheckCast<int32_t, float>,
                             CheckCast<int64_t, float>, CheckCast<int32_t, bfloat16_t>, CheckCast<float, int64_t>}) {
      check(pipe, rounded);
    }
    CheckCast<half, float>(pipe, {CAST_ODD});
  });
}

TEST(VectorCast, PacksNibblesDequantisesAndStrides) {
  OnEveryLevel([](TPipe& pipe) {
    constexpr int kCount = 1100;
    const auto nibbles = Local<int4b_t>(pipe, kCount);
    const auto halves = Holding<half>(pipe, Tabulate(kCount, [](int i) { return i % 23 - 10.5; }));
    Cast(nibbles, halves, CAST_FLOOR, kCount);
    EXPECT_EQ(nibbles.ReinterpretCast<uint8_t>().GetValue(5), 0x0F);
    Cast(halves, nibbles, CAST_NONE, kCount);
    EXPECT_EQ(Read(halves, kCount), Tabulate(kCount, [](int i) { return std::clamp(i % 23 - 11, -8, 7); }));

    SetDeqScale(0.25);
    Cast(halves, Holding<int32_t>(pipe, {10, -1e6}), CAST_NONE, 2);
    EXPECT_THAT(Read(halves, 2), ElementsAre(2.5, -65504));

    const auto floats = Blank<float>(pipe, 128);
    Cast(floats, Holding<half>(pipe, Indices(256)), CAST_NONE, 20, 2, {1, 2, 8, 8});
    EXPECT_EQ(Read(floats, 128), Tabulate(128, [](int i) { return i % 64 < 20 ? 2 * i - i % 16 : kUntouched; }));
  });
}

struct TwoBuffers {
  TPipe pipe;
  LocalTensor<float> x = Holding<float>(pipe, Indices(256));
  LocalTensor<float> y = Blank<float>(pipe, 256);
  uint64_t kept = 0;

  template <class T>
  LocalTensor<T> X() const {
    return x.ReinterpretCast<T>();
  }
  template <class T>
  LocalTensor<T> Y() const {
    return y.ReinterpretCast<T>();
  }
};

struct Rule {
  void (*kernel)(TwoBuffers&);
  const char* message;
};

Outcome RunOnTwoBuffers(void (*kernel)(TwoBuffers&)) {
  return RunKernel(1, [&] {
    TwoBuffers buffers;
    kernel(buffers);
  });
}

TEST(VectorRules, FaultOfAnOperatorNamesItsLine) {
  const std::string place = "vector_test.cpp:" + std::to_string(__LINE__ + 1);
  const Outcome outcome = RunOnTwoBuffers([](TwoBuffers& b) { b.y[8] = b.x - b.x[16]; });
  EXPECT_TRUE(Faults(outcome, {place, "operator-: src1 must lie in its buffer"}));
}

/// Unlike a call of Holding, it leaves no temporary that a fault in the same expression would leak.
LocalTensor<uint32_t> Offset(TPipe& pipe, double bytes) { return Holding<uint32_t>(pipe, {bytes}); }

TEST(VectorRules, FaultsNameTheCallAndTheOperand) {
  static constexpr uint64_t kLane8[] = {1 << 8};
  const Rule rules[] = {
      {[](TwoBuffers& b) { Add(b.y[4], b.x, b.x, 8); }, "Add: dst must start on a multiple of 32"},
      {[](TwoBuffers& b) { Mul(b.y, b.x, b.x[1], 8); }, "Mul: src1 must start on a multiple of 32"},
      {[](TwoBuffers& b) { Abs(b.y, b.x[8], 249); }, "Abs: src must lie in its buffer of 1024 bytes, got 996"},
      {[](TwoBuffers& b) { Abs(b.y, b.x[248], kLane8, 1, {}); }, "src must lie in its buffer"},
      {[](TwoBuffers& b) { Abs(b.y, b.x, 1, 5, {}); }, "dst must lie in its buffer"},
      {[](TwoBuffers& b) { SetMaskCount(), Abs(b.y, b.x, 65, 1, {1, 5, 8, 0}); }, "src must lie in its buffer"},
      {[](TwoBuffers& b) { Exp(b.y, LocalTensor<float>(), 8); }, "src must have memory"},
      {[](TwoBuffers& b) { Exp(b.y, b.x, -1); }, "count must be from 0"},
      {[](TwoBuffers& b) { Exp(b.y, b.x, 64, 256, {1, 1, 0, 0}); }, "repeatTime must be from 0 to 255, got 256"},
      {[](TwoBuffers& b) { Exp(b.y, b.x, 65, 1, {}); }, "mask must be from 0 to 64, got 65"},
      {[](TwoBuffers& b) { Exp(b.Y<half>(), b.X<half>(), 129, 1, {}); }, "mask must be from 0 to 128, got 129"},
      {[](TwoBuffers&) { SetVectorMask<float>(65); }, "SetVectorMask: mask must be from 0 to 64"},
      {[](TwoBuffers& b) { Exp(b.y, b.x, 64, 1, {0, 1, 8, 8}); }, "dst must have a block stride of at least 1"},
      {[](TwoBuffers& b) { Adds(b.x[8], b.x, 1, 64); }, "src must overlap dst exactly or not at all"},
      {[](TwoBuffers& b) { Adds(b.x, b.x, 1, 64, 1, {1, 0, 8, 8}); }, "src must overlap dst exactly or not at all"},
      {[](TwoBuffers& b) { Abs(b.Y<bfloat16_t>(), b.X<bfloat16_t>(), 8); }, "dst must be of type"},
      {[](TwoBuffers& b) { Duplicate(b.Y<int8_t>(), 0, 8); }, "got INT8"},
      {[](TwoBuffers& b) { Axpy(b.Y<half>(), b.x, 1, 8); }, "src must be of type FLOAT16, got FLOAT"},
      {[](TwoBuffers& b) { ShiftLeft(b.Y<int16_t>(), b.X<int16_t>(), 17, 8); }, "the shift must be from 0 to 16"},
      {[](TwoBuffers& b) { Cast(b.Y<int8_t>(), b.x, CAST_RINT, 8); }, "got FLOAT to INT8"},
      {[](TwoBuffers& b) { Cast(b.Y<int4b_t>(), b.x, CAST_RINT, 8); }, "got FLOAT to INT4"},
      {[](TwoBuffers& b) { Cast(b.Y<bfloat16_t>(), b.X<half>(), CAST_RINT, 8); }, "got FLOAT16 to BF"},
      {[](TwoBuffers& b) { Cast(b.Y<int32_t>(), b.x, CAST_NONE, 8); }, "or CAST_TRUNC, got CAST_NONE"},
      {[](TwoBuffers& b) { Cast(b.y, b.X<half>(), CAST_NONE, 128, 1, {}); }, "mask must be from 0 to 64"},
      {[](TwoBuffers& b) { Cast(b.Y<int4b_t>(), b.X<half>(), CAST_NONE, 7); }, "in pairs"},
      {[](TwoBuffers& b) { Cast(b.Y<half>(), b.X<int32_t>(), CAST_NONE, 8); }, "SetDeqScale must come before"},
      {[](TwoBuffers& b) { Brcb(b.x, b.x, 1, {}); }, "src must not overlap dst"},
      {[](TwoBuffers& b) { Gather(b.y, b.x, Offset(b.pipe, 1020), 4, 1); }, "src must lie in its buffer"},
      {[](TwoBuffers& b) { Gather(b.y, b.x, Offset(b.pipe, 6), 0, 1); }, "must be a multiple of 4, got 6"},
      {[](TwoBuffers& b) { GatherMask(b.y, b.x, 8, false, 0, {1, 1, 8, 0}, b.kept); },
       "src1Pattern must be from 1 to 7"},
      {[](TwoBuffers& b) { GatherMask(b.y, b.x, 1, false, 0, {1, 5, 8, 0}, b.kept); }, "src0 must lie in its buffer"},
      {[](TwoBuffers& b) { GatherMask(b.y[248], b.x, 1, true, 18, {1, 1, 8, 0}, b.kept); },
       "dst must lie in its buffer"},
      {[](TwoBuffers& b) { Compare(b.Y<uint8_t>(), b.x, b.x, CMPMODE::LT, 72); }, "count must be a multiple of 64"},
      {[](TwoBuffers& b) { Compare(b.y, b.x, b.x, CMPMODE::LT, 64); }, "dst must be of type"},
      {[](TwoBuffers& b) { CompareScalar(b.Y<uint8_t>(), b.X<int32_t>(), 0, CMPMODE::LT, 64); }, "cmpMode must be EQ"},
      {[](TwoBuffers& b) { Select(b.y, b.X<uint8_t>(), b.x, 0, SELMODE::VSEL_CMPMASK_SPR, 8); }, "selMode must be"},
      {[](TwoBuffers& b) { Select(b.y, b.X<uint8_t>()[1024], b.x, b.x, SELMODE::VSEL_CMPMASK_SPR, 8); },
       "selMask must lie"},
      {[](TwoBuffers& b) { BlockReduceSum(b.y[4], b.x, 1, 64, 1, 1, 8); }, "dst must start on a multiple of 32"},
      {[](TwoBuffers& b) { BlockReduceSum(b.Y<half>()[4], b.X<half>(), 1, 64, 1, 1, 8); }, "on a multiple of 16"},
      {[](TwoBuffers& b) { BlockReduceMax(b.y, b.x, 256, 64, 0, 1, 0); }, "repeatTime must be from 0 to 255"},
      {[](TwoBuffers& b) { PairReduceSum(b.y[232], b.x, 1, 64, 1, 1, 8); }, "dst must lie in its buffer"},
      {[](TwoBuffers& b) { WholeReduceSum(b.y, b.x, 64, 2, 1, 1, -8); }, "a repeat stride must be from 0"},
      {[](TwoBuffers& b) { ReduceMax(b.y[1], b.x, b.y[8], 64, true); }, "dst must start on a multiple of 8"},
      {[](TwoBuffers& b) { ReduceSum(b.y, b.x, b.y[9], 64); }, "sharedTmpBuffer must start on a multiple of 32"},
      {[](TwoBuffers& b) { ReduceSum(b.y, b.x, b.y, 257); }, "src must lie in its buffer"},
      {[](TwoBuffers& b) { ReduceSum(b.Y<int32_t>(), b.X<int32_t>(), b.Y<int32_t>(), 8); }, "got INT32"},
  };
  for (const Rule& rule : rules) EXPECT_TRUE(Faults(RunOnTwoBuffers(rule.kernel), {"vector_test.cpp:", rule.message}));
}

TEST(VectorRules, HabitsOfShippedKernelsWarnAndWork) {
  const Rule rules[] = {
      {[](TwoBuffers& b) {
         Cast(b.X<half>(), b.x, CAST_NONE, 256);
         EXPECT_EQ(Read(b.X<half>(), 256), Indices(256));
       },
       "dst overlaps a source of another width"},
      {[](TwoBuffers& b) {
         Adds(b.x[64], b.x, 1, 192);
         EXPECT_EQ(Read(b.x, 256), Tabulate(256, [](int i) { return i % 64 + i / 64; }));
       },
       "a repeat reads what an earlier one wrote"},
      {[](TwoBuffers& b) {
         GatherMask(b.y[248], b.x[240], 2, false, 0, {1, 1, 8, 8}, b.kept);
         EXPECT_EQ(Read(b.y[248], 8), Tabulate(8, [](int i) { return 241 + 2 * i; }));
       },
       "the last repeat runs past the end of a tensor"},
      {[](TwoBuffers& b) {
         ReduceSum(b.x, b.x, b.x, 256);
         EXPECT_EQ(b.x.GetValue(0), 255 * 128);
       },
       "sharedTmpBuffer overlaps src"},
      {[](TwoBuffers& b) {
         BlockReduceSum(b.x, b.x, 4, 64, 1, 1, 8);
         EXPECT_EQ(Read(b.x, 32), Tabulate(32, [](int i) { return 64 * i + 28; }));
       },
       "dst overlaps src"},
  };
  for (const Rule& rule : rules) EXPECT_TRUE(Warns(RunOnTwoBuffers(rule.kernel), {rule.message}));
}

TEST(VectorRules, OnlySelectedLanesCount) {
  EXPECT_TRUE(IsClean(RunOnTwoBuffers([](TwoBuffers& b) {
    const LocalTensor<float> none;
    Abs(none, none, 0);
    Abs(none, none, 64, 0, {});
    Abs(none, none, 0, 3, {});
    Abs(b.y[248], b.x[248], 8, 1, {});
    EXPECT_EQ(b.y.GetValue(255), 255);
  })));
}

}  // namespace
}  // namespace foothill::testing
