#include "runtime/settings.h"

#include <absl/strings/ascii.h>
#include <absl/strings/match.h>
#include <absl/strings/numbers.h>
#include <absl/strings/str_join.h>
#include <absl/strings/strip.h>

#include <algorithm>
#include <array>
#include <atomic>
#include <cstdlib>
#include <forward_list>
#include <mutex>
#include <string>

#include "runtime/error.h"
#include "runtime/global_lock.h"

namespace foothill::inline internal {
namespace {

constexpr int64_t kMiB = 1 << 20;

// The first is the default.
constexpr std::array kSocs{
    Soc{"Ascend910B3", 20, 40, 192 * kMiB},
    Soc{"Ascend910B1", 24, 48, 192 * kMiB},
    Soc{"Ascend910B2", 24, 48, 192 * kMiB},
    Soc{"Ascend910B4", 20, 40, 96 * kMiB},
};

struct SimdChoice {
  const char* name;
  SimdLevel level;
};

constexpr std::array kSimdChoices{
    SimdChoice{"avx512", SimdLevel::kAvx512},
    SimdChoice{"avx2", SimdLevel::kAvx2},
    SimdChoice{"baseline", SimdLevel::kBaseline},
};

/// One environment variable. An empty one counts as unset.
class Variable {
 public:
  explicit Variable(const char* name) : name_(name) {
    if (const char* text = std::getenv(name)) text_ = std::string(absl::StripAsciiWhitespace(text));
  }

  int Count(int fallback, int most) const {
    int count = fallback;
    if (!text_.empty() && (!absl::SimpleAtoi(text_, &count) || count < 1 || count > most)) {
      Refuse(absl::StrCat("a whole number from 1 to ", most));
    }
    return count;
  }

  uint64_t Bytes(uint64_t fallback) const {
    if (text_.empty()) return fallback;
    const std::string upper = absl::AsciiStrToUpper(text_);
    absl::string_view digits = upper;
    if (!absl::ConsumeSuffix(&digits, "IB")) absl::ConsumeSuffix(&digits, "B");
    const size_t unit = digits.empty() ? std::string::npos : std::string_view("KMGT").find(digits.back());
    const size_t shift = unit == std::string::npos ? 0 : 10 * (unit + 1);
    if (shift != 0) digits.remove_suffix(1);
    uint64_t count = 0;
    if (!absl::SimpleAtoi(digits, &count) || count == 0 || count > uint64_t{1} << (50 - shift)) {
      Refuse("a whole number of bytes up to 1024T, such as 1048576, 512M or 8G");
    }
    return count << shift;
  }

  /// The choice of this name, or the first.
  template <class Choice, size_t N>
  Choice OneOf(const std::array<Choice, N>& choices) const {
    for (const Choice& choice : choices) {
      if (text_.empty() || absl::EqualsIgnoreCase(text_, choice.name)) return choice;
    }
    Refuse("one of " + absl::StrJoin(choices, ", ", [](std::string* out, const Choice& c) { *out += c.name; }));
  }

 private:
  [[noreturn]] void Refuse(const std::string& rule) const {
    Fail(ACL_ERROR_INVALID_PARAM, name_, " must be ", rule, ", got \"", text_, "\"");
  }

  const char* name_;
  std::string text_;
};

Settings ReadSettings() {
  const int devices = Variable("FOOTHILL_DEVICES").Count(1, kMaxDevices);
  return {
      .soc = Variable("FOOTHILL_SOC").OneOf(kSocs),
      .devices = devices,
      .device_memory = Variable("FOOTHILL_DEVICE_MEMORY").Bytes(HostAvailableMemory() / 2 / devices / kMiB * kMiB),
      .threads = Variable("FOOTHILL_NUM_THREADS").Count(std::min(HostCpuCount(), kMaxThreads), kMaxThreads),
      .simd = std::min(Variable("FOOTHILL_SIMD").OneOf(kSimdChoices).level, HostSimdLevel()),
      .host_cache_bytes = HostCacheBytes(),
  };
}

// Earlier versions stay alive, since readers take no lock.
struct History {
  GlobalLock lock;
  std::forward_list<Settings> versions;
};

constinit std::atomic<const Settings*> current = nullptr;

}  // namespace

const Settings& CurrentSettings() {
  if (const Settings* settings = current.load(std::memory_order_acquire)) [[likely]] {
    return *settings;
  }
  ReloadSettings();
  return *current.load(std::memory_order_acquire);
}

void ReloadSettings() {
  const Settings settings = ReadSettings();
  auto& history = Immortal<History>();
  const std::lock_guard lock(history.lock);
  current.store(&history.versions.emplace_front(settings), std::memory_order_release);
}

}  // namespace foothill::inline internal
