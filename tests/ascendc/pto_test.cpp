// PTO's tiles, copies, sequences and barriers.
#include <gmock/gmock.h>

#include <atomic>
#include <numeric>

#include "pto/pto-inst.hpp"
#include "tests/ascendc/harness.h"

namespace foothill::testing {
namespace {

using namespace pto;
using ::testing::ElementsAre;

template <class T, Layout Order = Layout::ND>
using AnyTensor = GlobalTensor<T, pto::Shape<>, Stride<>, Order>;

template <class T, int Rows, int Cols, BLayout Order = BLayout::RowMajor>
using AnyTile = Tile<TileType::Vec, T, Rows, Cols, Order, DYNAMIC, DYNAMIC>;

template <class T, int Cols>
using Row = Tile<TileType::Vec, T, 1, Cols>;

using MatrixRow = Tile<TileType::Mat, int32_t, 1, 8>;

template <class TileData, class... Valid>
TileData At(int64_t address, Valid... valid) {
  TileData tile(valid...);
  TASSIGN(tile, address);
  return tile;
}

std::vector<int32_t> Ramp(size_t count) {
  std::vector<int32_t> values(count);
  std::iota(values.begin(), values.end(), 0);
  return values;
}

TEST(PtoTensor, TakesItsDynamicAxesInOrderOrAllFive) {
  using Tensor = GlobalTensor<float, pto::Shape<1, DYNAMIC, 3, DYNAMIC, 8>, Stride<1, 1, 1, DYNAMIC, 1>>;
  static_assert(Tensor::GetShape<GlobalTensorDim::DIM_4>() == 8 && Tensor::GetStride<3>() == DYNAMIC);
  Tensor tensor(nullptr, {2, size_t{5}}, {16});
  EXPECT_THAT(tensor.region().shape, ElementsAre(1, 2, 3, 5, 8));
  EXPECT_EQ(tensor.GetStride(GlobalTensorDim::DIM_3), 16);
  EXPECT_THAT(Tensor::Shape(1, 7, 3, 9, 8).shape, ElementsAre(1, 7, 3, 9, 8));
  float element = 0;
  TASSIGN(tensor, &element);
  EXPECT_EQ(tensor.data(), &element);
}

TEST(PtoCopy, MovesOnlyTheValidRegionThroughEveryStride) {
  const Global<int32_t> in(Ramp(2000));
  const Global<int32_t> out(std::vector<int32_t>(60, -7));
  EXPECT_TRUE(IsClean(RunKernel(1, [&] {
    auto tile = At<AnyTile<int32_t, 16, 16>>(64, 15, 3);
    TLOAD(tile, AnyTensor<int32_t>(in.data() + 1, {2, 2, 2, 2, 4}, {1000, 300, 50, 7, 1}));
    EXPECT_EQ(tile.GetValue(16 + 2), 1 + 7 + 2);
    EXPECT_EQ(tile.GetValue(3), -1);  // undefined, and so poisoned
    TSTORE(AnyTensor<int32_t>(out.data(), {1, 1, 1, 15, 3}, {0, 0, 0, 4, 1}), tile);
  })));
  std::vector<int32_t> expected;
  for (int row = 0; row < 15; ++row) {
    const int first = 1 + row / 8 * 1000 + row / 4 % 2 * 300 + row / 2 % 2 * 50 + row % 2 * 7;
    expected.insert(expected.end(), {first, first + 1, first + 2, -7});
  }
  EXPECT_EQ(out.values(), expected);
}

TEST(PtoCopy, MovesColumnsAndPadsWithZeros) {
  const Global<int32_t> in(Ramp(20));
  const Global<int32_t> out(6);
  EXPECT_TRUE(IsClean(RunKernel(1, [&] {
    using Columns = Tile<TileType::Vec, int32_t, 8, 2, BLayout::ColMajor, DYNAMIC, 2, SLayout::NoneBox,
                         TileConfig::fractalABSize, PadValue::Zero>;
    auto tile = At<Columns>(0, 3);
    TLOAD(tile, AnyTensor<int32_t, Layout::DN>(in.data(), {1, 1, 1, 3, 2}, {0, 0, 0, 1, 10}));
    EXPECT_THAT(std::vector(tile.data(), tile.data() + 12), ElementsAre(0, 1, 2, 0, 0, 0, 0, 0, 10, 11, 12, 0));
    TSTORE(AnyTensor<int32_t, Layout::DN>(out.data(), {1, 1, 1, 3, 2}, {0, 0, 0, 1, 3}), tile);
  })));
  EXPECT_THAT(out.values(), ElementsAre(0, 1, 2, 10, 11, 12));
}

/// Three valid columns and the one after them, which both forms must agree on.
template <class T, int kDescending>
std::vector<double> Sequence(T start) {
  std::vector<double> values;
  EXPECT_TRUE(IsClean(RunKernel(1, [&] {
    using Out = AnyTile<T, 1, 16>;
    using Spare = Row<uint8_t, sizeof(T) == 4 ? 768 : 1792>;
    auto plain = At<Out>(0, 0, 3);
    auto other = At<Out>(64, 1, 3);
    auto spare = At<Spare>(128);
    plain.SetValue(3, 42);
    TCI<Out, T, kDescending>(plain, start);
    TCI<Out, Spare, T, kDescending>(other, start, spare);
    EXPECT_TRUE(std::equal(plain.data(), plain.data() + 3, other.data()));
    values.assign(plain.data(), plain.data() + 4);
  })));
  return values;
}

TEST(PtoSequence, CountsEitherWayAndWraps) {
  EXPECT_THAT((Sequence<int32_t, 0>(-1)), ElementsAre(-1, 0, 1, 42));
  EXPECT_THAT((Sequence<int32_t, 1>(100)), ElementsAre(100, 99, 98, 42));
  EXPECT_THAT((Sequence<int32_t, 0>(INT32_MAX)), ElementsAre(INT32_MAX, INT32_MIN, INT32_MIN + 1, 42));
  EXPECT_THAT((Sequence<uint32_t, 1>(1)), ElementsAre(1, 0, UINT32_MAX, 42));
  EXPECT_THAT((Sequence<int16_t, 1>(-32767)), ElementsAre(-32767, -32768, 32767, 42));
  EXPECT_THAT((Sequence<uint16_t, 0>(65534)), ElementsAre(65534, 65535, 0, 42));
  EXPECT_THAT((Sequence<float, 1>(0.5F)), ElementsAre(0.5, -0.5, -1.5, 42));
  EXPECT_THAT((Sequence<half, 0>(2047)), ElementsAre(2047, 2048, 2048, 42));
  EXPECT_THAT((Sequence<bfloat16_t, 0>(3)), ElementsAre(3, 4, 5, 42));
}

using Workspace = GlobalTensor<int32_t, pto::Shape<1, 1, 1, 1, 480>, Stride<480, 480, 480, 480, 1>>;

enum class Form { kHard, kHardWithWorkspace, kCounter, kSlots };

template <SyncCoreType kCores, SyncAllMode kMode>
void MeetInSlots(Workspace& workspace, int32_t used) {
  auto ub = At<Row<int32_t, 480>>(0);
  auto l1 = At<MatrixRow>(0);
  if constexpr (kCores == SyncCoreType::AIVOnly) SYNCALL<kMode>(workspace, ub, used);
  if constexpr (kCores == SyncCoreType::AICOnly) SYNCALL<kMode>(workspace, l1, used);
  if constexpr (kCores == SyncCoreType::Mix) SYNCALL<kMode>(workspace, ub, l1, used);
}

template <SyncCoreType kCores>
void Meet(Form form, int32_t* memory, int32_t used) {
  Workspace workspace(memory);
  switch (form) {
    case Form::kHard: return SYNCALL<kCores>();
    case Form::kHardWithWorkspace: return MeetInSlots<kCores, SyncAllMode::Hard>(workspace, used);
    case Form::kCounter: return SYNCALL<SyncAllMode::Soft, kCores>(workspace, used);
    case Form::kSlots: return MeetInSlots<kCores, SyncAllMode::Soft>(workspace, used);
  }
}

struct Meeting {
  KernelMetaType type;
  int blocks;
  void (*meet)(Form, int32_t*, int32_t);
  int first;  // of the participants, among which the cube cores come first
  int count;
  int used = 0;
};

int Participant() { return AscendC::GetBlockIdx() + (ASCEND_IS_AIC ? 0 : ascendc::Self().cube_cores); }

TEST(PtoBarrier, HoldsEveryParticipantInEveryMixAndForm) {
  constexpr int kRounds = 4;
  const Meeting kMeetings[] = {{KERNEL_TYPE_AIV_ONLY, 40, Meet<SyncCoreType::AIVOnly>, 0, 40},
                               {KERNEL_TYPE_AIC_ONLY, 20, Meet<SyncCoreType::AICOnly>, 0, 20},
                               {KERNEL_TYPE_MIX_AIC_1_1, 20, Meet<SyncCoreType::Mix>, 0, 40},
                               {KERNEL_TYPE_MIX_AIC_1_2, 20, Meet<SyncCoreType::Mix>, 0, 60},
                               {KERNEL_TYPE_MIX_AIC_1_2, 3, Meet<SyncCoreType::AIVOnly>, 3, 6},
                               {KERNEL_TYPE_MIX_AIC_1_2, 3, Meet<SyncCoreType::AICOnly>, 0, 3},
                               {KERNEL_TYPE_AIV_ONLY, 8, Meet<SyncCoreType::AIVOnly>, 0, 5, 5}};
  for (const Meeting& meeting : kMeetings) {
    for (const Form form : {Form::kHard, Form::kHardWithWorkspace, Form::kCounter, Form::kSlots}) {
      if (meeting.used > 0 && form < Form::kCounter) continue;
      SCOPED_TRACE(::testing::Message() << "meeting " << &meeting - kMeetings << ", form " << static_cast<int>(form));
      const Global<int32_t> workspace(meeting.count * 8);
      std::atomic<int> arrivals = 0;
      std::atomic<int> early = 0;
      const auto kernel = [&] {
        const bool member = Participant() >= meeting.first && Participant() < meeting.first + meeting.count;
        if (!member && meeting.used > 0) return;
        for (int round = 1; round <= kRounds; ++round) {
          arrivals += member;
          meeting.meet(form, workspace.data(), meeting.used);
          early += member && arrivals < round * meeting.count;
        }
      };
      EXPECT_TRUE(IsClean(RunKernel(meeting.blocks, kernel, meeting.type)));
      EXPECT_EQ(arrivals, kRounds * meeting.count);
      EXPECT_EQ(early, 0);

      std::vector<int32_t> counters(meeting.count * 8);
      if (form == Form::kCounter) counters[0] = kRounds * meeting.count;
      for (int i = 0; form == Form::kSlots && i < meeting.count; ++i) counters[i * 8] = kRounds;
      EXPECT_EQ(workspace.values(), counters);
    }
  }
}

TEST(PtoBarrier, FaultsWhenACoreStaysAway) {
  for (const Form form : {Form::kHard, Form::kCounter, Form::kSlots}) {
    const Global<int32_t> workspace(48);
    const auto kernel = [&] {
      if (Participant() != 4) Meet<SyncCoreType::Mix>(form, workspace.data(), 0);
    };
    EXPECT_TRUE(Faults(RunKernel(2, kernel, KERNEL_TYPE_MIX_AIC_1_2), {"5 waited at ", "pto_test.cpp:", "1 returned"}));
  }
}

using Matrix = AnyTile<int32_t, 4, 8>;

void Load(Matrix tile, int32_t* memory, const pto::Shape<>& shape, const Stride<>& stride = {0, 0, 0, 8, 1}) {
  TLOAD(tile, AnyTensor<int32_t>(memory, shape, stride));
}

template <class TileData>
void MeetSoftly(TileData tile, int32_t* memory, int32_t used = 0) {
  Workspace workspace(memory);
  SYNCALL<SyncAllMode::Soft>(workspace, tile, used);
}

TEST(Pto, FaultsNameTheInstructionAndTheRule) {
  using Out = Row<int32_t, 8>;
  const std::pair<const char*, void (*)(int32_t*)> kCases[] = {
      {"TASSIGN: the address must be a multiple of 32, got 16", [](int32_t*) { At<Out>(16); }},
      {"must lie in the 196608 bytes of local memory", [](int32_t*) { At<Row<int32_t, 16>>(196608 - 32); }},
      {"must lie in the 524288 bytes of L1", [](int32_t*) { At<MatrixRow>(524288); }},
      {"TASSIGN: the address must be a multiple of 32, got 8", [](int32_t*) { At<MatrixRow>(8); }},
      {"GetValue: the element must lie in its buffer of 32 bytes", [](int32_t*) { At<Out>(0).GetValue(8); }},
      {"TLOAD: dst must have an address from TASSIGN", [](int32_t* m) { Load({1, 8}, m, {1, 1, 1, 1, 8}); }},
      {"valid rows must be from 1 to 4, got 5", [](int32_t* m) { Load(At<Matrix>(0, 5, 8), m, {1, 1, 1, 5, 8}); }},
      {"valid columns must be from 1 to 8, got 0", [](int32_t* m) { Load(At<Matrix>(0, 1, 0), m, {1, 1, 1, 1, 8}); }},
      {"region of [2, 8], got [1, 1, 1, 1, 8]", [](int32_t* m) { Load(At<Matrix>(0, 2, 8), m, {1, 1, 1, 1, 8}); }},
      {"region of [2, 8], got [1, 1, 1, 2, 7]", [](int32_t* m) { Load(At<Matrix>(0, 2, 8), m, {1, 1, 1, 2, 7}); }},
      {"and 1 along a row", [](int32_t* m) { Load(At<Matrix>(0, 1, 2), m, {1, 1, 1, 1, 2}, {0, 0, 0, 8, 2}); }},
      {"src must lie in its allocation", [](int32_t* m) { Load(At<Matrix>(0, 3, 8), m, {1, 1, 1, 3, 8}); }},
      {"TSTORE: dst must lie in its allocation", [](int32_t* m) { TSTORE(Workspace(m), At<Row<int32_t, 24>>(0)); }},
      {"TCI: tmp must hold 768 bytes, got 32",
       [](int32_t*) {
         auto out = At<Out>(0);
         auto spare = At<Out>(32);
         TCI<Out, Out, int32_t, 0>(out, 0, spare);
       }},
      {"SYNCALL: ubWorkspace must hold 64 bytes, got 32", [](int32_t* m) { MeetSoftly(At<Out>(0), m); }},
      {"SYNCALL: the workspace must lie in its allocation", [](int32_t* m) { MeetSoftly(At<Out>(0), m + 8); }},
      {"SYNCALL: usedCores must be from 0 to 2, got 3", [](int32_t* m) { MeetSoftly(At<Out>(0), m, 3); }},
      {"must be among the 1 of usedCores", [](int32_t* m) { MeetSoftly(At<Out>(0), m, 1); }},
  };
  for (const auto& test : kCases) {
    const Global<int32_t> memory(16);
    EXPECT_TRUE(Faults(RunKernel(2, [&] { test.second(memory.data()); }), {"block ", "pto_test.cpp:", test.first}));
  }
}

}  // namespace
}  // namespace foothill::testing
