#include "runtime/check/call_stack.h"

#include <absl/strings/match.h>
#include <absl/strings/str_cat.h>
#include <backtrace.h>
#include <dlfcn.h>
#include <boost/core/demangle.hpp>

#include <algorithm>
#include <array>
#include <filesystem>
#include <map>
#include <vector>

#include "runtime/diagnostics.h"
#include "runtime/locked.h"

namespace foothill::inline internal::check {
namespace {

constexpr size_t kMostFrames = 32;
constexpr size_t kMostLines = 16;

void IgnoreError(void* /*data*/, const char* /*message*/, int /*number*/) {}

struct Tables {
  backtrace_state* state = backtrace_create_state(nullptr, /*threaded=*/1, IgnoreError, nullptr);
};

/// Locked while symbols are read, which takes a lock of the dynamic loader's that a forked child would never get back.
struct SymbolReader {
  void AfterFork() {}
};

struct Depot {
  std::map<std::vector<uintptr_t>, size_t> numbers;
  std::vector<const std::vector<uintptr_t>*> stacks{nullptr};  // by number

  void AfterFork() {}
};

struct Frame {
  std::string function;
  std::string place;
};

bool IsFoothill(const std::string& module) {
  return std::ranges::any_of(std::array{"libascendcl.so", "libnnopbase.so", "libopapi.so"},
                             [&](const char* library) { return absl::StartsWith(module, library); });
}

/// More than one where functions were inlined. Without debug information the place is the module and the offset in it.
std::vector<Frame> FramesAt(uintptr_t address, const std::string& module, uintptr_t module_base) {
  backtrace_state* const tables = Immortal<Tables>().state;
  const Locked<SymbolReader> reader;
  std::vector<Frame> frames;
  const auto add = [](void* list, uintptr_t /*address*/, const char* file, int line, const char* function) {
    if (file != nullptr && function != nullptr) {
      static_cast<std::vector<Frame>*>(list)->push_back({function, absl::StrCat(file, ":", line)});
    }
    return 0;
  };
  backtrace_pcinfo(tables, address, add, IgnoreError, &frames);
  if (!frames.empty()) return frames;

  Frame frame{"?", absl::StrCat(module, "+0x", absl::Hex(address - module_base))};
  const auto name = [](void* found, uintptr_t /*address*/, const char* symbol, uintptr_t /*start*/,
                       uintptr_t /*size*/) {
    if (symbol != nullptr) static_cast<Frame*>(found)->function = symbol;
  };
  backtrace_syminfo(tables, address, name, IgnoreError, &frame);
  return {frame};
}

}  // namespace

CallStack CallStack::Here() {
  if (!IsChecking()) return {};
  std::vector<uintptr_t> frames;
  frames.reserve(kMostFrames);
  const auto add = [](void* data, uintptr_t address) {
    auto& list = *static_cast<std::vector<uintptr_t>*>(data);
    list.push_back(address);
    return list.size() == kMostFrames ? 1 : 0;
  };
  backtrace_simple(Immortal<Tables>().state, 0, add, IgnoreError, &frames);
  const Locked<Depot> depot;
  const auto [entry, added] = depot->numbers.try_emplace(std::move(frames), depot->stacks.size());
  if (added) depot->stacks.push_back(&entry->first);
  return CallStack(entry->second);
}

std::string CallStack::Symbolise() const {
  std::string text;
  size_t lines = 0;
  const std::vector<uintptr_t>* addresses = Locked<Depot>()->stacks[number_];
  for (const uintptr_t address : *addresses) {
    Dl_info info{};
    if (dladdr(reinterpret_cast<void*>(address), &info) == 0) continue;
    const std::string module = std::filesystem::path(info.dli_fname).filename();
    if (IsFoothill(module)) continue;
    for (const Frame& frame : FramesAt(address, module, reinterpret_cast<uintptr_t>(info.dli_fbase))) {
      const bool mangled = absl::StartsWith(frame.function, "_Z");
      absl::StrAppend(&text, "    ", mangled ? boost::core::demangle(frame.function.c_str()) : frame.function, "  ",
                      frame.place, "\n");
      if (frame.function == "main" || ++lines == kMostLines) return text;
    }
  }
  return text;
}

}  // namespace foothill::inline internal::check
