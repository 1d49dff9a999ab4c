// docs/operators.md lists every operator, with its header and the dtypes that its record tests.
#include <absl/strings/str_join.h>
#include <absl/strings/str_split.h>
#include <gtest/gtest.h>

#include <algorithm>
#include <fstream>
#include <iterator>
#include <map>
#include <string>
#include <utility>
#include <vector>

#include "tests/operators/harness/record.h"

namespace foothill::testing {
namespace {

std::string Read(const std::string& path) {
  std::ifstream file(FOOTHILL_SOURCE_DIR "/docs/" + path);
  return {std::istreambuf_iterator<char>(file), {}};
}

/// In the page's words, where a group stands for its members.
std::string Spelled(op::DtypeSet dtypes) {
  const std::pair<const char*, std::vector<aclDataType>> words[] = {
      {"bool", {ACL_BOOL}},
      {"ints", {ACL_INT8, ACL_UINT8, ACL_INT16, ACL_INT32, ACL_INT64}},
      {"i4", {ACL_INT4}},
      {"i8", {ACL_INT8}},
      {"u8", {ACL_UINT8}},
      {"i16", {ACL_INT16}},
      {"i32", {ACL_INT32}},
      {"i64", {ACL_INT64}},
      {"uints", {ACL_UINT16, ACL_UINT32, ACL_UINT64}},
      {"u16", {ACL_UINT16}},
      {"u32", {ACL_UINT32}},
      {"u64", {ACL_UINT64}},
      {"floats", {ACL_FLOAT16, ACL_BF16, ACL_FLOAT}},
      {"f16", {ACL_FLOAT16}},
      {"bf16", {ACL_BF16}},
      {"f32", {ACL_FLOAT}},
      {"f64", {ACL_DOUBLE}},
      {"complex", {ACL_COMPLEX64, ACL_COMPLEX128}},
      {"c64", {ACL_COMPLEX64}},
      {"c128", {ACL_COMPLEX128}},
  };
  std::vector<std::string> spelled;
  op::DtypeSet covered{};
  for (const auto& [word, members] : words) {
    const auto is_left = [&](aclDataType dtype) { return dtypes.Contains(dtype) && !covered.Contains(dtype); };
    if (!std::ranges::all_of(members, is_left)) continue;
    spelled.emplace_back(word);
    for (const aclDataType dtype : members) covered = covered | op::DtypeSet{dtype};
  }
  return absl::StrJoin(spelled, " ");
}

TEST(Manual, ListsEveryOperatorWithItsDtypesAndHeader) {
  // A row is "| [Add InplaceAdd](header), ... | dtypes |".
  std::map<std::string, std::string> listed;
  const std::vector<std::string> lines = absl::StrSplit(Read("operators.md"), '\n');
  for (const std::string& line : lines) {
    if (!line.starts_with("| [")) continue;
    const std::vector<std::string> cells = absl::StrSplit(line.substr(2, line.size() - 4), " | ");
    for (const absl::string_view link : absl::StrSplit(cells.at(0), ", ")) {
      const std::vector<std::string> parts = absl::StrSplit(link, absl::ByAnyChar("[]()"), absl::SkipEmpty());
      const std::string header = Read(parts.at(1));
      for (const absl::string_view word : absl::StrSplit(parts[0], ' ')) {
        const std::string name = "aclnn" + std::string(word);
        EXPECT_NE(header.find(name + "GetWorkspaceSize("), std::string::npos) << parts[1] << " lacks " << name;
        EXPECT_TRUE(listed.emplace(name, cells.at(1)).second) << name << " is listed twice";
      }
    }
  }
  EXPECT_EQ(listed.size(), AllRecords().size());
  for (const Record& record : AllRecords())
    EXPECT_EQ(listed[record.api.name], Spelled(record.dtypes)) << record.api.name;
}

}  // namespace
}  // namespace foothill::testing
