// `npu-smi info`: the emulated devices, laid out so that build scripts find the chip's name where they expect it.
#include <cstdio>
#include <cstdlib>
#include <string_view>

#include "acl/acl.h"

namespace {

constexpr const char* kUsage = "usage: npu-smi info\nLists the devices that Foothill emulates.\n";
constexpr const char* kRule = "+---------------+--------+--------------+------------+--------------+";

void Check(aclError status) {
  if (status == ACL_SUCCESS) return;
  std::fprintf(stderr, "npu-smi: %s\n", aclGetRecentErrMsg());
  std::exit(EXIT_FAILURE);
}

void PrintDevice(uint32_t device) {
  int64_t cube_cores = 0;
  int64_t vector_cores = 0;
  size_t free = 0;
  size_t total = 0;
  Check(aclrtSetDevice(static_cast<int32_t>(device)));
  Check(aclGetDeviceCapability(device, ACL_DEVICE_INFO_AI_CORE_NUM, &cube_cores));
  Check(aclGetDeviceCapability(device, ACL_DEVICE_INFO_VECTOR_CORE_NUM, &vector_cores));
  Check(aclrtGetMemInfo(ACL_HBM_MEM, &free, &total));
  const char* chip = aclrtGetSocName() + std::string_view("Ascend").size();
  std::printf("| %-3u   %-7s | OK     | %12zu | %10ld | %12ld |\n", device, chip, total >> 20, cube_cores,
              vector_cores);
}

// Scripts take the chip from the third word of line 7, so six lines come before the first device.
void PrintInfo() {
  uint32_t devices = 0;
  Check(aclInit(nullptr));
  Check(aclrtGetDeviceCount(&devices));
  std::puts("npu-smi (Foothill " FOOTHILL_VERSION ")");
  std::puts("There is no NPU here: every device below is emulated on this machine's CPU.");
  std::puts("FOOTHILL_SOC, FOOTHILL_DEVICES and FOOTHILL_DEVICE_MEMORY set what is shown.");
  std::puts(kRule);
  std::puts("| NPU   Name    | Health | Memory (MiB) | Cube cores | Vector cores |");
  std::puts(kRule);
  for (uint32_t device = 0; device < devices; ++device) PrintDevice(device);
  std::puts(kRule);
}

}  // namespace

int main(int argc, char** argv) {
  const std::string_view command = argc == 2 ? argv[1] : "";
  if (command == "info") {
    PrintInfo();
  } else if (command == "-h" || command == "--help") {
    std::fputs(kUsage, stdout);
  } else {
    std::fputs(kUsage, stderr);
    return 2;
  }
  return EXIT_SUCCESS;
}
