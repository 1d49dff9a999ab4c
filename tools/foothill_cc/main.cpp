// foothill-cc: the system's C++ compiler, with kernel launches and with Foothill's headers and libraries.
#include <algorithm>
#include <cstdlib>
#include <filesystem>
#include <iostream>
#include <stdexcept>

#include "tools/foothill_cc/driver.h"
#include "tools/foothill_cc/launch_rewriter.h"
#include "tools/foothill_cc/launcher_files.h"

namespace foothill::cc {
namespace {

namespace fs = std::filesystem;

constexpr const char* kUsage = R"(usage: foothill-cc [OPTION...] FILE...
Compiles and links Ascend C programs (.asc, .cpp) for Foothill. Sources and their
headers may launch kernels as kernel<<<blocks, nullptr, stream>>>(arguments).

  --show     print the compiler and the options that are added, and run nothing
  --version  print the version
  --help     print this text

Other options go to the compiler, which is FOOTHILL_CXX or else c++.

For build systems, as the first argument:
  --launchers SOURCE -o FILE
      write FILE, which is SOURCE with an aclrtlaunch_NAME function for each
      kernel, and the functions' headers beside it; each SOURCE needs its own folder
  --wrap [LAUNCHER...] -- COMPILER ARGUMENT...
      run this command, rewriting launches if it compiles a *.launchers.cpp
)";

Toolchain OwnToolchain() {
  const fs::path prefix = fs::read_symlink("/proc/self/exe").parent_path().parent_path();
  const std::string include = fs::weakly_canonical(prefix / "include");
  const std::string lib = prefix / "lib64";
  const char* chosen = std::getenv("FOOTHILL_CXX");
  return {
      // Kernels cast between pointer types freely. A GBK character can end in a backslash, and then a comment
      // swallows the next line, which -Wcomment reports.
      .compiler = {chosen != nullptr && *chosen != '\0' ? chosen : "c++", "-std=c++20", "-fno-strict-aliasing",
                   "-Wcomment", "-Wno-error=comment"},
      .includes = {"-I" + include},
      // -Wl would split a path at its commas.
      .libraries = {"-L" + lib, "-Xlinker", "-rpath", "-Xlinker", lib, "-lopapi", "-lnnopbase", "-lascendcl",
                    "-lruntime"},
  };
}

// CMake's compiler launcher. The command is complete, so nothing is added to it.
void Wrap(Words words) {
  const auto separator = std::ranges::find(words, "--");
  if (words.end() - separator < 2) throw std::invalid_argument("--wrap must be followed by -- and a compiler");
  if (!words.back().ends_with(kLauncherSourceSuffix)) {
    words.erase(separator);
    Become(words);
  }
  Driver({{separator[1]}, {}, {}}, CommandLine({separator + 2, words.end()})).Build();
}

void Main(Words words) {
  const auto take = [&](const char* option) { return std::erase(words, option) > 0; };
  if (!words.empty() && words[0] == "--wrap") return Wrap({words.begin() + 1, words.end()});

  const Toolchain toolchain = OwnToolchain();
  if (take("--help")) {
    std::cout << kUsage;
  } else if (take("--version")) {
    std::cout << "foothill-cc " FOOTHILL_VERSION "\n";
  } else if (take("--show")) {
    const Words libraries = CommandLine(words).goal() == CommandLine::kLink ? toolchain.libraries : Words{};
    std::cout << QuoteForShell(toolchain.compiler + words + toolchain.includes + libraries) << '\n';
  } else if (take("--launchers")) {
    Driver(toolchain, CommandLine(words)).GenerateLaunchers();
  } else if (const CommandLine command_line(words); command_line.HasInputs()) {
    Driver(toolchain, command_line).Build();
  } else if (words.empty()) {
    throw std::invalid_argument("no input files; see foothill-cc --help");
  } else {
    Become(toolchain.compiler + words);  // a question, such as -dumpversion
  }
}

}  // namespace
}  // namespace foothill::cc

int main(int argc, char** argv) {
  try {
    foothill::cc::Main({argv + 1, argv + argc});
    return EXIT_SUCCESS;
  } catch (const foothill::cc::ProgramFailed& failure) {
    return failure.status;
  } catch (const foothill::cc::MalformedLaunch& error) {
    std::cerr << error.what() << '\n';
  } catch (const std::exception& error) {
    std::cerr << "foothill-cc: error: " << error.what() << '\n';
  }
  return EXIT_FAILURE;
}
