// Happens-before among streams and the host.
#pragma once

#include <absl/functional/function_ref.h>

#include <cstdint>
#include <list>
#include <map>
#include <memory>
#include <optional>
#include <tuple>

#include "runtime/work.h"

namespace foothill::inline internal::check {

/// For each stream, the tick up to which its work is known to be done.
using VectorClock = std::map<int, uint64_t>;

/// An access that the host has not yet synchronised with.
struct Pending {
  int stream;
  uint64_t tick;
  std::shared_ptr<const Work> work;
  const Access* access;
};

/// The host is one timeline: what one thread has waited for, all have, since their own synchronisation cannot be seen.
/// So whatever the host has seen done precedes all later work, and is forgotten.
class Ordering {
 public:
  static constexpr int kHost = -1;

  /// Records the accesses of `work` as the stream's latest.
  void Add(int stream, const std::shared_ptr<const Work>& work);

  /// The latest pending access that `relevant` picks, shares a byte with `bytes`, and does not precede what `stream`
  /// does next.
  std::optional<Pending> FindUnordered(int stream, const Footprint& bytes,
                                       absl::FunctionRef<bool(const Access&)> relevant) const;

  /// Stands for the stream's work so far, and all that this waits for.
  VectorClock Now(int stream) const;

  /// Orders what `stream` does from now on after `clock`.
  void Follow(int stream, const VectorClock& clock);

  /// Drops the accesses that start in memory which no longer exists.
  void Forget(uintptr_t begin, uintptr_t end);

 private:
  using History = std::list<Pending>;  // oldest first

  /// By the bit width of their span and then their start, so that a search visits only those near enough to matter.
  /// The span itself comes last.
  using Index = std::multimap<std::tuple<int, uintptr_t, int64_t>, History::iterator>;

  struct Timeline {
    Index::iterator Erase(Index::iterator entry);
    void EraseUpTo(uint64_t tick);

    History history;
    Index index;
    VectorClock follows;
    uint64_t last_change = 0;
  };

  uint64_t ticks_ = 0;
  std::map<int, Timeline> timelines_;
};

}  // namespace foothill::inline internal::check
