#include "tools/foothill/npy_header.h"

#include <absl/strings/escaping.h>

#include <algorithm>
#include <charconv>
#include <set>

namespace foothill::command {
namespace {

constexpr int64_t kMaxHeaderBytes = int64_t{1} << 17;

/// Reads the Python dictionary literal that describes the array.
class DictionaryParser {
 public:
  explicit DictionaryParser(std::string_view text) : rest_(text) {}

  Layout Parse() {
    Layout layout;
    std::set<std::string> missing = {"descr", "fortran_order", "shape"};
    Sequence("{", "}", [&] {
      const std::string key = String();
      if (missing.erase(key) == 0)
        throw BadInput("malformed header: unknown or repeated key '", absl::CHexEscape(key), "'");
      Expect(":");
      if (key == "descr") {
        Descriptor(layout);
      } else if (key == "shape") {
        Sequence("(", ")", [&] { layout.shape.push_back(Integer()); });
      } else {
        layout.fortran_order = Take("True");
        if (!layout.fortran_order && !Take("False")) Fail("True or False");
      }
    });
    SkipSpace();
    if (!rest_.empty()) Fail("the end");
    if (!missing.empty()) throw BadInput("malformed header: '", *missing.begin(), "' is missing");
    CheckShape(layout.shape);
    return layout;
  }

 private:
  [[noreturn]] void Fail(const std::string& expected) const {
    throw BadInput("malformed header: expected ", expected, ", got \"",
                   absl::CHexEscape(std::string(rest_.substr(0, 20))), "\"");
  }

  void SkipSpace() { rest_.remove_prefix(std::min(rest_.find_first_not_of(" \t\r\n"), rest_.size())); }

  bool Take(std::string_view token) {
    SkipSpace();
    if (!rest_.starts_with(token)) return false;
    rest_.remove_prefix(token.size());
    return true;
  }

  void Expect(const char* token) {
    if (!Take(token)) Fail(token);
  }

  template <class Item>
  void Sequence(const char* open, const char* close, const Item& item) {
    Expect(open);
    while (!Take(close)) {
      item();
      if (!Take(",")) return Expect(close);
    }
  }

  std::string String() {
    SkipSpace();
    const size_t end = rest_.starts_with('\'') || rest_.starts_with('"') ? rest_.find(rest_[0], 1) : std::string::npos;
    if (end == std::string::npos) Fail("a string");
    std::string text(rest_.substr(1, end - 1));
    rest_.remove_prefix(end + 1);
    return text;
  }

  int64_t Integer() {
    SkipSpace();
    int64_t value = 0;
    const auto [end, error] = std::from_chars(rest_.data(), rest_.data() + rest_.size(), value);
    if (error != std::errc()) Fail("a size");
    rest_.remove_prefix(end - rest_.data());
    Take("L");  // Python 2's long integers
    return value;
  }

  void Descriptor(Layout& layout) {
    if (Take("[")) throw BadInput("holds a structured array; save each field on its own");
    const std::string text = String();
    layout.big_endian = text.starts_with('>');
    layout.dtype = NpyDtype(text.substr(text.find_first_of("<>|=") == 0 ? 1 : 0));
  }

  std::string_view rest_;
};

}  // namespace

Layout ReadNpyHeader(ByteSource& source) {
  const auto need = [&](int64_t bytes) {
    if (source.size() < bytes)
      throw BadInput("truncated: the header needs ", bytes, " bytes, the file has ", source.size());
  };
  constexpr int64_t kLengthAt = 8;
  const std::string start = source.ReadString(0, std::min(source.size(), kLengthAt));
  if (!kNpyMagic.starts_with(start.substr(0, kNpyMagic.size())))
    throw BadInput("does not start with the .npy signature; if it holds raw values, name it .bin");
  need(kLengthAt);
  const int major = static_cast<unsigned char>(start[6]);
  const int minor = static_cast<unsigned char>(start[7]);
  if (major < 1 || major > 3 || minor != 0)
    throw BadInput("the .npy version must be 1.0, 2.0 or 3.0, got ", major, ".", minor);

  const int64_t text_at = kLengthAt + (major == 1 ? 2 : 4);
  need(text_at);
  uint32_t length = 0;
  source.Read(kLengthAt, &length, text_at - kLengthAt);
  const int64_t end = text_at + length;
  if (end > kMaxHeaderBytes) throw BadInput("the header must be at most ", kMaxHeaderBytes, " bytes, got ", end);
  need(end);
  Layout layout = DictionaryParser(source.ReadString(text_at, length)).Parse();
  layout.offset = end;
  return layout;
}

}  // namespace foothill::command
