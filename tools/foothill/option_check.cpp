#include "tools/foothill/option_check.h"

#include "tools/foothill/file_format.h"
#include "tools/foothill/pairing.h"

namespace foothill::command {
namespace {

struct Use {
  bool applies = false;
  std::string objection;  // from the first header that says otherwise

  void Object(const StoredArray& array, const std::string& stated) {
    if (objection.empty()) objection = absl::StrCat(ToString(array.location()), " is ", stated);
  }

  bool IsIgnored() const { return !applies && !objection.empty(); }
};

class OptionSurvey : public PairVisitor {
 public:
  explicit OptionSurvey(const CompareOptions& options) : options_(options) {}

  void Pair(StoredArray& golden, StoredArray& actual) override {
    Note(golden, options_.golden_dtype, dtype_[0]);
    Note(actual, options_.actual_dtype, dtype_[options_.dtype_per_side ? 1 : 0]);
  }

  // The options may be meant for what could not be paired, and its outcome says more than a refusal would.
  void Unpaired(const Outcome& outcome) override {
    if (outcome.status == Status::kBadInput || FormatOfName(outcome.golden_location.path) == Format::kRaw)
      dtype_[0].applies = dtype_[1].applies = shape_.applies = true;
  }

  void Skip(const Skipped&) override {}

  void Check() const {
    for (size_t side = 0; side < dtype_.size(); ++side) {
      if (!dtype_[side].IsIgnored()) continue;
      throw BadInput("--dtype ", (side == 0 ? options_.golden_dtype : options_.actual_dtype)->name,
                     " applies to no array: ", dtype_[side].objection,
                     ". It gives the type of raw files, and reads 16-bit integers as bfloat16");
    }
    if (shape_.IsIgnored()) {
      throw BadInput("--shape ", ToString(*options_.shape), " applies to no array: ", shape_.objection,
                     ". It gives the shape of raw files");
    }
  }

 private:
  void Note(const StoredArray& array, const Dtype* dtype, Use& dtype_use) {
    const Layout& layout = array.layout();
    if (dtype != nullptr) {
      dtype_use.applies |= array.CanBeReadAs(*dtype);
      if (layout.dtype != nullptr && layout.dtype != dtype) dtype_use.Object(array, layout.dtype->name);
    }
    if (options_.shape) {
      shape_.applies |= array.is_raw();
      if (!array.is_raw() && layout.shape != *options_.shape) shape_.Object(array, ToString(layout.shape));
    }
  }

  const CompareOptions& options_;
  std::array<Use, 2> dtype_;  // the second is for a second name
  Use shape_;
};

}  // namespace

void CheckOptionsApply(const CompareOptions& options) {
  if (options.golden_dtype == nullptr && !options.shape) return;
  OptionSurvey survey(options);
  VisitPairs(options.golden, options.actual, survey);
  survey.Check();
}

}  // namespace foothill::command
