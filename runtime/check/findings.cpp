#include "runtime/check/findings.h"

#include <absl/strings/str_cat.h>

#include <cstdio>
#include <map>
#include <tuple>

#include "runtime/locked.h"

namespace foothill::inline internal::check {
namespace {

struct Ledger {
  std::map<std::tuple<Kind, std::string, CallStack>, int64_t> occurrences;

  void AfterFork() { occurrences.clear(); }
};

const char* NameOf(Kind kind) { return kKindNames[static_cast<size_t>(kind)]; }

std::string Counted(int64_t count, const char* noun) { return absl::StrCat(count, " ", noun, count == 1 ? "" : "s"); }

}  // namespace

void Report(const Finding& finding) {
  if (!IsChecking(finding.kind)) return;
  if (++Locked<Ledger>()->occurrences[{finding.kind, finding.subject, finding.origins.front().stack}] > 1) return;
  std::string text = absl::StrCat("foothill[", NameOf(finding.kind), "]: ", finding.subject, " ", finding.text, "\n");
  for (const auto& [label, stack] : finding.origins) {
    if (!stack.empty()) absl::StrAppend(&text, "  ", label, ":\n", stack.Symbolise());
  }
  std::fputs(text.c_str(), stderr);
}

bool PrintTotals() {
  struct Total {
    int64_t findings = 0;
    int64_t occurrences = 0;
  };
  std::map<Kind, Total> totals;
  for (const Locked<Ledger> ledger; const auto& [key, count] : ledger->occurrences) {
    Total& total = totals[std::get<Kind>(key)];
    ++total.findings;
    total.occurrences += count;
  }

  int64_t errors = 0;
  int64_t warnings = 0;
  std::string lines;
  for (const auto& [kind, total] : totals) {
    (kind == Kind::kLeak ? warnings : errors) += total.findings;
    absl::StrAppend(&lines, "  ", NameOf(kind), ": ", total.findings);
    if (total.occurrences > total.findings) {
      absl::StrAppend(&lines, ", and ", Counted(total.occurrences - total.findings, "repeat"));
    }
    lines += '\n';
  }
  std::fprintf(stderr, "foothill: the checker found %s and %s\n%s", Counted(errors, "error").c_str(),
               Counted(warnings, "warning").c_str(), lines.c_str());
  return errors > 0;
}

}  // namespace foothill::inline internal::check
