// Runs other programs, without a shell.
#pragma once

#include <string>
#include <vector>

namespace foothill::cc {

using Words = std::vector<std::string>;

inline Words operator+(Words words, const Words& more) {
  words.insert(words.end(), more.begin(), more.end());
  return words;
}

// A program failed, and has said why.
struct ProgramFailed {
  int status;
};

// While one lives, a signal that would end this process ends the running program instead, so that Run throws and
// destructors clean up. The signal takes effect when this is destroyed.
class DeferredSignals {
 public:
  DeferredSignals();
  ~DeferredSignals();
  DeferredSignals(const DeferredSignals&) = delete;
  DeferredSignals& operator=(const DeferredSignals&) = delete;
};

// Waits for the command. If `log` is given, that file takes its output and errors.
void Run(const Words& command, const std::string& log = {});

// Replaces this process.
[[noreturn]] void Become(const Words& command);

// The command as one would type it into a shell.
std::string QuoteForShell(const Words& command);

}  // namespace foothill::cc
