// FOOTHILL_LOG=summary: time, calls and peak workspace for each operator.
#pragma once

#include "runtime/doorbell.h"
#include "runtime/work.h"

namespace foothill::inline internal::trace {

void AddToSummary(const Work& work, Clock::duration time);

/// To stderr, the most time first.
void PrintSummary();

}  // namespace foothill::inline internal::trace
