#include "tools/foothill/comparison.h"

#include <algorithm>
#include <cmath>
#include <limits>
#include <tuple>

namespace foothill::command {
namespace {

constexpr size_t kListed = 5;

bool Earlier(const Mismatch& a, const Mismatch& b) {
  return std::tie(a.coordinate, a.part) < std::tie(b.coordinate, b.part);
}

bool Worse(const Mismatch& a, const Mismatch& b) { return a.error != b.error ? a.error > b.error : Earlier(a, b); }

void KeepLeading(std::vector<Mismatch>& list, const Mismatch& mismatch, decltype(Earlier)* before) {
  list.insert(std::ranges::upper_bound(list, mismatch, before), mismatch);
  if (list.size() > kListed) list.pop_back();
}

/// Gathers a Comparison box by box. `Wide` holds the values of both files exactly.
template <class Wide>
class Tally {
 public:
  Tally(const Dtype& golden, const Dtype& actual, Tolerance tolerance)
      : golden_dtype_(golden), actual_dtype_(actual), tolerance_(tolerance) {
    result_.has_ulp = golden.IsFloat() && golden.part == actual.part;
  }

  void Add(const Box& box, const std::byte* golden, const std::byte* actual) {
    const int64_t count = Product(box.extent) * golden_dtype_.parts;
    golden_.resize(count);
    actual_.resize(count);
    Widen<Wide>(golden_dtype_, golden, golden_);
    Widen<Wide>(actual_dtype_, actual, actual_);
    result_.values += count;
    result_.largest.Merge(Measure(golden, actual));
    Survey(box);
  }

  Comparison Finish() {
    if (golden_square_ != 0 && actual_square_ != 0) {
      const long double cosine = dot_ / std::sqrt(golden_square_ * actual_square_);
      result_.cosine = std::clamp(static_cast<double>(cosine), -1.0, 1.0);
    } else {
      result_.cosine = golden_square_ == actual_square_ ? 1 : 0;
    }
    return result_;
  }

 private:
  struct Verdict {
    bool finite;
    bool differs;
    Wide error;
  };

  template <class Real>
  bool Exceeds(Real golden, Real actual) const {
    return std::abs(actual - golden) > tolerance_.atol + tolerance_.rtol * std::abs(golden);
  }

  // The rule of aclnnPrecisionReport, in a wider type where f64 would round an integer or overflow.
  Verdict Judge(Wide golden, Wide actual) const {
    if (!std::isfinite(golden) || !std::isfinite(actual)) {
      const bool differs = golden != actual && !(std::isnan(golden) && std::isnan(actual));
      return {false, differs, differs ? std::numeric_limits<Wide>::infinity() : 0};
    }
    const Wide error = std::abs(actual - golden);
    return {true, std::isinf(error) ? Exceeds<long double>(golden, actual) : Exceeds(golden, actual), error};
  }

  LargestErrors Measure(const std::byte* golden, const std::byte* actual) const {
    const int64_t count = std::ssize(golden_);
    if (result_.has_ulp) return PrecisionReport(golden_dtype_.part, golden, actual, count);
    if (std::is_same_v<Wide, double>) return PrecisionReport(ACL_DOUBLE, golden_.data(), actual_.data(), count);

    // The operator works in f64, which would round 64-bit integers.
    LargestErrors largest;
    for (int64_t i = 0; i < count; ++i) {
      const auto [finite, differs, error] = Judge(golden_[i], actual_[i]);
      if (!finite) continue;
      largest.Merge({.absolute = static_cast<double>(error),
                     .relative = static_cast<double>(golden_[i] != 0 ? error / std::abs(golden_[i]) : 0)});
    }
    return largest;
  }

  // The counts, the lists, the histogram, and the sums behind a cosine of many chunks.
  void Survey(const Box& box) {
    const int parts = golden_dtype_.parts;
    std::vector<Mismatch> worst;
    size_t seen = 0;
    for (int64_t i = 0; i < std::ssize(golden_); ++i) {
      const auto [finite, differs, error] = Judge(golden_[i], actual_[i]);
      const auto bin = std::ranges::find_if(kErrorEdges, [e = error](double edge) { return e <= edge; });
      ++result_.histogram[bin - kErrorEdges.begin() + (differs && !finite ? 1 : 0)];
      const long double golden = golden_[i];
      const long double actual = actual_[i];
      if (finite) {
        dot_ += golden * actual;
        golden_square_ += golden * golden;
        actual_square_ += actual * actual;
      } else {
        result_.non_finite += differs;
        result_.both_nan += !differs && std::isnan(golden);
      }
      result_.differing += differs;
      // A box is in row-major order, so past its first few, only a larger error can enter a list.
      if (!differs || (++seen > kListed && error <= worst.back().error)) continue;
      const Mismatch mismatch{CoordinateOf(box, i / parts), static_cast<int>(i % parts), golden, actual, error};
      KeepLeading(result_.first, mismatch, Earlier);
      KeepLeading(worst, mismatch, Worse);
    }
    for (const Mismatch& mismatch : worst) KeepLeading(result_.worst, mismatch, Worse);
  }

  Dtype golden_dtype_;
  Dtype actual_dtype_;
  Tolerance tolerance_;
  std::vector<Wide> golden_;
  std::vector<Wide> actual_;
  long double dot_ = 0;
  long double golden_square_ = 0;
  long double actual_square_ = 0;
  Comparison result_;
};

template <class Wide>
Comparison CompareAs(StoredArray& golden, StoredArray& actual, Tolerance tolerance, int64_t capacity) {
  Tally<Wide> tally(*golden.layout().dtype, *actual.layout().dtype, tolerance);
  const Dims& shape = golden.layout().shape;
  if (Product(shape) == 0) return tally.Finish();
  const Dims extent = ChooseExtent(golden.layout(), actual.layout(), capacity);
  // Following the order that both are stored in lets a compressed array be streamed.
  const bool fortran_order = golden.layout().fortran_order && actual.layout().fortran_order;
  Box box{Dims(shape.size()), extent};
  do {
    for (size_t axis = 0; axis < shape.size(); ++axis)
      box.extent[axis] = std::min(extent[axis], shape[axis] - box.origin[axis]);
    tally.Add(box, golden.Read(box), actual.Read(box));
  } while (Advance(box.origin, extent, shape, fortran_order));
  return tally.Finish();
}

}  // namespace

Comparison Compare(StoredArray& golden, StoredArray& actual, Tolerance tolerance, int64_t capacity) {
  return golden.layout().dtype->FitsDouble() && actual.layout().dtype->FitsDouble()
             ? CompareAs<double>(golden, actual, tolerance, capacity)
             : CompareAs<long double>(golden, actual, tolerance, capacity);
}

}  // namespace foothill::command
