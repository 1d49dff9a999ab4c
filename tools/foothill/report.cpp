#include "tools/foothill/report.h"

#include <algorithm>
#include <charconv>
#include <cmath>
#include <iomanip>
#include <nlohmann/json.hpp>

namespace foothill::command {
namespace {

using Json = nlohmann::ordered_json;

const char* NameOf(Status status) { return std::array{"equal", "different", "error"}[static_cast<int>(status)]; }

const char* PartOf(const Mismatch& mismatch) { return mismatch.part == 0 ? "real" : "imag"; }

std::string BinName(size_t bin) {
  if (bin == 0) return "0";
  if (bin < kErrorEdges.size()) return absl::StrCat("<= ", kErrorEdges[bin]);
  return bin == kErrorEdges.size() ? absl::StrCat("> ", kErrorEdges.back()) : "non-finite";
}

/// The shortest text that tells the value from its neighbours.
std::string Text(long double value, const Dtype& dtype) {
  if (std::isnan(value)) return "nan";
  std::array<char, 64> text{};
  const auto print = [&](auto... how) {
    return std::string(text.data(), std::to_chars(text.data(), text.data() + text.size(), how...).ptr);
  };
  if (!dtype.IsFloat()) return print(value, std::chars_format::fixed);
  return dtype.part == ACL_DOUBLE ? print(static_cast<double>(value)) : print(static_cast<float>(value));
}

/// JSON has no number for NaN or infinity, so they become strings.
Json Number(long double value) {
  if (std::isnan(value)) return "nan";
  if (std::isinf(value)) return value < 0 ? "-inf" : "inf";
  return static_cast<double>(value);
}

Json Number(long double value, const Dtype& dtype) {
  if (dtype.IsFloat()) return Number(value);
  return value < 0 ? Json(static_cast<int64_t>(value)) : Json(static_cast<uint64_t>(value));
}

void PrintMismatches(const char* title, const std::vector<Mismatch>& list, const Outcome& outcome, std::ostream& out) {
  out << "  " << title << " mismatches:\n";
  for (const Mismatch& mismatch : list) {
    out << "    " << ToString(mismatch.coordinate);
    if (outcome.golden.dtype->parts == 2) out << '.' << PartOf(mismatch);
    out << "  golden " << Text(mismatch.golden, *outcome.golden.dtype) << "  actual "
        << Text(mismatch.actual, *outcome.actual.dtype) << "  error " << mismatch.error << '\n';
  }
}

void PrintHistogram(const Comparison& comparison, std::ostream& out) {
  constexpr double kBarWidth = 40;
  const auto tallest = static_cast<double>(std::ranges::max(comparison.histogram));
  out << "  absolute errors:\n";
  for (size_t bin = 0; bin < comparison.histogram.size(); ++bin) {
    const int64_t count = comparison.histogram[bin];
    if (count == 0) continue;
    const auto width = static_cast<size_t>(std::ceil(kBarWidth * static_cast<double>(count) / tallest));
    out << std::setw(14) << BinName(bin) << std::setw(12) << count << ' ' << std::string(width, '#') << '\n';
  }
}

Json ToJson(const std::string& path, const Layout& layout) {
  if (layout.dtype == nullptr) return {{"path", path}};
  return {{"path", path}, {"dtype", layout.dtype->name}, {"shape", layout.shape}};
}

Json ToJson(const std::vector<Mismatch>& list, const Outcome& outcome) {
  Json json = Json::array();
  for (const Mismatch& mismatch : list) {
    json.push_back({{"coordinate", mismatch.coordinate},
                    {"golden", Number(mismatch.golden, *outcome.golden.dtype)},
                    {"actual", Number(mismatch.actual, *outcome.actual.dtype)},
                    {"error", Number(mismatch.error)}});
    if (outcome.golden.dtype->parts == 2) json.back()["part"] = PartOf(mismatch);
  }
  return json;
}

Json ToJson(const Outcome& outcome) {
  Json json = {{"status", NameOf(outcome.status)},
               {"golden", ToJson(outcome.golden_path, outcome.golden)},
               {"actual", ToJson(outcome.actual_path, outcome.actual)}};
  if (!outcome.comparison) {
    json["reason"] = outcome.reason;
    return json;
  }
  const Comparison& comparison = *outcome.comparison;
  json["values"] = comparison.values;
  json["differing"] = comparison.figures.differing;
  json["non_finite"] = comparison.figures.non_finite;
  json["max_absolute_error"] = Number(comparison.figures.absolute);
  json["max_relative_error"] = Number(comparison.figures.relative);
  json["max_ulp"] = comparison.has_ulp ? Json(comparison.figures.ulp) : Json();
  json["cosine"] = comparison.cosine;
  json["first"] = ToJson(comparison.first, outcome);
  json["worst"] = ToJson(comparison.worst, outcome);
  for (size_t bin = 0; bin < comparison.histogram.size(); ++bin)
    json["histogram"][BinName(bin)] = comparison.histogram[bin];
  return json;
}

}  // namespace

Status Overall(const std::vector<Outcome>& outcomes) { return std::ranges::max(outcomes, {}, &Outcome::status).status; }

void PrintText(const Outcome& outcome, std::ostream& out) {
  out << NameOf(outcome.status) << ": ";
  if (!outcome.comparison) {
    out << outcome.reason << '\n';
    return;
  }
  const Comparison& comparison = *outcome.comparison;
  const Figures& figures = comparison.figures;
  out << outcome.golden_path << " (" << outcome.golden.dtype->name << ") and " << outcome.actual_path << " ("
      << outcome.actual.dtype->name << "), shape " << ToString(outcome.golden.shape) << '\n';
  if (figures.differing == 0 && figures.absolute == 0) return;
  out << "  " << figures.differing << " of " << comparison.values << " values differ, " << figures.non_finite
      << " of them on NaN or infinity\n  largest error: " << figures.absolute << " absolute, " << figures.relative
      << " relative";
  if (comparison.has_ulp) out << ", " << figures.ulp << " ulp";
  out << "; cosine " << Json(comparison.cosine) << '\n';
  if (figures.differing > 0) {
    PrintMismatches("first", comparison.first, outcome, out);
    PrintMismatches("worst", comparison.worst, outcome, out);
  }
  PrintHistogram(comparison, out);
}

void PrintJson(const std::vector<Outcome>& outcomes, std::ostream& out) {
  Json json = {{"status", NameOf(Overall(outcomes))}};
  for (const Outcome& outcome : outcomes) json["pairs"].push_back(ToJson(outcome));
  out << json.dump(2, ' ', false, Json::error_handler_t::replace) << '\n';  // a file's name need not be UTF-8
}

}  // namespace foothill::command
