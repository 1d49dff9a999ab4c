#include "runtime/check/unwritten.h"

#include <algorithm>
#include <vector>

namespace foothill::inline internal::check {

Unwritten::Ends::const_iterator Unwritten::From(uintptr_t address) const {
  const auto next = ends_.upper_bound(address);
  return next != ends_.begin() && std::prev(next)->second > address ? std::prev(next) : next;
}

void Unwritten::Add(Range range) {
  for (auto old = From(range.begin - 1); old != ends_.end() && old->first <= range.end; old = ends_.erase(old)) {
    range = {std::min(range.begin, old->first), std::max(range.end, old->second)};
  }
  ends_.emplace(range.begin, range.end);
}

void Unwritten::Remove(Range range) {
  for (auto old = From(range.begin); old != ends_.end() && old->first < range.end;) {
    const auto [begin, end] = *old;
    old = ends_.erase(old);
    if (begin < range.begin) ends_.emplace_hint(old, begin, range.begin);
    if (end > range.end) ends_.emplace_hint(old, range.end, end);
  }
}

void Unwritten::Remove(const Footprint& written) {
  constexpr int64_t kMostRuns = 16384;
  const auto first = From(written.begin());
  if (first == ends_.end() || first->first >= written.end()) return;
  if (written.Runs() > kMostRuns) return Remove(Range{written.begin(), written.end()});
  written.ForEachRun([this](uintptr_t begin, int64_t bytes) { Remove(Range{begin, begin + bytes}); });
}

void Unwritten::Copy(uintptr_t to, Range from) {
  std::vector<Range> holes;
  for (auto hole = From(from.begin); hole != ends_.end() && hole->first < from.end; ++hole) {
    holes.push_back({std::max(hole->first, from.begin) - from.begin, std::min(hole->second, from.end) - from.begin});
  }
  Remove(Range{to, to + (from.end - from.begin)});
  for (const Range& hole : holes) Add({to + hole.begin, to + hole.end});
}

std::optional<Unwritten::Range> Unwritten::FirstIn(const Footprint& bytes) const {
  for (auto hole = From(bytes.begin()); hole != ends_.end() && hole->first < bytes.end(); ++hole) {
    const Range range{std::max(hole->first, bytes.begin()), std::min(hole->second, bytes.end())};
    if (bytes.Intersects({range.begin, static_cast<int64_t>(range.end - range.begin)})) return range;
  }
  return std::nullopt;
}

}  // namespace foothill::inline internal::check
