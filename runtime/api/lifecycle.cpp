// Start-up, shut-down, the version and the error text.
#include <atomic>
#include <cstdint>

#include "acl/acl.h"
#include "runtime/allocator.h"
#include "runtime/diagnostics.h"
#include "runtime/error.h"
#include "runtime/settings.h"
#include "runtime/stream.h"
#include "runtime/trace/summary.h"

using namespace foothill;

namespace {

enum class Phase : uint8_t { kFresh, kInitialized, kFinalized };
constinit std::atomic<Phase> phase = Phase::kFresh;

}  // namespace

aclError aclInit(const char* /*configPath*/) {
  return Guard(__func__, [] {
    if (phase == Phase::kInitialized) Fail(ACL_ERROR_REPEAT_INITIALIZE, "already initialised");
    CheckDiagnostics();
    ReloadSettings();
    phase = Phase::kInitialized;
  });
}

aclError aclFinalize() {
  return Guard(__func__, [] {
    if (phase != Phase::kFinalized) Stream::WaitForAll();
    if (phase.exchange(Phase::kFinalized) == Phase::kFinalized) Fail(ACL_ERROR_REPEAT_FINALIZE, "already finalised");
    Allocator::Instance().EmptyCache();
    if (diagnostics.summary) trace::PrintSummary();  // the process may end without running its exit handlers
  });
}

aclError aclrtGetVersion(int32_t* majorVersion, int32_t* minorVersion, int32_t* patchVersion) {
  return Guard(__func__, [&] {
    int32_t& major = Required(majorVersion, "majorVersion");
    int32_t& minor = Required(minorVersion, "minorVersion");
    Required(patchVersion, "patchVersion") = ACL_PATCH_VERSION;
    minor = ACL_MINOR_VERSION;
    major = ACL_MAJOR_VERSION;
  });
}

const char* aclGetRecentErrMsg() { return TakeRecentError(); }
