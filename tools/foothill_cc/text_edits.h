// Changes to a text, each given by an offset into the original.
#pragma once

#include <algorithm>
#include <cstddef>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

namespace foothill::cc {

// They must not overlap. Those at one offset are made in the order of their adding.
class TextEdits {
 public:
  void Replace(size_t offset, size_t length, std::string text) { edits_.push_back({offset, length, std::move(text)}); }
  void Insert(size_t offset, std::string text) { Replace(offset, 0, std::move(text)); }

  std::string ApplyTo(std::string_view text) && {
    std::ranges::stable_sort(edits_, {}, &Edit::offset);
    std::string result;
    size_t copied = 0;
    for (const Edit& edit : edits_) {
      result.append(text, copied, edit.offset - copied).append(edit.inserted);
      copied = edit.offset + edit.removed;
    }
    return std::move(result.append(text, copied));
  }

 private:
  struct Edit {
    size_t offset;
    size_t removed;
    std::string inserted;
  };

  std::vector<Edit> edits_;
};

}  // namespace foothill::cc
