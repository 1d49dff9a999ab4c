#include "runtime/host_machine.h"

#include <sched.h>
#include <unistd.h>

#include <algorithm>
#include <filesystem>
#include <fstream>
#include <limits>
#include <string>
#include <thread>
#include <vector>

namespace foothill::inline internal {
namespace {

/// The process's cgroup and its ancestors, each of which may set a limit.
std::vector<std::filesystem::path> CgroupFolders() {
  std::vector<std::filesystem::path> folders{"/sys/fs/cgroup"};
  std::ifstream membership("/proc/self/cgroup");
  for (std::string line; std::getline(membership, line);) {
    if (!line.starts_with("0::/")) continue;
    for (const auto& part : std::filesystem::path(line.substr(4))) folders.push_back(folders.back() / part);
  }
  return folders;
}

/// The number at `position` in the file; 0 if there is none, as when the file says "max".
int64_t ReadNumber(const std::filesystem::path& path, int position = 0) {
  std::ifstream file(path);
  int64_t number = 0;
  for (int i = 0; i <= position; ++i) {
    if (!(file >> number)) return 0;
  }
  return number;
}

}  // namespace

SimdLevel HostSimdLevel() {
#if defined(__x86_64__)
  __builtin_cpu_init();
  if (!__builtin_cpu_supports("avx2") || !__builtin_cpu_supports("fma") || !__builtin_cpu_supports("bmi2")) {
    return SimdLevel::kBaseline;
  }
  const bool avx512 =
      __builtin_cpu_supports("avx512vl") && __builtin_cpu_supports("avx512dq") && __builtin_cpu_supports("avx512bw");
  return avx512 ? SimdLevel::kAvx512 : SimdLevel::kAvx2;
#else
  return SimdLevel::kBaseline;
#endif
}

int HostCpuCount() {
  cpu_set_t mask;
  int64_t cpus = sched_getaffinity(0, sizeof mask, &mask) == 0 ? CPU_COUNT(&mask) : std::thread::hardware_concurrency();
  const auto cap = [&](int64_t quota, int64_t period) {
    if (quota > 0 && period > 0) cpus = std::min(cpus, (quota + period - 1) / period);
  };
  for (const auto& folder : CgroupFolders()) cap(ReadNumber(folder / "cpu.max"), ReadNumber(folder / "cpu.max", 1));
  cap(ReadNumber("/sys/fs/cgroup/cpu/cpu.cfs_quota_us"), ReadNumber("/sys/fs/cgroup/cpu/cpu.cfs_period_us"));
  return static_cast<int>(std::max<int64_t>(cpus, 1));
}

// Some systems report nothing, and others the sum over many dies or tenants.
int64_t HostCacheBytes() { return std::clamp<int64_t>(sysconf(_SC_LEVEL3_CACHE_SIZE), 8 << 20, 32 << 20); }

uint64_t HostAvailableMemory() {
  int64_t bytes = sysconf(_SC_PHYS_PAGES) * sysconf(_SC_PAGESIZE);
  const auto cap = [&](int64_t limit) {
    if (limit > 0) bytes = std::min(bytes, limit);
  };
  std::ifstream meminfo("/proc/meminfo");
  for (std::string key; meminfo >> key; meminfo.ignore(std::numeric_limits<std::streamsize>::max(), '\n')) {
    if (int64_t kibibytes = 0; key == "MemAvailable:" && meminfo >> kibibytes) cap(kibibytes * 1024);
  }
  for (const auto& folder : CgroupFolders()) cap(ReadNumber(folder / "memory.max"));
  cap(ReadNumber("/sys/fs/cgroup/memory/memory.limit_in_bytes"));
  return bytes;
}

}  // namespace foothill::inline internal
