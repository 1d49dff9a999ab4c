// The foothill command, run in this process on files that the tests write.
#include <gmock/gmock.h>
#include <unistd.h>

#include <algorithm>
#include <limits>
#include <nlohmann/json.hpp>
#include <random>
#include <set>
#include <sstream>

#include "tools/foothill/command.h"
#include "tools/foothill/comparison.h"
#include "tools/foothill/npy_header.h"

namespace foothill::command {
namespace {

namespace fs = std::filesystem;
using Json = nlohmann::json;
using Words = std::vector<std::string>;
using testing::HasSubstr;

template <class T>
std::string Bytes(const std::vector<T>& values) {
  const auto* bytes = reinterpret_cast<const char*>(values.data());
  return {bytes, bytes + values.size() * sizeof(T)};
}

std::string Header(const std::string& text, char version = 1) {
  const std::string length = Bytes<uint32_t>({static_cast<uint32_t>(text.size())});
  return std::string(kNpyMagic) + version + '\0' + length.substr(0, version == 1 ? 2 : 4) + text;
}

std::string Npy(const std::string& descr, const Dims& shape, const std::string& values, bool fortran = false,
                char version = 1) {
  return Header(absl::StrCat("{'descr': '", descr, "', 'fortran_order': ", fortran ? "True" : "False", ", 'shape': (",
                             absl::StrJoin(shape, ", "), shape.size() == 1 ? "," : "", "), } \n"),
                version) +
         values;
}

class Command : public testing::Test {
 protected:
  ~Command() override { fs::remove_all(folder_); }

  std::string Write(const std::string& name, const std::string& bytes) {
    fs::create_directories((folder_ / name).parent_path());
    std::ofstream(folder_ / name, std::ios::binary) << bytes;
    return folder_ / name;
  }

  int Call(const Words& words) {
    std::ostringstream out;
    const int status = command::Run(words, out, out);
    output_ = out.str();
    return status;
  }

  int CompareBytes(const std::string& golden, const std::string& actual, Words options = {}) {
    const auto extension = [](const std::string& bytes) { return bytes.starts_with(kNpyMagic) ? ".npy" : ".bin"; };
    options.insert(options.begin(), {"compare", Write(absl::StrCat("g", extension(golden)), golden),
                                     Write(absl::StrCat("a", extension(actual)), actual)});
    return Call(options);
  }

  const fs::path folder_ = fs::path(testing::TempDir()) / absl::StrCat("foothill-command-", getpid());
  std::string output_;
};

TEST_F(Command, JudgesPairsOfFiles) {
  const std::string floats = Bytes<float>({1, -2});
  const std::string golden = Npy("<f4", {2}, floats);
  const std::string bf16 = Npy("<V2", {2}, Bytes<uint16_t>({0x3F80, 0xC000}));
  const std::string halves = Bytes<uint16_t>({0x3C00, 0xC000});
  const std::string off = Bytes<float>({1, -2.5});
  const auto u64 = [](uint64_t value) { return Npy("<u8", {}, Bytes<uint64_t>({value})); };
  const struct {
    std::string golden, actual;
    Words options;
    int status;
    const char* says;
  } cases[] = {
      {golden, Npy("<f2", {2}, halves, false, 2), {}, 0, "float16"},
      {golden, Npy(">i2", {2}, Bytes<uint8_t>({0, 1, 0xFF, 0xFE}), true, 3), {}, 0, "int16"},
      {golden, bf16, {"--dtype", "bf16"}, 0, "bfloat16"},
      {golden, bf16, {}, 2, "pass --dtype bfloat16"},
      {golden, off, {}, 1, "[1]  golden -2  actual -2.5  error 0.5"},
      {golden, off, {"--rtol=0.25"}, 0, "0 of 2 values differ"},
      {golden, off, {"--rtol", "0.2"}, 1, "0.25 relative, 2097152 ulp"},
      {golden, off, {"--atol", "0.5"}, 0, "equal"},
      {floats, halves, {"--dtype", "f32,f16", "--shape", "2x1"}, 0, "shape [2, 1]"},
      {floats, floats, {}, 2, "needs --dtype"},
      {floats, floats + "x", {"--dtype", "f32"}, 2, "not a whole number"},
      {floats, floats, {"--dtype", "f32", "--shape", "3"}, 2, "needs 12 bytes of values, the file has 8"},
      {u64(UINT64_MAX), u64(UINT64_MAX - 1), {}, 1, "[]  golden 18446744073709551615  actual 18446744073709551614"},
      {u64(UINT64_MAX), u64(UINT64_MAX - 1), {"--atol", "1"}, 0, "equal"},
      {u64(UINT64_MAX), Npy("<i8", {}, Bytes<int64_t>({-1})), {}, 1, "actual -1"},
      {Npy("|b1", {2}, "\1\1"), Npy("|b1", {2}, "\1\2"), {}, 0, "bool"},
      {Npy("<c8", {1}, floats), Npy("<c16", {1}, Bytes<double>({1, 2})), {}, 1, "[0].imag  golden -2  actual 2"},
      {Npy("<c8", {1}, floats), Npy("<f8", {1}, floats), {}, 1, "is complex64 [1], but"},
      {Npy("<f4", {0, 3}, ""), Npy("<f8", {0, 3}, ""), {}, 0, "shape [0, 3]"},
      {golden, Npy("<f4", {1, 2}, floats), {}, 1, "is float32 [1, 2]"},
      {golden, golden, {"--rtol", "-1"}, 2, "--rtol must"},
      {golden, golden, {"--atol"}, 2, "followed by a value"},
      {golden, golden, {"--fast"}, 2, "unknown option --fast"},
  };
  for (const auto& c : cases) {
    EXPECT_EQ(CompareBytes(c.golden, c.actual, c.options), c.status) << output_;
    EXPECT_THAT(output_, HasSubstr(c.says));
  }
}

TEST_F(Command, NamesWhatIsWrongWithAFile) {
  const std::string good = Npy("<f4", {1}, "abcd");
  const std::pair<std::string, const char*> cases[] = {
      {"", "truncated: the header"},
      {good.substr(0, 30), "truncated: the header"},
      {good.substr(0, good.size() - 1), "truncated: float32 [1] needs 4 bytes"},
      {good + good, "too long"},
      {"1.0, 2.0\n", "does not start with the .npy signature"},
      {"PK\3\4", "is a zip archive"},
      {"\x80\4\x95", "is a Python pickle"},
      {"version https://git-lfs", "is a Git LFS pointer"},
      {Npy("|O", {1}, ""), "holds pickled Python objects"},
      {Npy("<U3", {1}, ""), "the dtype must"},
      {Npy("<f4", {1}, "abcd", false, 4), "the .npy version must"},
      {Npy("<f4", {-1}, ""), "the shape must"},
      {Npy("<f4", {INT32_MAX, INT32_MAX}, ""), "the shape must"},
      {Npy("<f4", Dims(65, 1), ""), "the rank must"},
      {Header("{'descr': [('x', '<f4')]}"), "holds a structured array"},
      {Header("{'descr': '<f4', 'shape': ()}"), "malformed header: 'fortran_order' is missing"},
  };
  for (const auto& [bytes, cause] : cases) {
    EXPECT_EQ(Call({"compare", Write("good.npy", good), Write("bad.npy", bytes)}), 2);
    EXPECT_THAT(output_, HasSubstr(absl::StrCat("bad.npy: ", cause)));
  }
}

TEST_F(Command, ReportsFoldersAsJson) {
  constexpr float kNan = std::numeric_limits<float>::quiet_NaN();
  const std::string name = "sub/\"\\\n\xFF.npy";
  Write("g/" + name, Npy("<f4", {2, 2}, Bytes<float>({kNan, 4, 3, 1})));
  Write("a/" + name, Npy("<f4", {2, 2}, Bytes<float>({kNan, 3, 4, kNan})));
  Write("g/lost.bin", "");
  Write("a/new.bin", "");
  Write("a/notes.txt", "");
  EXPECT_EQ(Call({"compare", folder_ / "g", folder_ / "a", "--json"}), 1);
  const Json pairs = Json::parse(output_)["pairs"];
  ASSERT_EQ(pairs.size(), 3U);
  EXPECT_EQ(pairs[0]["reason"], (folder_ / "a/lost.bin is missing").string());
  EXPECT_EQ(pairs[1]["reason"], (folder_ / "a/new.bin is extra").string());
  const Json& pair = pairs[2];
  EXPECT_EQ(pair["actual"]["path"], (folder_ / "a/sub/\"\\\n\uFFFD.npy").string());
  EXPECT_EQ(pair["differing"], 3);
  EXPECT_EQ(pair["non_finite"], 1);
  EXPECT_EQ(pair["cosine"], 0.96);
  EXPECT_EQ(pair["worst"][0], Json::parse(R"({"coordinate": [1, 1], "golden": 1, "actual": "nan", "error": "inf"})"));
  EXPECT_EQ(pair["histogram"]["0"], 1);
  EXPECT_EQ(pair["histogram"]["<= 1"], 2);
  EXPECT_EQ(pair["histogram"]["non-finite"], 1);
  EXPECT_EQ(Call({"compare", folder_ / "g", folder_ / "a/new.bin"}), 2);
}

TEST_F(Command, FindsTheSameMismatchesInAnyOrderAndChunkSize) {
  const Device device;
  std::mt19937 random(1);
  for (int trial = 0; trial < 200; ++trial) {
    Dims shape(random() % 5);
    for (int64_t& size : shape) size = 1 + static_cast<int64_t>(random() % 6);
    const bool fortran[] = {random() % 2 == 0, random() % 2 == 0};
    std::vector<std::vector<int32_t>> values(2, std::vector<int32_t>(Product(shape)));
    std::vector<std::pair<Dims, long double>> expected;
    for (int32_t i = 0; i < Product(shape); ++i) {
      const Dims at = CoordinateOf({Dims(shape.size()), shape}, i);
      int64_t column_major = 0;
      for (size_t axis = shape.size(); axis-- > 0;) column_major = column_major * shape[axis] + at[axis];
      const auto error = static_cast<int32_t>(random() % 3 == 0 ? random() % 50 : 0);
      for (const int side : {0, 1}) values[side][fortran[side] ? column_major : i] = i + side * error;
      if (error != 0) expected.emplace_back(at, error);
    }
    ArrayFile golden(Write("g.npy", Npy("<i4", shape, Bytes(values[0]), fortran[0])));
    ArrayFile actual(Write("a.npy", Npy("<i4", shape, Bytes(values[1]), fortran[1])));
    const Comparison result = Compare(golden, actual, {}, 1 + static_cast<int64_t>(random() % 100));

    ASSERT_EQ(result.figures.differing, std::ssize(expected)) << trial;
    ASSERT_EQ(result.histogram[0], Product(shape) - std::ssize(expected)) << trial;
    for (const auto* list : {&result.first, &result.worst}) {
      ASSERT_EQ(list->size(), std::min<size_t>(5, expected.size())) << trial;
      for (size_t i = 0; i < list->size(); ++i) ASSERT_EQ((*list)[i].coordinate, expected[i].first) << trial;
      std::ranges::stable_sort(expected, std::greater(), [](const auto& mismatch) { return mismatch.second; });
    }
  }
}

TEST(Boxes, KeepLongRunsInBothOrders) {
  const auto extent = [](const Dims& shape, bool first, bool second) {
    return ChooseExtent({nullptr, shape, first}, {nullptr, shape, second}, 1 << 20);
  };
  EXPECT_EQ(extent({1 << 16, 1 << 16}, false, false), (Dims{16, 1 << 16}));
  EXPECT_EQ(extent({1 << 16, 1 << 16}, false, true), (Dims{1024, 1024}));
  EXPECT_EQ(extent({2, 1 << 30, 4}, true, false), (Dims{2, 1 << 17, 4}));
}

TEST(NpyHeader, IsParsedOrRefusedAfterAnyDamage) {
  constexpr std::string_view kSyntax = "{}()[],:'\" -0123456789L";
  std::mt19937 random(2);
  int parsed = 0;
  int refused = 0;
  for (int trial = 0; trial < 20000; ++trial) {
    std::string text = Npy("<f4", {12, 3456789, 3456789}, "", trial % 2 == 0, static_cast<char>(1 + trial % 3));
    for (auto edits = 1 + random() % 3; edits > 0 && !text.empty(); --edits) {
      const size_t at = random() % text.size();
      const char letter = random() % 4 == 0 ? static_cast<char>(random()) : kSyntax[random() % kSyntax.size()];
      const size_t removed = random() % 3;
      text.replace(at, removed, random() % 3, letter);
    }
    const std::vector<char> exact(text.begin(), text.end());  // no terminator to hide a read past the end
    try {
      const Layout layout = ParseNpyHeader({exact.data(), exact.size()});
      ASSERT_NE(layout.dtype, nullptr);
      ASSERT_LE(layout.offset, std::ssize(exact));
      ASSERT_THAT(Product(layout.shape), testing::AllOf(testing::Ge(0), testing::Le(int64_t{1} << 56)));
      ++parsed;
    } catch (const BadInput&) {
      ++refused;
    }
  }
  EXPECT_GT(parsed, 100);
  EXPECT_GT(refused, 100);
}

TEST_F(Command, ListsTheOperatorsThatTheHeadersDeclare) {
  std::set<std::string> declared;
  for (const char* folder : {"aclnnop", "foothill"}) {
    for (const auto& entry : fs::directory_iterator(fs::path(FOOTHILL_INCLUDE_DIR) / folder)) {
      if (!entry.path().filename().string().starts_with("aclnn_")) continue;
      std::ifstream header(entry.path());
      for (std::string word; header >> word;) {
        const size_t end = word.find("GetWorkspaceSize(");
        if (word.starts_with("aclnn") && end != std::string::npos) declared.insert(word.substr(0, end));
      }
    }
  }
  EXPECT_EQ(Call({"ops"}), 0);
  EXPECT_EQ(output_, absl::StrJoin(declared, "\n") + "\n");
}

}  // namespace
}  // namespace foothill::command
