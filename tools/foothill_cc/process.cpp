#include "tools/foothill_cc/process.h"

#include <fcntl.h>
#include <spawn.h>
#include <sys/wait.h>
#include <unistd.h>

#include <algorithm>
#include <atomic>
#include <cctype>
#include <cerrno>
#include <csignal>
#include <cstdlib>
#include <string_view>
#include <system_error>

namespace foothill::cc {
namespace {

std::atomic<int> deferred_signal;
std::atomic<pid_t> running_program;

void Defer(int signal) {
  deferred_signal = signal;
  if (const pid_t program = running_program) kill(program, signal);
}

std::vector<char*> ArgumentVector(const Words& command) {
  std::vector<char*> pointers(command.size() + 1);
  std::ranges::transform(command, pointers.begin(), [](const auto& word) { return const_cast<char*>(word.c_str()); });
  return pointers;
}

std::system_error CannotRun(const Words& command, int error) {
  return {error, std::generic_category(), "cannot run " + command[0]};
}

pid_t Spawn(const Words& command, const std::string& log) {
  posix_spawn_file_actions_t actions;
  posix_spawn_file_actions_init(&actions);
  if (!log.empty()) {
    posix_spawn_file_actions_addopen(&actions, STDOUT_FILENO, log.c_str(), O_WRONLY | O_CREAT | O_TRUNC, 0600);
    posix_spawn_file_actions_adddup2(&actions, STDOUT_FILENO, STDERR_FILENO);
  }
  pid_t program = 0;
  const int error =
      posix_spawnp(&program, command[0].c_str(), &actions, nullptr, ArgumentVector(command).data(), environ);
  posix_spawn_file_actions_destroy(&actions);
  if (error != 0) throw CannotRun(command, error);
  return program;
}

}  // namespace

DeferredSignals::DeferredSignals() {
  for (const int signal : {SIGHUP, SIGINT, SIGQUIT, SIGPIPE, SIGTERM}) {
    // What the caller ignores, as nohup does, stays ignored.
    if (std::signal(signal, Defer) == SIG_IGN) std::signal(signal, SIG_IGN);
  }
}

DeferredSignals::~DeferredSignals() {
  if (const int signal = deferred_signal) {
    std::signal(signal, SIG_DFL);
    std::raise(signal);
  }
}

void Run(const Words& command, const std::string& log) {
  const pid_t program = running_program = Spawn(command, log);
  if (const int signal = deferred_signal) kill(program, signal);
  int status = 0;
  const pid_t waited = waitpid(program, &status, 0);
  running_program = 0;
  if (waited < 0) throw CannotRun(command, errno);
  if (deferred_signal != 0) throw ProgramFailed{EXIT_FAILURE};
  if (WIFSIGNALED(status)) throw std::runtime_error(command[0] + " died of signal " + std::to_string(WTERMSIG(status)));
  if (WEXITSTATUS(status) != 0) throw ProgramFailed{WEXITSTATUS(status)};
}

void Become(const Words& command) {
  const std::vector<char*> arguments = ArgumentVector(command);
  execvp(arguments[0], arguments.data());
  throw CannotRun(command, errno);
}

std::string QuoteForShell(const Words& command) {
  const auto is_plain = [](unsigned char c) {
    return std::isalnum(c) != 0 || std::string_view("+,-./:=@_").find(c) != std::string_view::npos;
  };
  std::string line;
  for (const std::string& word : command) {
    if (!line.empty()) line += ' ';
    if (!word.empty() && std::ranges::all_of(word, is_plain)) {
      line += word;
      continue;
    }
    line += '\'';
    for (const char c : word) line += c == '\'' ? "'\\''" : std::string(1, c);
    line += '\'';
  }
  return line;
}

}  // namespace foothill::cc
