// Local and global memory, queues and copies.
#include <cmath>
#include <numeric>

#include "tests/ascendc/harness.h"

namespace foothill::testing {
namespace {

using namespace AscendC;

template <class T>
std::vector<T> Counting(size_t size) {
  std::vector<T> values(size);
  std::iota(values.begin(), values.end(), T(1));
  return values;
}

std::vector<int32_t> Contents(const LocalTensor<int32_t>& tensor, uint32_t count) {
  std::vector<int32_t> values(count);
  for (uint32_t i = 0; i < count; ++i) values[i] = tensor.GetValue(i);
  return values;
}

/// What most of the faulty kernels below start with.
struct Bench {
  Bench() { pipe.InitBuffer(queue, 2, 64); }

  TPipe pipe;
  TQue<QuePosition::VECIN, 1> queue;
  LocalTensor<int32_t> local = Local<int32_t>(pipe, 16);
};

TEST(KernelMemory, DoubleBufferedCopyMovesEveryBlocksShare) {
  const Global<int32_t> from(Counting<int32_t>(size_t{5} * 4 * 16));
  const Global<int32_t> to(size_t{5} * 4 * 16);
  EXPECT_TRUE(IsClean(RunKernel(5, [&] {
    TPipe pipe;
    TQueBind<TPosition::VECIN, TPosition::VECOUT, 2> queue;
    pipe.InitBuffer(queue, 2, 64);
    const auto in = from.tensor()[GetBlockIdx() * 64];
    const auto out = to.tensor()[GetBlockIdx() * 64];
    for (int tile = 0; tile <= 4; ++tile) {
      if (tile < 4) {
        const auto next = queue.AllocTensor<int32_t>();
        DataCopy(next, in[tile * 16], 16);
        queue.EnQue(next);
      }
      if (tile == 0) continue;
      const auto ready = queue.DeQue<int32_t>();
      DataCopy(out[(tile - 1) * 16], ready, 16);
      queue.FreeTensor(ready);
    }
  })));
  EXPECT_EQ(to.values(), from.values());
}

TEST(KernelMemory, FreshMemoryIsPoisonedForEveryBlock) {
  EXPECT_TRUE(IsClean(RunKernel(6, [] {
    TPipe pipe;
    const auto floats = Local<float>(pipe, 8);
    EXPECT_TRUE(std::isnan(floats.GetValue(7)));
    floats.SetValue(7, 1);
    LocalTensor<half> rest;
    PopStackBuffer<half, TPosition::LCM>(rest);
    EXPECT_EQ(rest.GetSize(), (196608 - 32) / 2);
    EXPECT_TRUE(std::isnan(static_cast<float>(rest.GetValue(rest.GetSize() - 1))));
    rest.SetValue(rest.GetSize() - 1, 1);
    EXPECT_EQ(floats(7), 1);
  })));
}

TEST(KernelMemory, FaultNamesKernelBlockAndLineAndLeavesTheStreamUsable) {
  int line = 0;
  const Outcome outcome = RunKernel(8, [&] {
    Bench bench;
    if (GetBlockIdx() != 5) return;
    line = __LINE__ + 1;
    bench.queue.DeQue<float>();
  });
  const std::string place = "memory_test.cpp:" + std::to_string(line) + ": DeQue: ";
  EXPECT_EQ(outcome.status, ACL_ERROR_RT_VECTOR_CORE_EXCEPTION);
  EXPECT_TRUE(Faults(outcome, {"kernel probe: block 5, ", place, "is empty"}));
  EXPECT_TRUE(Mentions(outcome.printed, {"foothill: error: kernel probe: block 5, ", place}));
  EXPECT_TRUE(IsClean(RunKernel(8, [] { Bench(); })));
}

TEST(KernelMemory, EachRuleFaults) {
  const Global<int32_t> memory(16);
  using Tensor = GlobalTensor<int32_t>;
  struct Case {
    const char* message;
    void (*kernel)(Bench&, const Tensor&);
  };
  // clang-format off
  const Case cases[] = {
      {"192 of its 196608 bytes are taken", [](Bench& b, const Tensor&) { Local<uint8_t>(b.pipe, 196608 - 191); }},
      {"at most 64 buffers", [](Bench& b, const Tensor&) { for (int i = 0; i < 62; ++i) Local<float>(b.pipe, 8); }},
      {"at most 8 buffers, got 9", [](Bench& b, const Tensor&) { TQue<TPosition::VECIN, 1> q; b.pipe.InitBuffer(q, 7, 32); }},
      {"one TPipe at a time", [](Bench&, const Tensor&) { const TPipe second; }},
      {"must have had InitBuffer", [](Bench&, const Tensor&) { TQue<TPosition::VECIN, 1>().AllocTensor<float>(); }},
      {"all 2 await FreeTensor", [](Bench& b, const Tensor&) { for (int i = 0; i < 3; ++i) b.queue.AllocTensor<float>(); }},
      {"must come from this queue", [](Bench& b, const Tensor&) { b.queue.EnQue(b.local); }},
      {"call DeQue first", [](Bench& b, const Tensor&) { auto t = b.queue.AllocTensor<float>(); b.queue.EnQue(t); b.queue.FreeTensor(t); }},
      {"GetValue: the element must not be used after FreeTensor, at", [](Bench& b, const Tensor&) {
         auto t = b.queue.AllocTensor<float>();
         b.queue.FreeTensor(t);
         for (int i = 0; i < 2; ++i) b.queue.AllocTensor<float>();  // the buffer has a new owner
         t[8].GetValue(0);
       }},
      {"FreeTensor: the tensor must not be used after", [](Bench& b, const Tensor&) {
         auto t = b.queue.AllocTensor<float>();
         for (int i = 0; i < 2; ++i) b.queue.FreeTensor(t);
       }},
      {"after its TPipe was reset", [](Bench& b, const Tensor&) { b.pipe.Reset(); b.local.GetValue(0); }},
      {"dst must have memory", [](Bench&, const Tensor& g) { DataCopy(LocalTensor<int32_t>(), g, 8); }},
      {"dst must start on a multiple of 32 bytes, got byte 4", [](Bench& b, const Tensor& g) { DataCopy(b.local[1], g, 8); }},
      {"src must lie in its buffer of 64 bytes, got 64 bytes at 32", [](Bench& b, const Tensor& g) { DataCopy(g, b.local[8], 16); }},
      {"must lie in its buffer", [](Bench& b, const Tensor&) { b.local.SetValue(16, 0); }},
      {"must lie in its buffer", [](Bench& b, const Tensor&) { b.local.GetValue(-1); }},
      {"must lie in the 196608 bytes", [](Bench&, const Tensor&) { LocalTensor<float>(TPosition::VECCALC, 196576, 9); }},
      {"src must lie in its allocation of 64 bytes, got 64 bytes at 32", [](Bench& b, const Tensor& g) { DataCopy(b.local, g[8], 16); }},
      {"got 4 bytes at 64", [](Bench&, const Tensor& g) { g.SetValue(16, 0); }},
      {"got 4 bytes at -4", [](Bench&, const Tensor& g) { g.GetValue(-1); }},
      {"must lie in its allocation", [](Bench& b, const Tensor& g) { DataCopyPad(g[15], b.local, {1, 8, 0, 0, 0}); }},
      {"must be in device memory", [](Bench&, const Tensor&) { Tensor().GetValue(0); }},
      {"must be in device memory", [](Bench&, const Tensor& g) { Tensor far; far.SetGlobalBuffer(g.GetPhyAddr(1UL << 44)); far.GetValue(0); }},
      {"blockCount must be from 0 to 4095", [](Bench& b, const Tensor& g) { DataCopy(b.local, g, {4096, 1, 0, 0}); }},
      {"whole number of 4-byte elements", [](Bench& b, const Tensor& g) { DataCopyPad(g, b.local, {1, 6, 0, 0, 0}); }},
      {"leftPadding must be from 0 to 8", [](Bench& b, const Tensor& g) { DataCopyPad(b.local, g, {1, 4, 0, 0, 0}, {true, 9, 0, 0}); }},
      {"must be set first", [](Bench&, const Tensor&) { SetFlag<HardEvent::V_S>(1); WaitFlag<HardEvent::S_V>(1); }},
      {"the type must be", [](Bench&, const Tensor&) { SetAtomicAdd<int64_t>(); }},
  };
  // clang-format on
  for (const Case& faulty : cases) {
    const Outcome outcome = RunKernel(1, [&] {
      Bench bench;
      faulty.kernel(bench, memory.tensor());
    });
    EXPECT_TRUE(Faults(outcome, {"kernel probe: block 0, ", "memory_test.cpp:", faulty.message}));
  }
  EXPECT_EQ(memory.values(), std::vector<int32_t>(16));
}

TEST(KernelMemory, OverrunOfAQueuesTensorIsNamed) {
  const Global<int32_t> memory(32);
  using Tensor = LocalTensor<int32_t>;
  const std::function<void(const Tensor&, const Tensor&)> overruns[] = {
      [&](const Tensor& dst, const Tensor&) { DataCopy(dst, memory.tensor(), 24); },
      [&](const Tensor& dst, const Tensor&) { DataCopyPad(dst, memory.tensor(), {1, 64, 0, 0, 0}, {true, 1, 0, 0}); },
      [](const Tensor& dst, const Tensor& src) { DataCopy(dst, src, {2, 1, 0, 1}); },
      [](const Tensor& dst, const Tensor&) { Duplicate(dst, 1, 17); },
      [](const Tensor& dst, const Tensor& src) { Add(dst, src, src, 17); },
      [](const Tensor& dst, const Tensor& src) { Adds(dst, src, 1, 16, 1, {2, 1, 8, 8}); },
      [](const Tensor& dst, const Tensor&) { dst(16) = 1; },
  };
  for (const auto& overrun : overruns) {
    const Outcome outcome = RunKernel(1, [&] {
      Bench bench;
      overrun(bench.queue.AllocTensor<int32_t>(), Local<int32_t>(bench.pipe, 64));
    });
    EXPECT_TRUE(Faults(outcome, {"memory_test.cpp:", "must lie in its buffer of 64 bytes"}));
  }
}

TEST(KernelMemory, HabitsOfShippedKernelsOnlyWarnAndOnce) {
  const Global<int32_t> memory(12);
  const auto warns = [&](const char* message, const std::function<void(Bench&)>& kernel) {
    const auto body = [&] {
      Bench bench;
      kernel(bench);
    };
    EXPECT_TRUE(Warns(RunKernel(2, body), {"foothill: warning: kernel probe: block ", "memory_test.cpp:", message}));
    EXPECT_TRUE(IsClean(RunKernel(2, body))) << message;
  };
  warns("never freed", [](Bench& b) { b.queue.AllocTensor<float>(); });
  warns("belongs in a TBuf", [](Bench& b) { b.queue.FreeTensor(b.queue.AllocTensor<float>()); });
  warns("never waited for", [](Bench&) { SetFlag<HardEvent::MTE2_V>(EVENT_ID0); });
  warns("into the padding", [&](Bench& b) { DataCopy(b.local, memory.tensor(), 16); });
  warns("4 bytes shared with block 0", [&](Bench&) { memory.tensor().SetValue(3, 0); });
  warns("given to SetGlobalBuffer", [&](Bench&) {
    GlobalTensor<int32_t> tensor;
    tensor.SetGlobalBuffer(memory.data(), 4);
    tensor.GetValue(4);
  });
}

TEST(KernelMemory, QueueDepthIsApartFromItsBuffers) {
  const Outcome outcome = RunKernel(1, [] {
    Bench bench;
    const auto first = bench.queue.AllocTensor<float>();
    const auto second = bench.queue.AllocTensor<float>();
    EXPECT_FALSE(bench.queue.HasIdleBuffer());
    EXPECT_TRUE(bench.queue.EnQue(first));
    EXPECT_FALSE(bench.queue.VacantInQue());
    EXPECT_FALSE(bench.queue.EnQue(second));
    EXPECT_EQ(bench.queue.DeQue<float>().GetPhyAddr(), first.GetPhyAddr());
    EXPECT_FALSE(bench.queue.HasTensorInQue());
  });
  EXPECT_TRUE(Warns(outcome, {"the queue is full"}));
}

TEST(KernelMemory, DataCopyRoundsItsLengthDown) {
  const Global<int32_t> from(Counting<int32_t>(16));
  const Outcome outcome = RunKernel(1, [&] {
    Bench bench;
    DataCopy(bench.local, from.tensor()[1], 11);
    EXPECT_EQ(Contents(bench.local, 10), (std::vector{2, 3, 4, 5, 6, 7, 8, 9, -1, -1}));
  });
  EXPECT_TRUE(Warns(outcome, {"rounded down", "32 of 44 bytes"}));
}

TEST(KernelMemory, DataCopyOfInt4KeepsHalfABlock) {
  const Global<int32_t> from(Counting<int32_t>(16));
  const Outcome outcome = RunKernel(1, [&] {
    Bench bench;
    GlobalTensor<int4b_t> nibbles;
    nibbles.SetGlobalBuffer(reinterpret_cast<int4b_t*>(from.data()));
    for (const auto& [count, words] : {std::pair{30, 0}, {32, 8}, {64, 8}, {94, 8}, {96, 16}}) {
      Duplicate(bench.local, 0, 16);
      DataCopy(bench.local.ReinterpretCast<int4b_t>(), nibbles, count);
      std::vector<int32_t> expected = Counting<int32_t>(words);
      expected.resize(16);
      EXPECT_EQ(Contents(bench.local, 16), expected) << count;
    }
  });
  EXPECT_TRUE(Warns(outcome, {"rounded up", "32 bytes are copied for 16"}));
}

TEST(KernelMemory, GapsAndPaddingFollowTheirUnits) {
  const Global<int32_t> from(Counting<int32_t>(32));
  const Global<int32_t> to(8);
  EXPECT_TRUE(IsClean(RunKernel(1, [&] {
    TPipe pipe;
    const auto gapped = Local<int32_t>(pipe, 24);
    DataCopy(gapped, from.tensor(), {2, 1, 2, 1});
    EXPECT_EQ(Contents(gapped[7], 2), (std::vector{8, -1}));
    EXPECT_EQ(Contents(gapped[15], 2), (std::vector{-1, 25}));

    const auto rows = Local<int32_t>(pipe, 16);
    DataCopyPad(rows, from.tensor(), {2, 12, 4, 0, 0}, {});
    EXPECT_EQ(Contents(rows, 16), (std::vector{1, 2, 3, 1, 1, 1, 1, 1, 5, 6, 7, 5, 5, 5, 5, 5}));
    DataCopyPad(to.tensor(), rows, {2, 8, 0, 12, 0});
    DataCopyPad(rows, from.tensor(), {1, 12, 0, 0, 0}, {true, 2, 1, 9});
    EXPECT_EQ(Contents(rows, 9), (std::vector{9, 9, 1, 2, 3, 9, 9, 9, 5}));
    DataCopy(gapped, rows[8], 8);
    EXPECT_EQ(gapped.GetValue(2), 7);
  })));
  EXPECT_EQ(to.values(), (std::vector{1, 2, 0, 0, 0, 5, 6, 0}));
}

TEST(KernelMemory, AtomicModesCombineEveryBlock) {
  const Global<half> sums(16);
  const Global<int32_t> most(8);
  EXPECT_TRUE(IsClean(RunKernel(50, [&] {
    TPipe pipe;
    const auto halves = Local<half>(pipe, 16);
    const auto ints = Local<int32_t>(pipe, 8);
    for (uint32_t i = 0; i < 16; ++i) halves.SetValue(i, i);
    for (uint32_t i = 0; i < 8; ++i) ints.SetValue(i, GetBlockIdx() * i);
    SetAtomicAdd<half>();
    DataCopy(sums.tensor(), halves, 16);
    SetAtomicMax<int32_t>();
    DataCopy(most.tensor(), ints, 8);
    SetAtomicNone();
  })));
  for (int i = 0; i < 16; ++i) EXPECT_EQ(sums.values()[i], 50.0F * i);
  for (int i = 0; i < 8; ++i) EXPECT_EQ(most.values()[i], 49 * i);
}

}  // namespace
}  // namespace foothill::testing
