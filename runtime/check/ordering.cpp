#include "runtime/check/ordering.h"

#include <algorithm>
#include <bit>
#include <utility>

namespace foothill::inline internal::check {
namespace {

std::tuple<int, uintptr_t, int64_t> KeyOf(const Footprint& bytes) {
  return {std::bit_width(static_cast<uint64_t>(bytes.span())), bytes.begin(), bytes.span()};
}

uint64_t TickOf(const VectorClock& clock, int stream) {
  const auto entry = clock.find(stream);
  return entry != clock.end() ? entry->second : 0;
}

/// Calls `visit(width)` for each width that occurs.
template <class Index, class Visit>
void ForEachWidth(const Index& index, const Visit& visit) {
  for (auto first = index.begin(); first != index.end();) {
    const int width = std::get<0>(first->first);
    visit(width);
    first = index.lower_bound({width + 1, 0, 0});
  }
}

}  // namespace

Ordering::Index::iterator Ordering::Timeline::Erase(Index::iterator entry) {
  history.erase(entry->second);
  return index.erase(entry);
}

void Ordering::Timeline::EraseUpTo(uint64_t tick) {
  while (!history.empty() && history.front().tick <= tick) {
    auto entry = index.lower_bound(KeyOf(history.front().access->bytes));
    while (entry->second != history.begin()) ++entry;
    Erase(entry);
  }
}

void Ordering::Add(int stream, const std::shared_ptr<const Work>& work) {
  Timeline& timeline = timelines_[stream];
  timeline.last_change = ++ticks_;
  for (const Access& access : work->accesses) {
    // Whatever is unordered with the same access made earlier is unordered with this one too.
    const auto [first, last] = timeline.index.equal_range(KeyOf(access.bytes));
    const auto same = std::find_if(first, last, [&](const auto& entry) {
      return entry.second->access->role == access.role && entry.second->access->bytes == access.bytes;
    });
    const auto pending = timeline.history.insert(timeline.history.end(), {stream, ticks_, work, &access});
    if (same != last) {
      timeline.history.erase(std::exchange(same->second, pending));
    } else {
      timeline.index.emplace(KeyOf(access.bytes), pending);
    }
  }
}

std::optional<Pending> Ordering::FindUnordered(int stream, const Footprint& bytes,
                                               absl::FunctionRef<bool(const Access&)> relevant) const {
  const auto own = timelines_.find(stream);
  const Pending* latest = nullptr;
  for (const auto& entry : timelines_) {
    const uint64_t ordered = own != timelines_.end() ? TickOf(own->second.follows, entry.first) : 0;
    if (entry.first == stream || entry.second.last_change <= ordered) continue;
    const Index& index = entry.second.index;
    ForEachWidth(index, [&](int width) {
      const uintptr_t earliest = bytes.begin() - std::min(bytes.begin(), uintptr_t{1} << width);
      const auto last = index.lower_bound({width, bytes.end(), 0});
      for (auto near = index.lower_bound({width, earliest, 0}); near != last; ++near) {
        const Pending& pending = *near->second;
        if (pending.tick <= ordered || (latest != nullptr && pending.tick <= latest->tick)) continue;
        if (relevant(*pending.access) && pending.access->bytes.Intersects(bytes)) latest = &pending;
      }
    });
  }
  return latest != nullptr ? std::optional(*latest) : std::nullopt;
}

VectorClock Ordering::Now(int stream) const {
  const auto timeline = timelines_.find(stream);
  if (timeline == timelines_.end()) return {};
  VectorClock clock = timeline->second.follows;
  clock[stream] = ticks_;
  return clock;
}

void Ordering::Follow(int stream, const VectorClock& clock) {
  for (const auto& [other, tick] : clock) {
    const auto timeline = timelines_.find(other);
    if (timeline == timelines_.end() || other == stream) continue;
    if (stream != kHost) {
      Timeline& follower = timelines_[stream];
      follower.last_change = ++ticks_;
      follower.follows[other] = std::max(follower.follows[other], tick);
    } else if (timeline->second.last_change <= tick) {
      timelines_.erase(timeline);
    } else {
      timeline->second.EraseUpTo(tick);
    }
  }
}

void Ordering::Forget(uintptr_t begin, uintptr_t end) {
  for (auto& entry : timelines_) {
    Timeline& timeline = entry.second;
    ForEachWidth(timeline.index, [&](int width) {
      const auto last = timeline.index.lower_bound({width, end, 0});
      for (auto access = timeline.index.lower_bound({width, begin, 0}); access != last;)
        access = timeline.Erase(access);
    });
  }
}

}  // namespace foothill::inline internal::check
