// The CPU's sticky flags tell whether arithmetic left the range of its type, at no cost to the arithmetic. Unlike a
// look at the results, they do not mistake an infinite operand for an overflow.
#pragma once

#include <cfenv>

namespace foothill::kernel {

/// Calls `body`, and returns those of `exceptions`, such as FE_OVERFLOW, that it raised on this thread. Their flags are
/// left as they were before.
template <class Body>
int RaisedBy(int exceptions, const Body& body) {
  const int before = std::fetestexcept(exceptions);
  if (before != 0) std::feclearexcept(before);
  body();
  const int raised = std::fetestexcept(exceptions);
  if (raised != 0) std::feclearexcept(raised);
  if (before != 0) fesetexcept(before);
  return raised;
}

}  // namespace foothill::kernel
