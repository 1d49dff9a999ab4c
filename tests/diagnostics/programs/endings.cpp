// Programs that end without their exit handlers, or share their settings with another process.
#include <sys/resource.h>
#include <sys/wait.h>
#include <unistd.h>

#include <csignal>
#include <cstdlib>

#include "tests/diagnostics/programs/client.h"

namespace {

void Work() {
  Neg(Zeros(), Zeros());
  Ok(aclrtSynchronizeStream(nullptr));
}

void RunChild(void (*body)()) {
  const pid_t child = fork();
  if (child == 0) {
    body();
    std::_Exit(0);
  }
  int status = -1;
  Require(waitpid(child, &status, 0) == child && status == 0);
}

void IsKilled(bool /*faulty*/) {
  Work();
  std::raise(SIGKILL);
}

void ExitsAtOnce(bool faulty) {
  Work();
  if (faulty) Neg(Uninitialized(), Zeros());
  std::_Exit(0);
}

void ExitsAtOnceAfterFinalising(bool /*faulty*/) {
  Work();
  Ok(aclFinalize());
  std::_Exit(0);
}

void ExitsQuickly(bool /*faulty*/) {
  Work();
  std::quick_exit(0);
}

void ForksAWorker(bool /*faulty*/) {
  RunChild([] {
    Work();
    Work();
  });
  Work();
}

void RunsAnotherProgram(bool /*faulty*/) {
  Work();
  RunChild([] { execl("/proc/self/exe", "another", "MissingEvent", "corrected", nullptr); });
}

void FillsTheDisk(bool /*faulty*/) {
  const rlimit limit{4096, 4096};
  Require(std::signal(SIGXFSZ, SIG_IGN) != SIG_ERR && setrlimit(RLIMIT_FSIZE, &limit) == 0);
  for (int i = 0; i < 100; ++i) Work();
}

const Programs kPrograms{
    {"IsKilled", IsKilled},
    {"ExitsAtOnce", ExitsAtOnce},
    {"ExitsAtOnceAfterFinalising", ExitsAtOnceAfterFinalising},
    {"ExitsQuickly", ExitsQuickly},
    {"ForksAWorker", ForksAWorker},
    {"RunsAnotherProgram", RunsAnotherProgram},
    {"FillsTheDisk", FillsTheDisk},
};

}  // namespace
