#include "runtime/check/pinned_source.h"

#include <absl/strings/str_cat.h>

#include <algorithm>
#include <functional>
#include <string_view>
#include <utility>

#include "runtime/check/findings.h"
#include "runtime/parallel.h"

namespace foothill::inline internal::check {
namespace {

constexpr int64_t kPieceBytes = 256;  // how closely a change is located

}  // namespace

PinnedSource::PinnedSource(std::shared_ptr<const Work> work, const Access& source, const Allocation& allocation,
                           int stream)
    : work_(std::move(work)), source_(&source), allocation_(allocation), stream_(stream), hashes_(Hashes()) {}

std::vector<size_t> PinnedSource::Hashes() const {
  const std::string_view bytes(reinterpret_cast<const char*>(source_->bytes.begin()), source_->bytes.span());
  std::vector<size_t> hashes(CeilDiv(std::ssize(bytes), kPieceBytes));
  ParallelRanges(std::ssize(hashes), GrainFor(kPieceBytes), [&](int64_t begin, int64_t end) {
    for (int64_t i = begin; i < end; ++i)
      hashes[i] = std::hash<std::string_view>()(bytes.substr(i * kPieceBytes, kPieceBytes));
  });
  return hashes;
}

void PinnedSource::Verify() const {
  const std::vector<size_t> now = Hashes();
  const auto first = std::ranges::mismatch(now, hashes_).in1;
  if (first == now.end()) return;
  const auto last = std::mismatch(now.rbegin(), now.rend(), hashes_.rbegin()).first.base();
  const Footprint& bytes = source_->bytes;
  const std::string place =
      allocation_.Describe(bytes.begin() + (first - now.begin()) * kPieceBytes,
                           std::min(bytes.end(), bytes.begin() + (last - now.begin()) * kPieceBytes));
  Report({Kind::kPinnedModified,
          absl::StrCat(work_->name, ": ", source_->argument),
          absl::StrCat("on stream ", stream_, " reads ", place, ", which the host changed before the copy had run"),
          {{"called at", work_->stack}, {"allocated at", allocation_.made}}});
}

}  // namespace foothill::inline internal::check
