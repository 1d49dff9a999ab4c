// Activations in f64, in forms that keep their digits in the tails.
#pragma once

#include <cmath>
#include <numbers>

namespace foothill::testing {

inline double Sigmoid(double x) { return 1 / (1 + std::exp(-x)); }

/// x * weight, with the limit -0 at -infinity.
inline double Weighted(double x, double weight) { return weight == 0 ? -0.0 : x * weight; }

inline double Silu(double x) { return Weighted(x, Sigmoid(x)); }
inline double GeluErf(double x) { return Weighted(x, std::erfc(-x / std::numbers::sqrt2) / 2); }
inline double GeluTanh(double x) {
  return Weighted(x, Sigmoid(2 * std::sqrt(2 / std::numbers::pi) * (x + 0.044715 * x * x * x)));
}

}  // namespace foothill::testing
