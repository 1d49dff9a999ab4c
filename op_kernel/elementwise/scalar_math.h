// Functions of single elements that the standard library lacks, for the types that have no vector code.
#pragma once

#include <algorithm>
#include <cmath>
#include <complex>
#include <concepts>
#include <numbers>

namespace foothill::kernel::scalar {

using Complex128 = std::complex<double>;

inline Complex128 Log2(const Complex128& z) { return std::log(z) / std::numbers::ln2; }

/// sin(pi x) / (pi x). The whole part of x is taken off before pi enters, so the zeros are exact.
inline double Sinc(double x) {
  if (x == 0) return 1;
  int whole = 0;
  const double r = std::remquo(x, 1.0, &whole);
  if (r == 0) return 0;
  const double angle = std::numbers::pi * r;
  return std::sin(angle) / angle * (whole % 2 == 0 ? r : -r) / x;
}

/// -|a - b|, and 0 for infinities of one sign.
inline double NegativeDistance(double a, double b) { return a == b ? 0 : -std::abs(a - b); }

inline double LogAddExp(double a, double b) { return std::max(a, b) + std::log1p(std::exp(NegativeDistance(a, b))); }

inline double LogAddExp2(double a, double b) {
  return std::max(a, b) + std::log1p(std::exp2(NegativeDistance(a, b))) * std::numbers::log2e;
}

/// A negative exponent gives the truncated reciprocal.
template <std::integral T>
T IntegerPower(T base, T exponent) {
  if (exponent < 0 && base != 1 && base != -1) return 0;
  T result = 1;
  for (auto rest = static_cast<std::make_unsigned_t<T>>(exponent); rest != 0; rest >>= 1, base *= base) {
    if ((rest & 1) != 0) result *= base;
  }
  return result;
}

template <class T>
T Power(T base, T exponent) {
  return exponent == T{} ? T{1} : std::pow(base, exponent);  // the complex pow makes 0^0 NaN
}

}  // namespace foothill::kernel::scalar
