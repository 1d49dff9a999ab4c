// What the machine can do when there is nothing to compute, or nothing to load. limits.py calls this.
#include <hwy/cache_control.h>
#include <hwy/highway.h>

#include <algorithm>
#include <array>
#include <atomic>
#include <chrono>
#include <cstdint>
#include <thread>
#include <utility>
#include <vector>

namespace {

namespace hn = hwy::HWY_NAMESPACE;
using Clock = std::chrono::steady_clock;
using Tag = hn::ScalableTag<float>;
constexpr int64_t kLanes = hn::MaxLanes(Tag());

std::atomic<float> sink;  // keeps results alive

/// The seconds that `threads` threads, already awake and warm, take to run `body(i)` for every i below `count`. Each
/// starts on its own part and then helps with the others, since the cores of a shared machine differ in speed.
template <class Body>
double Time(int threads, int64_t count, const Body& body) {
  constexpr std::chrono::milliseconds kWarmUp(4);
  struct alignas(64) Part {
    std::atomic<int64_t> next;
  };
  std::vector<Part> parts(threads);
  std::atomic<int> arrivals = 0;
  std::atomic<int> released = 0;
  const Clock::time_point warm = Clock::now() + kWarmUp;
  Clock::time_point start;
  std::chrono::duration<double> last_pass{};
  bool finished = false;
  const auto meet = [&](int pass) {
    if (++arrivals == threads * pass) {
      const Clock::time_point now = Clock::now();
      finished = pass > 2 && start > warm;
      last_pass = now - std::exchange(start, now);
      for (int i = 0; i < threads; ++i) parts[i].next = count * i / threads;
      released = pass;
    }
    while (released != pass) std::this_thread::yield();
    return !finished;
  };
  const auto work = [&](int thread) {
    auto result = hn::Zero(Tag());
    for (int pass = 1; meet(pass); ++pass) {
      for (int k = 0; k < threads; ++k) {
        const int part = (thread + k) % threads;
        for (int64_t i = 0; (i = parts[part].next++) < count * (part + 1) / threads;) result = hn::Xor(result, body(i));
      }
    }
    sink = hn::GetLane(result);
  };
  std::vector<std::jthread> others;
  for (int thread = 1; thread < threads; ++thread) others.emplace_back(work, thread);
  work(0);
  return last_pass.count();
}

constexpr int64_t kLine = 64 / sizeof(float);
constexpr int64_t kStep = 2 * kLine;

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

/// Bytes per second over one pass through `data`, which is aligned to 64. A task cuts its part into `reads` streams
/// that it reads and `writes` that it writes, side by side. The rate is 0 if they do not fit.
extern "C" double StreamingRate(float* data, int64_t bytes, int threads, int reads, int writes, bool non_temporal,
                                int64_t prefetch_bytes) {
  constexpr int64_t kSize = sizeof(float);
  const int64_t streams = reads + writes;
  const int64_t tasks = threads * std::max<int64_t>(1, bytes / threads / streams >> 18);
  // An odd number of steps, so that the streams do not compete for the same sets of a cache.
  const int64_t length = ((bytes / kSize / tasks / streams / kStep - 1) | 1) * kStep;
  if (length < 0) return 0;
  const double seconds = Time(threads, tasks, [=](int64_t task) {
    return (non_temporal ? Stream<true> : Stream<false>)(data + task * streams * length, length, reads, writes,
                                                         prefetch_bytes / kSize);
  });
  return static_cast<double>(tasks * streams * length * kSize) / seconds;
}

/// Operations per second in f32, a fused multiply-add being two.
extern "C" double FmaRate(int threads) {
  constexpr int64_t kChains = 12;  // more than latency times ports, and few enough for 16 registers
  constexpr int64_t kRounds = 1 << 14;
  const int64_t tasks = int64_t{64} * threads;
  const double seconds = Time(threads, tasks, [](int64_t task) {
    const auto factor = hn::Set(Tag(), 0.5F);
    const auto term = hn::Set(Tag(), static_cast<float>(task + 1));
    std::array<hn::Vec<Tag>, kChains> chains;
    for (int64_t k = 0; k < kChains; ++k) chains[k] = hn::Iota(Tag(), static_cast<float>(k));
    for (int64_t round = 0; round < kRounds; ++round) {
      for (auto& chain : chains) chain = hn::MulAdd(chain, factor, term);
    }
    auto sum = hn::Zero(Tag());
    for (const auto chain : chains) sum = hn::Add(sum, chain);
    return hn::SumOfLanes(Tag(), sum);
  });
  return static_cast<double>(2 * kLanes * kChains * kRounds * tasks) / seconds;
}
