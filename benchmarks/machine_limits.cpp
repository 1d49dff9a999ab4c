// What the machine can do when there is nothing to compute, or nothing to load. limits.py calls this.
#include <hwy/cache_control.h>
#include <hwy/highway.h>

#include <array>
#include <atomic>
#include <chrono>
#include <cstdint>
#include <thread>
#include <vector>

namespace {

namespace hn = hwy::HWY_NAMESPACE;
using Clock = std::chrono::steady_clock;
using Tag = hn::ScalableTag<float>;
constexpr int64_t kLanes = hn::MaxLanes(Tag());

std::atomic<float> sink;  // keeps results alive

/// The seconds that `threads` threads, already awake, take to run `body(thread)`.
template <class Body>
double Time(int threads, const Body& body) {
  std::atomic<int> ready = 1;
  std::atomic<int> done = 0;
  std::atomic<bool> started = false;
  const auto work = [&](int thread) {
    sink = hn::GetLane(body(thread));
    ++done;
  };
  std::vector<std::jthread> others;
  for (int thread = 1; thread < threads; ++thread) {
    others.emplace_back([&, thread] {
      ++ready;
      while (!started) std::this_thread::yield();
      work(thread);
    });
  }
  while (ready != threads) std::this_thread::yield();
  const Clock::time_point start = Clock::now();
  started = true;
  work(0);
  while (done != threads) std::this_thread::yield();
  return std::chrono::duration<double>(Clock::now() - start).count();
}

constexpr int64_t kLine = 64 / sizeof(float);
constexpr int64_t kStep = 4 * kLine;

template <bool NonTemporal>
hn::Vec<Tag> Stream(float* data, int64_t length, int reads, int writes, int64_t ahead) {
  // The values keep changing, so that no hardware shortcut for lines of zeros can flatter the rate.
  const auto change = hn::Iota(Tag(), 0.3F);
  auto bits = change;
  for (int64_t first = 0; first < length; first += kStep) {
    bits = hn::Add(bits, change);
    float* at = data + first;
    for (int stream = 0; stream < reads; ++stream, at += length) {
      for (int64_t i = 0; ahead != 0 && i < kStep; i += kLine) hwy::Prefetch(at + ahead + i);
      for (int64_t i = 0; i < kStep; i += kLanes) bits = hn::Xor(bits, hn::Load(Tag(), at + i));
    }
    for (int stream = 0; stream < writes; ++stream, at += length) {
      for (int64_t i = 0; i < kStep; i += kLanes) {
        NonTemporal ? hn::Stream(bits, Tag(), at + i) : hn::Store(bits, Tag(), at + i);
      }
    }
  }
  hwy::FlushStream();
  return bits;
}

}  // namespace

/// Bytes per second over one pass through `data`, which is aligned to 64. Each thread cuts its part into `reads`
/// streams that it reads and `writes` that it writes, side by side.
extern "C" double StreamingRate(float* data, int64_t bytes, int threads, int reads, int writes, bool non_temporal,
                                int64_t prefetch_bytes) {
  constexpr int64_t kSize = sizeof(float);
  const int64_t streams = reads + writes;
  const int64_t length = bytes / kSize / threads / streams / kStep * kStep;
  const double seconds = Time(threads, [=](int thread) {
    return (non_temporal ? Stream<true> : Stream<false>)(data + thread * streams * length, length, reads, writes,
                                                         prefetch_bytes / kSize);
  });
  return static_cast<double>(threads * streams * length * kSize) / seconds;
}

/// Operations per second in f32, a fused multiply-add being two.
extern "C" double FmaRate(int threads) {
  constexpr int64_t kChains = 12;  // more than latency times ports, and few enough for 16 registers
  constexpr int64_t kRounds = 1 << 20;
  const double seconds = Time(threads, [](int thread) {
    const auto factor = hn::Set(Tag(), 0.5F);
    const auto term = hn::Set(Tag(), static_cast<float>(thread + 1));
    std::array<hn::Vec<Tag>, kChains> chains;
    for (int64_t k = 0; k < kChains; ++k) chains[k] = hn::Iota(Tag(), static_cast<float>(k));
    for (int64_t round = 0; round < kRounds; ++round) {
      for (auto& chain : chains) chain = hn::MulAdd(chain, factor, term);
    }
    auto sum = hn::Zero(Tag());
    for (const auto chain : chains) sum = hn::Add(sum, chain);
    return hn::SumOfLanes(Tag(), sum);
  });
  return static_cast<double>(2 * kLanes * kChains * kRounds * threads) / seconds;
}
