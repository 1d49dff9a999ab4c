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

void PrintOutcome(const Outcome& outcome, std::ostream& out) {
  out << NameOf(outcome.status) << ": ";
  if (!outcome.comparison) {
    out << outcome.reason << '\n';
    return;
  }
  const Comparison& comparison = *outcome.comparison;
  const LargestErrors& largest = comparison.largest;
  out << ToString(outcome.golden_location) << " (" << outcome.golden.dtype->name << ") and "
      << ToString(outcome.actual_location) << " (" << outcome.actual.dtype->name << "), shape "
      << ToString(outcome.golden.shape) << '\n';
  if (comparison.both_nan > 0)
    out << "  " << comparison.both_nan << " of " << comparison.values << " values are NaN on both sides\n";
  if (comparison.differing == 0 && largest.absolute == 0) return;
  out << "  " << comparison.differing << " of " << comparison.values << " values differ, " << comparison.non_finite
      << " of them on NaN or infinity\n  largest error: " << largest.absolute << " absolute, " << largest.relative
      << " relative";
  if (comparison.has_ulp) out << ", " << largest.ulp << " ulp";
  out << "; cosine " << Json(comparison.cosine) << '\n';
  if (comparison.differing > 0) {
    PrintMismatches("first", comparison.first, outcome, out);
    PrintMismatches("worst", comparison.worst, outcome, out);
  }
  PrintHistogram(comparison, out);
}

Json ToJson(const Location& location, const Layout& layout = {}) {
  Json json = {{"path", location.path}};
  if (location.member) json["member"] = *location.member;
  if (layout.dtype != nullptr) json.update({{"dtype", layout.dtype->name}, {"shape", layout.shape}});
  return json;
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
               {"golden", ToJson(outcome.golden_location, outcome.golden)},
               {"actual", ToJson(outcome.actual_location, outcome.actual)}};
  if (!outcome.comparison) {
    json["reason"] = outcome.reason;
    return json;
  }
  const Comparison& comparison = *outcome.comparison;
  json["values"] = comparison.values;
  json["differing"] = comparison.differing;
  json["non_finite"] = comparison.non_finite;
  json["both_nan"] = comparison.both_nan;
  json["max_absolute_error"] = Number(comparison.largest.absolute);
  json["max_relative_error"] = Number(comparison.largest.relative);
  json["max_ulp"] = comparison.has_ulp ? Json(comparison.largest.ulp) : Json();
  json["cosine"] = comparison.cosine;
  json["first"] = ToJson(comparison.first, outcome);
  json["worst"] = ToJson(comparison.worst, outcome);
  for (size_t bin = 0; bin < comparison.histogram.size(); ++bin)
    json["histogram"][BinName(bin)] = comparison.histogram[bin];
  return json;
}

}  // namespace

Status Overall(const Report& report) { return std::ranges::max(report.outcomes, {}, &Outcome::status).status; }

void PrintText(const Report& report, std::ostream& out, std::ostream& err) {
  for (const auto& [location, reason] : report.skipped)
    out << "skipped: " << ToString(location) << ": " << reason << '\n';
  for (const Outcome& outcome : report.outcomes) PrintOutcome(outcome, outcome.status == Status::kBadInput ? err : out);
  if (report.outcomes.size() == 1) return;
  out << std::ranges::count(report.outcomes, Status::kEqual, &Outcome::status) << " of " << report.outcomes.size()
      << " pairs are equal";
  if (!report.skipped.empty()) out << "; " << report.skipped.size() << " skipped";
  out << '\n';
}

void PrintJson(const Report& report, std::ostream& out) {
  Json json = {{"status", NameOf(Overall(report))}, {"pairs", Json::array()}, {"skipped", Json::array()}};
  for (const Outcome& outcome : report.outcomes) json["pairs"].push_back(ToJson(outcome));
  for (const auto& [location, reason] : report.skipped)
    json["skipped"].emplace_back(ToJson(location))["reason"] = reason;
  out << json.dump(2, ' ', false, Json::error_handler_t::replace) << '\n';  // a file's name need not be UTF-8
}

}  // namespace foothill::command
