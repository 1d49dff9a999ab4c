#include "tools/foothill/compare_paths.h"

#include "tools/foothill/option_check.h"
#include "tools/foothill/pairing.h"

namespace foothill::command {
namespace {

void Describe(StoredArray& golden, StoredArray& actual, const CompareOptions& options) {
  const std::pair<StoredArray&, const Dtype*> sides[] = {{golden, options.golden_dtype},
                                                         {actual, options.actual_dtype}};
  // A raw file takes what the options leave open from a partner that has a header.
  const Layout* header = nullptr;
  for (const auto& [array, dtype] : sides) {
    if (array.is_raw()) continue;
    array.Describe(dtype, options.shape);
    header = &array.layout();
  }
  for (const auto& [array, dtype] : sides) {
    if (!array.is_raw()) continue;
    if (header == nullptr) {
      array.Describe(dtype, options.shape);
    } else {
      array.Describe(dtype != nullptr ? dtype : header->dtype, options.shape.value_or(header->shape));
    }
  }
}

std::string Summary(const StoredArray& array) {
  return absl::StrCat(ToString(array.location()), " is ", array.layout().dtype->name, " ",
                      ToString(array.layout().shape));
}

class Comparer : public PairVisitor {
 public:
  Comparer(const CompareOptions& options, Report& report) : options_(options), report_(report) {}

  void Pair(StoredArray& golden, StoredArray& actual) override {
    // Two runs that both failed before writing leave this, and nothing says that they were meant to be empty.
    const auto blank = [](const StoredArray& array) { return array.is_raw() && array.bytes() == 0; };
    if (blank(golden) && blank(actual) && !options_.shape) {
      for (const StoredArray* array : {&golden, &actual}) Skip({array->location(), "empty on both sides"});
      return;
    }
    Describe(golden, actual, options_);
    Outcome outcome{golden.location(), actual.location(), Status::kDifferent, "", golden.layout(), actual.layout()};
    if (outcome.golden.shape != outcome.actual.shape || outcome.golden.dtype->parts != outcome.actual.dtype->parts) {
      outcome.reason = absl::StrCat(Summary(golden), ", but ", Summary(actual));
    } else {
      outcome.comparison = Compare(golden, actual, options_.tolerance);
      if (outcome.comparison->differing == 0) outcome.status = Status::kEqual;
    }
    report_.outcomes.push_back(std::move(outcome));
  }

  void Unpaired(const Outcome& outcome) override { report_.outcomes.push_back(outcome); }
  void Skip(const Skipped& skipped) override { report_.skipped.push_back(skipped); }

 private:
  const CompareOptions& options_;
  Report& report_;
};

}  // namespace

Report ComparePaths(const CompareOptions& options) {
  Report report;
  try {
    CheckOptionsApply(options);
    const Device device;
    Comparer comparer(options, report);
    VisitPairs(options.golden, options.actual, comparer);
    if (report.outcomes.empty())
      throw BadInput("nothing to compare in ", options.golden.string(), " and ", options.actual.string());
  } catch (const std::runtime_error& error) {
    report.outcomes.push_back({{options.golden}, {options.actual}, Status::kBadInput, error.what()});
  }
  return report;
}

}  // namespace foothill::command
