// What the checker has found, and how it says so.
#pragma once

#include <cstdint>
#include <string>
#include <vector>

#include "runtime/check/call_stack.h"
#include "runtime/diagnostics.h"

namespace foothill::inline internal::check {

struct Finding {
  struct Origin {
    std::string label;  // "called at"
    CallStack stack;
  };

  Kind kind;
  std::string subject;          // "aclnnAdd: self"
  std::string text;             // follows the subject
  std::vector<Origin> origins;  // the offending call first
};

using Findings = std::vector<Finding>;

/// Prints `finding`, unless its kind is off, or it has the kind, subject and first origin of an earlier one.
void Report(const Finding& finding);

enum class Severity : uint8_t { kError, kWarning };

/// Counts what was found in a user's kernel, which is printed with or without the checker. An equal `subject` makes a
/// repeat.
void CountKernelFinding(Severity severity, const std::string& subject);

/// Prints the counts, and says whether there was an error among them.
bool PrintTotals();

}  // namespace foothill::inline internal::check
