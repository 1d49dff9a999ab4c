// The foothill command on .npz and .safetensors files.
#include <zip.h>

#include <cstdlib>
#include <numeric>
#include <optional>
#include <random>

#include "tests/tools/command_fixture.h"
#include "tools/foothill/comparison.h"
#include "tools/foothill/contents.h"

namespace foothill::command {
namespace {

using testing::HasSubstr;
using Members = std::vector<std::pair<std::string, std::string>>;

std::string Slurp(const fs::path& path) {
  std::ostringstream bytes;
  bytes << std::ifstream(path, std::ios::binary).rdbuf();
  return bytes.str();
}

/// Written by the real libraries; samples/README.md says what they hold.
std::string Sample(const std::string& name) { return Slurp(fs::path(FOOTHILL_SAMPLES_DIR) / name); }

std::string Safetensors(const std::string& header, const std::string& values) {
  return Bytes<uint64_t>({header.size()}) + header + values;
}

std::string Tensor(const char* name, const char* dtype, const char* shape, const char* offsets) {
  return absl::StrCat("\"", name, R"(": {"dtype": ")", dtype, R"(", "shape": )", shape, R"(, "data_offsets": )",
                      offsets, "}");
}

class ScopedVariable {
 public:
  ScopedVariable(const char* name, const std::string& value) : name_(name) {
    if (const char* before = std::getenv(name)) before_ = before;
    setenv(name, value.c_str(), 1);
  }
  ~ScopedVariable() { before_ ? setenv(name_, before_->c_str(), 1) : unsetenv(name_); }

 private:
  const char* name_;
  std::optional<std::string> before_;
};

class Archives : public Command {
 protected:
  std::string WriteZip(const std::string& name, const Members& members, int method = ZIP_CM_DEFLATE) {
    const std::string path = Write(name, "");
    zip_t* archive = zip_open(path.c_str(), ZIP_TRUNCATE, nullptr);
    for (const auto& [member, bytes] : members) {
      zip_source_t* source = zip_source_buffer(archive, bytes.data(), bytes.size(), 0);
      EXPECT_EQ(zip_set_file_compression(archive, zip_file_add(archive, member.c_str(), source, 0), method, 0), 0);
    }
    EXPECT_EQ(zip_close(archive), 0);
    return path;
  }
};

TEST_F(Archives, AreReadAsNumPyAndSafetensorsWriteThem) {
  WriteZip("golden.npz", {{"matrix.npy", Npy("<f8", {2, 3}, Bytes<double>({0, 1, 2, 3, 4, 5}))},
                          {"layer/\u00e9.npy", Floats({1, -2.5})},
                          {"scalar.npy", Npy("<u8", {}, Bytes<uint64_t>({(uint64_t{1} << 53) + 1}))},
                          {"mask.npy", Floats({1, 0})},
                          {"empty.npy", Npy("<f4", {0, 2}, "")}});
  for (const char* name : {"stored.npz", "deflated.npz", "streamed.npz", "tensors.safetensors"}) {
    Write(name, Sample(name));
    const Words options = fs::path(name).extension() == ".npz" ? Words{"--dtype", "bf16"} : Words{};
    EXPECT_EQ(CompareNamed("golden.npz", name, options), 0) << output_;
    EXPECT_THAT(output_, HasSubstr(absl::StrCat(name, "[layer/\u00e9] (bfloat16)")));
    EXPECT_THAT(output_, HasSubstr("5 of 5 pairs are equal"));
  }
}

TEST_F(Archives, ArePairedByName) {
  WriteZip("g/OUT.NPZ", {{"x.npy", Floats({1})}, {"y.NPY", Floats({2})}, {"lost.npy", Floats({})}, {"notes", "text"}});
  WriteZip("a/OUT.NPZ", {{"y.npy", Floats({3})}, {"new.npy", Floats({})}, {"x.npy", Floats({1})}});
  EXPECT_EQ(CompareNamed("g", "a", {"--json"}), 1);
  const Json report = Json::parse(output_);
  const Json& pairs = report["pairs"];
  ASSERT_EQ(pairs.size(), 4U);
  EXPECT_EQ(pairs[0]["reason"], "a/OUT.NPZ[lost] is missing");
  EXPECT_EQ(pairs[1]["reason"], "a/OUT.NPZ[new] is extra");
  EXPECT_EQ(pairs[2]["status"], "equal");
  EXPECT_EQ(pairs[3]["differing"], 1);
  EXPECT_EQ(pairs[3]["actual"],
            Json::parse(R"({"path": "a/OUT.NPZ", "member": "y", "dtype": "float32", "shape": [1]})"));
  EXPECT_EQ(report["skipped"],
            Json::parse(R"([{"path": "g/OUT.NPZ", "member": "notes", "reason": "not a .npy file"}])"));

  Write("x.npy", Floats({1}));
  EXPECT_EQ(CompareNamed("x.npy", "a/OUT.NPZ"), 2);
  EXPECT_THAT(output_, HasSubstr("a/OUT.NPZ is an archive of named arrays, but x.npy is a single array"));
}

TEST_F(Archives, WithoutArraysAreNotEqual) {
  Write("empty.npz", "PK\5\6" + std::string(18, '\0'));
  Write("empty.safetensors", Safetensors(R"({"__metadata__": {"format": "pt"}})", ""));
  EXPECT_EQ(CompareNamed("empty.npz", "empty.safetensors"), 2);
  EXPECT_THAT(output_, HasSubstr("skipped: empty.npz: holds no arrays"));
  EXPECT_THAT(output_, HasSubstr("nothing to compare"));
}

TEST_F(Archives, HaveTheirOtherMembersComparedWhenOneCannotBe) {
  const std::string header =
      "{" + Tensor("a", "F8_E5M2", "[1]", "[0, 1]") + "," + Tensor("b", "U8", "[1]", "[1, 2]") + "}";
  Write("g.safetensors", Safetensors(header, "ab"));
  Write("a.safetensors", Safetensors(header, "ac"));
  EXPECT_EQ(CompareNamed("g.safetensors", "a.safetensors"), 2);
  EXPECT_THAT(output_, testing::ContainsRegex("error: g.safetensors.a.: the dtype must .* got 'F8_E5M2'"));
  EXPECT_THAT(output_, HasSubstr("golden 98  actual 99"));
}

TEST_F(Archives, NameWhatIsWrongWithAnNpz) {
  const auto zipped = [&](const Members& members) { return Slurp(WriteZip("scratch.zip", members, ZIP_CM_STORE)); };
  const std::string array = Npy("|u1", {4}, "abcd");
  const std::string good = zipped({{"x.npy", array}});
  const std::pair<std::string, const char*> cases[] = {
      {"", ": truncated, or not a zip archive"},
      {good.substr(0, good.size() - 1), ": truncated, or not a zip archive"},
      {absl::StrReplaceAll(good, {{"abcd", "abce"}}), "[x]: damaged: CRC error"},
      {absl::StrReplaceAll(zipped({{"x.npy", array}, {"y.npy", array}}), {{"y.npy", "x.npy"}}),
       ": holds two arrays named 'x'"},
      {zipped({{"x.npy", array + "e"}}), "[x]: too long"},
      {zipped({{"x.npy", Npy("|O", {1}, "")}}), "[x]: holds pickled Python objects"},
  };
  for (const auto& [bytes, cause] : cases) {
    Write("bad.npz", bytes);
    EXPECT_EQ(CompareNamed("bad.npz", "bad.npz"), 2);
    EXPECT_THAT(output_, HasSubstr(absl::StrCat("bad.npz", cause)));
  }
}

TEST_F(Archives, NameWhatIsWrongWithASafetensorsFile) {
  const std::string x = Tensor("x", "U8", "[2]", "[0, 2]");
  const auto file = [](const std::string& entries, const char* values) {
    return Safetensors("{" + entries + "}", values);
  };
  const std::pair<std::string, const char*> cases[] = {
      {"", "truncated: the header needs 8 bytes"},
      {file(x, "ab").substr(0, 20), "truncated: the header"},
      {file(x, "a"), "truncated: the tensors end"},
      {file(x, "abc"), "too long: the tensors end"},
      {"<!DOCTYPE html>", "not a safetensors file"},
      {Safetensors("[]", ""), "must be a JSON object"},
      {file(x + ",", "ab"), "parse error"},
      {file(x + "," + x, "ab"), "'x' is there twice"},
      {file(x + "," + Tensor("y", "U8", "[2]", "[1, 3]"), "abc"), "'y' overlaps another tensor"},
      {file(Tensor("x", "U8", "[1]", "[1, 2]"), "ab"), "'x' follows a gap"},
      {file(Tensor("x", "U8", "[1]", "[0, 2]"), "ab"), "[x]: too long: uint8 [1] needs 1 bytes"},
      {file(Tensor("x", "U8", "[2]", "[2, 0]"), "ab"), "'x' must have a start and an end"},
      {file(Tensor("x", "U8", "[-2]", "[0, 2]"), "ab"), "'x' must have a list of sizes as its shape"},
      {file(Tensor("x", "U8", "[2], \"shape\": [1, 2]", "[0, 2]"), "ab"), "'x' has \"shape\" twice"},
      {file(Tensor("x", "U8", "[4294967296, 4294967296]", "[0, 0]"), ""), "[x]: the shape must"},
      {file(Tensor("x", "U8", "[[[2]]]", "[0, 2]"), "ab"), "'x' is nested too deeply"},
      {file(R"("x": 1)", ""), "'x' must have a string as its dtype"},
  };
  for (const auto& [bytes, cause] : cases) {
    Write("bad.safetensors", bytes);
    EXPECT_EQ(CompareNamed("bad.safetensors", "bad.safetensors"), 2);
    EXPECT_THAT(output_, testing::AllOf(testing::StartsWith("error: bad.safetensors"), HasSubstr(cause)));
  }
}

TEST_F(Archives, MayStartLikeAPickle) {
  std::string header = "{" + Tensor("x", "U8", "[2]", "[0, 2]") + "}";
  header.resize(0x280, ' ');
  Write("x.safetensors", Safetensors(header, "ab"));
  EXPECT_EQ(CompareNamed("x.safetensors", "x.safetensors"), 0) << output_;
}

TEST_F(Archives, NeverYieldDamagedValues) {
  const std::string array = Floats({1, 2, 3, 4});
  std::mt19937 random(3);
  int refused = 0;
  for (const int method : {ZIP_CM_STORE, ZIP_CM_DEFLATE}) {
    const std::string good = Slurp(WriteZip("good.npz", {{"x.npy", array}}, method));
    for (size_t at = 0; at < good.size(); ++at) {
      std::string bad = good;
      bad[at] = static_cast<char>(bad[at] ^ 1 << random() % 8);
      Write("bad.npz", bad);
      // Against itself, only the file's own checks can find the damage.
      if (CompareNamed("bad.npz", "bad.npz") == 2) {
        ++refused;
      } else if (CompareNamed("good.npz", "bad.npz") != 0) {
        ASSERT_THAT(output_, HasSubstr("bad.npz[x] is missing")) << at;  // no checksum covers a member's name
      }
    }
  }
  EXPECT_GT(refused, 100);
}

TEST_F(Archives, AreStreamedUnlessTheirOrdersDiffer) {
  const Device device;
  const Dims shape = {7, 5, 3};
  const auto write = [&](const char* name, bool fortran, int32_t last) {
    std::vector<int32_t> values(Product(shape));
    const Dims strides = Strides(shape, fortran);
    for (int32_t i = 0; i < Product(shape); ++i) {
      const Dims at = CoordinateOf({Dims(shape.size()), shape}, i);
      values[std::inner_product(at.begin(), at.end(), strides.begin(), int64_t{0})] = i;
    }
    values.back() = last;
    return WriteZip(name, {{"x.npy", Npy("<i4", shape, Bytes(values), fortran)}});
  };
  const auto differing = [&](bool golden_fortran, bool actual_fortran) {
    StoredArray golden = std::get<Archive>(ReadContents(write("g.npz", golden_fortran, 1))).arrays.at("x")();
    StoredArray actual = std::get<Archive>(ReadContents(write("a.npz", actual_fortran, 2))).arrays.at("x")();
    return Compare(golden, actual, {}, 16).differing;
  };
  const ScopedVariable tmpdir("TMPDIR", folder_ / "tmp");
  EXPECT_EQ(differing(false, false), 1);
  EXPECT_EQ(differing(true, true), 1);
  EXPECT_THAT([&] { differing(false, true); }, testing::ThrowsMessage<BadInput>(HasSubstr("check TMPDIR")));
  fs::create_directory(folder_ / "tmp");
  EXPECT_EQ(differing(false, true), 1);
  EXPECT_EQ(differing(true, false), 1);
  EXPECT_TRUE(fs::is_empty(folder_ / "tmp"));
}

}  // namespace
}  // namespace foothill::command
