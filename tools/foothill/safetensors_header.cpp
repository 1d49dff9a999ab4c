#include "tools/foothill/safetensors_header.h"

#include <absl/strings/escaping.h>

#include <algorithm>
#include <nlohmann/json.hpp>
#include <set>
#include <tuple>

namespace foothill::command {
namespace {

using Json = nlohmann::json;
using Entries = std::map<std::string, SafetensorsEntry>;

constexpr uint64_t kMaxHeaderBytes = 100'000'000;  // the format's own limit

template <class... Parts>
[[noreturn]] void Malformed(const std::string& key, const Parts&... parts) {
  throw BadInput("malformed header: '", absl::Utf8SafeCHexEscape(key), "' ", parts...);
}

/// Takes the parser's events and keeps each tensor in its compact form, so that no tree of the whole header is built.
class EntryCollector {
 public:
  explicit EntryCollector(int64_t data_offset) : data_offset_(data_offset) {}

  /// Returns whether the parser should keep the value.
  bool operator()(int depth, Json::parse_event_t event, const Json& parsed) {
    using enum Json::parse_event_t;
    constexpr int kDepthOfSizes = 3;
    if (depth == 0) {
      if (event != object_start && event != object_end) throw BadInput("malformed header: it must be a JSON object");
    } else if (depth == 1 && event == key) {
      name_ = parsed.get<std::string>();
      fields_.clear();
      if (entries_.contains(name_)) Malformed(name_, "is there twice");
    } else if (depth > kDepthOfSizes) {
      Malformed(name_, "is nested too deeply");
    } else if (name_ == "__metadata__") {
      return false;
    } else if (depth == 1 && event != object_start) {
      entries_.emplace(name_, ToEntry(parsed));
      return false;
    } else if (depth == 2 && event == key && !fields_.insert(parsed.get<std::string>()).second) {
      Malformed(name_, "has ", parsed.dump(), " twice");
    }
    return true;
  }

  Entries Take() { return std::move(entries_); }

 private:
  Dims Sizes(const Json& tensor, const char* field) const {
    const auto is_size = [](const Json& size) { return size.is_number_unsigned() && size.get<uint64_t>() >> 62 == 0; };
    const auto list = tensor.find(field);
    if (list == tensor.end() || !list->is_array() || !std::all_of(list->begin(), list->end(), is_size))
      Malformed(name_, "must have a list of sizes as its ", field);
    return list->get<Dims>();
  }

  SafetensorsEntry ToEntry(const Json& tensor) const {
    const auto dtype = tensor.find("dtype");
    if (dtype == tensor.end() || !dtype->is_string()) Malformed(name_, "must have a string as its dtype");
    const Dims range = Sizes(tensor, "data_offsets");
    if (range.size() != 2 || range[0] > range[1]) Malformed(name_, "must have a start and an end as its data_offsets");
    return {dtype->get<std::string>(), Sizes(tensor, "shape"), data_offset_ + range[0], data_offset_ + range[1]};
  }

  int64_t data_offset_;
  std::string name_;
  std::set<std::string> fields_;
  Entries entries_;
};

// The format allows no byte that is in no tensor, or in two.
void CheckCoverage(const Entries& entries, int64_t data_offset, int64_t file_size) {
  std::vector<const Entries::value_type*> ordered;
  ordered.reserve(entries.size());
  for (const auto& entry : entries) ordered.push_back(&entry);
  std::ranges::sort(ordered, {}, [](const auto* entry) { return std::tie(entry->second.begin, entry->second.end); });
  int64_t end = data_offset;
  for (const auto* entry : ordered) {
    const auto& [name, tensor] = *entry;
    if (tensor.begin != end) Malformed(name, tensor.begin < end ? "overlaps another tensor" : "follows a gap");
    end = tensor.end;
  }
  if (end != file_size) {
    throw BadInput(file_size < end ? "truncated" : "too long", ": the tensors end at byte ", end, ", the file at ",
                   file_size);
  }
}

}  // namespace

Entries ReadSafetensorsHeader(ByteSource& source) {
  const auto need = [&](int64_t bytes) {
    if (source.size() < bytes)
      throw BadInput("truncated: the header needs ", bytes, " bytes, the file has ", source.size());
  };
  uint64_t length = 0;
  need(sizeof length);
  source.Read(0, &length, sizeof length);
  if (length > kMaxHeaderBytes) {
    throw BadInput("damaged, or not a safetensors file: the header must be at most ", kMaxHeaderBytes, " bytes, got ",
                   length);
  }
  const auto data_offset = static_cast<int64_t>(sizeof length + length);
  need(data_offset);

  EntryCollector collector(data_offset);
  try {
    std::ignore = Json::parse(source.ReadString(sizeof length, static_cast<int64_t>(length)), std::ref(collector));
  } catch (const Json::exception& error) {
    throw BadInput("malformed header: ", error.what());
  }
  Entries entries = collector.Take();
  CheckCoverage(entries, data_offset, source.size());
  return entries;
}

}  // namespace foothill::command
