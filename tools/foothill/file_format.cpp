#include "tools/foothill/file_format.h"

#include <absl/strings/match.h>

#include <algorithm>

#include "tools/foothill/npy_header.h"

namespace foothill::command {

std::optional<Format> FormatOfName(const std::string& name) {
  if (absl::EndsWithIgnoreCase(name, ".bin")) return Format::kRaw;
  if (absl::EndsWithIgnoreCase(name, ".npy")) return Format::kNpy;
  if (absl::EndsWithIgnoreCase(name, ".npz")) return Format::kNpz;
  if (absl::EndsWithIgnoreCase(name, ".safetensors")) return Format::kSafetensors;
  return std::nullopt;
}

Format FormatOfFile(const std::string& name, ByteSource& file) {
  constexpr int64_t kStartBytes = 512;  // reaches past the name of a zip archive's first member
  const std::string start = file.ReadString(0, std::min(file.size(), kStartBytes));
  const bool zip = start.starts_with("PK\3\4");
  if (start.starts_with(kNpyMagic)) return Format::kNpy;
  if (start.starts_with("version https://git-lfs")) throw BadInput("is a Git LFS pointer; run git lfs pull");
  if (zip && absl::StrContains(start, "/data.pkl"))
    throw BadInput("is a pickle from torch.save; write the tensors with safetensors or numpy.save");

  // These two have no signature, and may start with any short one.
  const Format named = FormatOfName(name).value_or(Format::kNpy);
  if (named == Format::kRaw || named == Format::kSafetensors) return named;
  if (start.size() > 1 && start[0] == '\x80' && start[1] >= 2 && start[1] <= 5)
    throw BadInput("is a Python pickle; write the array with numpy.save");
  return zip ? Format::kNpz : named;
}

}  // namespace foothill::command
