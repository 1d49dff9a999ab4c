#include "runtime/check/ordering.h"

#include <algorithm>
#include <bit>

namespace foothill::inline internal::check {
namespace {

int WidthOf(const Footprint& bytes) { return std::bit_width(static_cast<uint64_t>(bytes.span())); }

uint64_t TickOf(const VectorClock& clock, int stream) {
  const auto entry = clock.find(stream);
  return entry != clock.end() ? entry->second : 0;
}

/// Calls `visit(width)` for each width that occurs.
template <class Accesses, class Visit>
void ForEachWidth(const Accesses& accesses, const Visit& visit) {
  for (auto first = accesses.begin(); first != accesses.end();) {
    const int width = first->first.first;
    visit(width);
    first = accesses.lower_bound({width + 1, 0});
  }
}

}  // namespace

void Ordering::Add(int stream, const std::shared_ptr<const Work>& work) {
  Timeline& timeline = timelines_[stream];
  timeline.last_change = ++ticks_;
  for (const Access& access : work->accesses) {
    const Accesses::key_type key{WidthOf(access.bytes), access.bytes.begin()};
    const Pending pending{stream, ticks_, work, &access};
    // Whatever is unordered with the same access made earlier is unordered with this one too.
    const auto [first, last] = timeline.accesses.equal_range(key);
    const auto same = std::find_if(first, last, [&](const auto& entry) {
      return entry.second.access->role == access.role && entry.second.access->bytes == access.bytes;
    });
    if (same != last) {
      same->second = pending;
    } else {
      timeline.accesses.emplace(key, pending);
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
    const Accesses& accesses = entry.second.accesses;
    ForEachWidth(accesses, [&](int width) {
      const uintptr_t earliest = bytes.begin() - std::min(bytes.begin(), uintptr_t{1} << width);
      const auto last = accesses.lower_bound({width, bytes.end()});
      for (auto near = accesses.lower_bound({width, earliest}); near != last; ++near) {
        const Pending& pending = near->second;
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
      std::erase_if(timeline->second.accesses, [done = tick](const auto& entry) { return entry.second.tick <= done; });
    }
  }
}

void Ordering::Forget(uintptr_t begin, uintptr_t end) {
  for (auto& entry : timelines_) {
    Accesses& accesses = entry.second.accesses;
    ForEachWidth(accesses, [&](int width) {
      accesses.erase(accesses.lower_bound({width, begin}), accesses.lower_bound({width, end}));
    });
  }
}

}  // namespace foothill::inline internal::check
