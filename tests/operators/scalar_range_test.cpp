// A scalar that the tensors' type cannot hold is honoured exactly or refused.
#include <gmock/gmock.h>
#include <gtest/gtest.h>

#include <cmath>
#include <cstdint>
#include <string>

#include "aclnnop/aclnn_linspace.h"
#include "foothill/testing.h"
#include "tests/operators/named_call.h"

namespace foothill::testing {
namespace {

using ::testing::ElementsAre;

Argument Whole(double value) { return Value(value, ACL_INT64); }
Argument Wide(double value) { return Value(value, ACL_DOUBLE); }

/// `value` would become an element of each output.
void ExpectNeverStored(aclDataType dtype, const Argument& value, const std::string& rule) {
  for (const Dims& shape : {Dims{2}, Dims{0}}) {
    const Argument x = In(shape);
    const Argument y = Out(shape);
    const Argument both = InOut(shape, {}, {});
    ExpectRefusal("InplaceFillScalar", dtype, {both, value}, "value " + rule);
    ExpectRefusal("InplaceMaskedFillScalar", dtype, {both, x.As(ACL_BOOL), value}, "value " + rule);
    ExpectRefusal("Threshold", dtype, {x, Whole(0), value, y}, "value " + rule);
    ExpectRefusal("InplaceThreshold", dtype, {both, Whole(0), value}, "value " + rule);
    ExpectRefusal("Clamp", dtype, {x, value, value, y}, rule);
    ExpectRefusal("Hardtanh", dtype, {x, value, value, y}, rule);
    ExpectRefusal("InplaceHardtanh", dtype, {both, value, value}, rule);
    ExpectRefusal("Linspace", dtype, {value, Whole(0), shape[0], y}, "start " + rule);
    ExpectRefusal("Linspace", dtype, {Whole(0), value, shape[0], y}, "end " + rule);
    if (value.values[0] < 0) {
      ExpectRefusal("ClampMax", dtype, {x, value, y}, "clipValueMax " + rule);
      ExpectRefusal("InplaceClampMax", dtype, {both, value}, "clipValueMax " + rule);
    } else {
      ExpectRefusal("ClampMin", dtype, {x, value, y}, "clipValueMin " + rule);
    }
  }
}

TEST(ScalarRange, AnElementBeyondTheOutputIsRefused) {
  const std::string bytes = "must be from -128 to 127 for a result of dtype INT8, got ";
  ExpectNeverStored(ACL_INT8, Whole(200), bytes + "200");
  ExpectNeverStored(ACL_INT8, Whole(-129), bytes + "-129");
  ExpectNeverStored(ACL_INT8, Value(128), bytes + "128");
  ExpectNeverStored(ACL_INT8, Value(NAN), bytes + "nan");
  ExpectNeverStored(ACL_UINT8, Whole(-1), "must be from 0 to 255");
  ExpectNeverStored(ACL_INT32, Value(0x1p31), "must be from -2147483648 to 2147483647");
  ExpectNeverStored(ACL_INT64, Wide(0x1p63), "must be from -9223372036854775808 to 9223372036854775807");
  ExpectNeverStored(ACL_INT64, Value(-INFINITY), "must be from -9223372036854775808");
}

TEST(ScalarRange, TheEndsOfARangeAreStored) {
  const auto expect_filled = [](aclDataType dtype, const Argument& value, double element) {
    ExpectResult("InplaceFillScalar", dtype, {InOut({1}, {}, {element}), value});
  };
  expect_filled(ACL_INT8, Value(127.5), 127);
  expect_filled(ACL_INT8, Value(-128.5), -128);
  expect_filled(ACL_UINT8, Value(-0.5), 0);
  expect_filled(ACL_INT64, Wide(-0x1p63), -0x1p63);
  expect_filled(ACL_UINT64, Wide(0x1.8p63), 0x1.8p63);
  expect_filled(ACL_BOOL, Whole(256), 1);
}

TEST(ScalarRange, ALimitThatNeverBindsOrThatTheOutputHoldsIsHonoured) {
  const Argument x = In({2}, {-128, 127});
  ExpectResult("Clamp", ACL_INT8, {x, Whole(-200), Whole(0x1p40), Out({2}, x.values)});
  ExpectResult("Clamp", ACL_INT8, {x, Value(-INFINITY), Value(1e30), Out({2}, x.values)});
  ExpectResult("Threshold", ACL_INT8, {x, Whole(200), Whole(1), Out({2}, {1, 1})});
  ExpectResult("ClampMin", ACL_INT8, {x, Whole(200), Out({2}, {200, 200}).As(ACL_INT32)});
  ExpectResult("ClampMin", ACL_INT8, {x, Whole(200), Out({2}, {200, 200}).As(ACL_FLOAT)});
  ExpectResult("Threshold", ACL_INT8, {x, Whole(0), Value(300), Out({2}, {300, 127}).As(ACL_INT16)});
}

TEST(ScalarRange, AFloatLimitDoesNotRoundTheIntegersThatItPasses) {
  constexpr double kOdd = 0x1p24 + 1;
  for (const aclDataType dtype : {ACL_INT32, ACL_INT64}) {
    const Argument x = In({3}, {-2, -1, kOdd});
    ExpectResult("Clamp", dtype, {x, Value(-1.5), Value(1e9), Out({3}, {-1, -1, kOdd})});
    ExpectResult("Threshold", dtype, {x, Value(-1.5), Value(7), Out({3}, {7, -1, kOdd})});
    ExpectResult("ThresholdBackward", dtype, {x, x, Value(-1.5), Out({3}, {0, -1, kOdd})});
  }
}

TEST(ScalarRange, IntegerArithmeticWrapsOnlyItsResult) {
  const Argument x = In({2}, {-5, 100});
  ExpectResult("Adds", ACL_INT8, {x, Whole(200), Value(1), Out({2}, {195, 300})});
  ExpectResult("Muls", ACL_INT8, {x, Whole(0x1p40 + 3), Out({2}, {-15, 300})});
  ExpectResult("FmodScalar", ACL_INT8, {x, Whole(259), Out({2}, x.values)});
  ExpectResult("InplaceFloorDivides", ACL_INT8, {InOut({2}, x.values, {-1, 0}), Whole(0x1p32 + 1)});
  ExpectResult("PowTensorScalar", ACL_INT8, {In({2}, {2, -1}), Whole(257), Out({2}, {0, -1})});
  ExpectResult("InplaceBitwiseAndScalar", ACL_INT8, {InOut({2}, x.values, x.values), Whole(255)});
  ExpectResult("Add", ACL_INT32, {x, In({}, {1}), Value(0x1p32), Out({2}, x.values)});
  ExpectResult("Addcmul", ACL_INT32, {x, x, x, Value(0x1p32), Out({2}, x.values)});
  ExpectRefusal("Add", ACL_INT32, {x, x, Value(1e30), Out({2})}, "alpha must be from");
}

TEST(ScalarRange, IntegerSequencesStartInRange) {
  ExpectRefusal("Tci", ACL_INT16, {Whole(40000), false, Out({0})}, "start must be from -32768 to 32767");
  ExpectRefusal("Tci", ACL_UINT32, {Whole(-1), false, Out({2})}, "start must be from 0");
  ExpectRefusal("Arange", ACL_INT32, {Whole(0x1p31), Whole(0), Whole(-0x1p31), Out({1})}, "start must be from");
}

TEST(ScalarRange, ArangeEndsInRange) {
  ExpectResult("Arange", ACL_INT32, {Whole(-0x1p31), Whole(0x1p32), Whole(0x1.8p31), Out({2}, {-0x1p31, 0x1p30})});
  ExpectRefusal("Arange", ACL_INT32, {Whole(0x1p31 - 1), Whole(0x1p31 + 1), Whole(1), Out({2})},
                "end must stop the values within the range of INT32, got 2147483649");
  ExpectRefusal("Arange", ACL_INT64, {Whole(0), Wide(0x1.8p63), Whole(0x1p62), Out({3})}, "end must stop the values");
  ExpectRefusal("Arange", ACL_INT64, {Whole(-0x1p63), Wide(0x1p63), Wide(0x1.8p63), Out({2})}, "step must be from");
}

TEST(ScalarRange, LinspaceKeepsEveryDigitOfItsEnds) {
  const Tensor out(ACL_INT64, {3});
  const auto spaced = [&](int64_t start, int64_t end) {
    RunOperator(aclnnLinspaceGetWorkspaceSize, aclnnLinspace, Scalar(start), Scalar(end), 3, out);
    return out.ToHost<int64_t>();
  };
  EXPECT_THAT(spaced(INT64_MAX - 5, INT64_MAX - 1), ElementsAre(INT64_MAX - 5, INT64_MAX - 3, INT64_MAX - 1));
  EXPECT_THAT(spaced(INT64_MAX, INT64_MIN), ElementsAre(INT64_MAX, 0, INT64_MIN));
}

TEST(ScalarRange, ADoubleBeyondFloatIsNotNarrowed) {
  for (const aclDataType dtype : {ACL_FLOAT, ACL_BF16}) {
    const Argument tiny = In({2}, {0x1p-100, 0});
    const Argument huge = Out({2}, {0x1p100, 0});
    ExpectResult("Muls", dtype, {tiny, Wide(0x1p200), huge});
    ExpectResult("Divs", dtype, {tiny, Wide(0x1p-200), huge});
    ExpectResult("Add", dtype, {In({}), tiny, Wide(0x1p200), huge});
    ExpectResult("Addcmul", dtype, {In({}), tiny, In({}, {1}), Wide(0x1p200), huge});
    ExpectResult("InplaceLerps", dtype, {InOut({2}, {}, huge.expected), tiny, Wide(0x1p200)});
    ExpectResult("PowScalarTensor", dtype, {Wide(0x1p200), In({1}, {0.5}), Out({1}, {0x1p100})});
    ExpectResult("LeakyRelu", dtype, {In({1}, {-0x1p100}), Wide(0x1p-200), Out({1}, {-0x1p-100})});
    ExpectResult("Celu", dtype, {In({1}, {-2}), Wide(0x1p200), Out({1}, {-2})});
    ExpectResult("Softplus", dtype, {In({3}, {-2, 0, 2}), Wide(0x1p200), Wide(0x1p300), Out({3}, {0, 0, 2})});
    ExpectResult("EluBackward", dtype, {tiny, Value(1), Wide(0x1p200), Value(1), false, In({}), huge});
    ExpectResult("EluBackward", dtype, {tiny, Value(1), Wide(0x1p200), Value(1), true, In({}), huge});
    const Argument infinite = In({1}, {INFINITY});
    ExpectResult("Hardshrink", dtype, {infinite, Wide(0x1p200), Out({1}, {INFINITY})});
    ExpectResult("Softshrink", dtype, {infinite, Wide(0x1p200), Out({1}, {INFINITY})});
    ExpectResult("HardshrinkBackward", dtype, {In({}, {3}), infinite, Wide(0x1p200), Out({1}, {3})});
    ExpectResult("HardtanhBackward", dtype, {In({}, {3}), In({1}), Wide(-0x1p-200), Value(1), Out({1}, {3})});
  }
  ExpectResult("Muls", ACL_FLOAT16, {In({1}, {0}), Wide(0x1p200), Out({1}, {0})});
}

TEST(ScalarRange, AForeachScalarMayLieBeyondFloat) {
  ExpectResult("ForeachMulScalarV2", ACL_FLOAT,
               {List({In({2}, {0x1p-100, 0})}), Value(0x1p150, ACL_DOUBLE), List({Out({2}, {0x1p50, 0})})});
}

TEST(ScalarRange, AThresholdBelowEveryIntegerChangesNone) {
  for (const double threshold : {-HUGE_VAL, std::nan("")})
    ExpectResult("Threshold", ACL_INT32,
                 {In({2}, {INT32_MIN, 5}), Value(threshold), Value(9), Out({2}, {INT32_MIN, 5})});
  ExpectRefusal("Threshold", ACL_INT64, {In({1}), Value(NAN), Value(7), Out({1})}, "threshold must be from");
}

}  // namespace
}  // namespace foothill::testing
