#include <absl/strings/str_cat.h>

#include <algorithm>
#include <array>

#include "opdev/format_utils.h"

namespace op {
namespace {

struct FormatFacts {
  Format format;
  const char* name;
  bool is_private;
};

constexpr auto kFormats = std::to_array<FormatFacts>({
    {ge::FORMAT_UNDEFINED, "UNDEFINED", false},
    {ge::FORMAT_NCHW, "NCHW", false},
    {ge::FORMAT_NHWC, "NHWC", false},
    {ge::FORMAT_ND, "ND", false},
    {ge::FORMAT_NC1HWC0, "NC1HWC0", true},
    {ge::FORMAT_FRACTAL_Z, "FRACTAL_Z", true},
    {ge::FORMAT_NC1HWC0_C04, "NC1HWC0_C04", true},
    {ge::FORMAT_HWCN, "HWCN", false},
    {ge::FORMAT_NDHWC, "NDHWC", false},
    {ge::FORMAT_FRACTAL_NZ, "FRACTAL_NZ", true},
    {ge::FORMAT_NCDHW, "NCDHW", false},
    {ge::FORMAT_NDC1HWC0, "NDC1HWC0", true},
    {ge::FORMAT_FRACTAL_Z_3D, "FRACTAL_Z_3D", true},
    {ge::FORMAT_NC, "NC", false},
    {ge::FORMAT_NCL, "NCL", false},
    {ge::FORMAT_FRACTAL_NZ_C0_16, "FRACTAL_NZ_C0_16", true},
    {ge::FORMAT_FRACTAL_NZ_C0_32, "FRACTAL_NZ_C0_32", true},
    {ge::FORMAT_FRACTAL_NZ_C0_2, "FRACTAL_NZ_C0_2", true},
    {ge::FORMAT_FRACTAL_NZ_C0_4, "FRACTAL_NZ_C0_4", true},
    {ge::FORMAT_FRACTAL_NZ_C0_8, "FRACTAL_NZ_C0_8", true},
});

}  // namespace

bool IsPrivateFormat(Format format) noexcept {
  const auto* facts = std::ranges::find(kFormats, format, &FormatFacts::format);
  return facts != kFormats.end() && facts->is_private;
}

ge::AscendString ToString(Format format) {
  const auto* facts = std::ranges::find(kFormats, format, &FormatFacts::format);
  return ge::AscendString(facts != kFormats.end() ? facts->name : absl::StrCat("unknown format ", format));
}

}  // namespace op
