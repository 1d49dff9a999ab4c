// FOOTHILL_CHECK, FOOTHILL_TRACE and FOOTHILL_LOG. They are read when the library is loaded, so that no allocation or
// handle goes unseen, and they report when the process exits.
#pragma once

#include <array>
#include <cstdint>
#include <string>

namespace foothill::inline internal {

enum class Kind : uint8_t {
  kOutOfBounds,
  kUseAfterFree,
  kHostPointer,
  kWrongDevice,
  kNoContext,
  kStreamRace,
  kPinnedModified,
  kUninitialized,
  kOverlap,
  kStaleHandle,
  kSyncInCapture,
  kLeak,
  kFirstNan,
  kWorkspace,  // not a finding: every operator asks for a workspace and overwrites it
};

inline constexpr std::array kKindNames{
    "out-of-bounds",   "use-after-free", "host-pointer", "wrong-device", "no-context",      "stream-race",
    "pinned-modified", "uninitialized",  "overlap",      "stale-handle", "sync-in-capture", "leak",
    "first-nan",       "workspace",
};

constexpr uint32_t BitOf(Kind kind) { return uint32_t{1} << static_cast<int>(kind); }

struct Diagnostics {
  bool observed;  // any of the following
  bool check;
  bool trace;
  bool summary;
  uint32_t kinds;  // that the checker looks for
};

extern constinit Diagnostics diagnostics;

/// Whether all work must carry a description and go through its stream's queue.
inline bool IsObserved() { return diagnostics.observed; }

inline bool IsChecking() { return diagnostics.check; }
inline bool IsChecking(Kind kind) { return (diagnostics.kinds & BitOf(kind)) != 0; }

/// Throws if a variable was invalid, or the trace cannot be written.
void CheckDiagnostics();

}  // namespace foothill::inline internal
