#include "tools/foothill_cc/driver.h"

#include <algorithm>
#include <filesystem>
#include <iostream>
#include <stdexcept>
#include <utility>

#include "tools/foothill_cc/core_merger.h"
#include "tools/foothill_cc/cube_branches.h"
#include "tools/foothill_cc/device_macros.h"
#include "tools/foothill_cc/kernel_finder.h"
#include "tools/foothill_cc/launch_rewriter.h"
#include "tools/foothill_cc/launcher_files.h"

namespace foothill::cc {
namespace {

// GCC joins the lines of a macro as it expands includes, so only the file itself has an error's exact line.
std::string RewriteExpanded(const std::string& text, const std::string& source) {
  try {
    return MarkCubeBranches(RewriteLaunches(text, source));
  } catch (const MalformedLaunch& rough) {
    const std::string& file = rough.location().file;
    try {
      if (std::filesystem::is_regular_file(file)) RewriteLaunches(ReadFile(file), file);
    } catch (const MalformedLaunch& exact) {
      if (exact.location().line >= rough.location().line) throw;
    }
    throw;
  }
}

// GCC writes its predefined macros out first. Unless their line markers carry a system header's flag, -pedantic
// objects to them when they are read back.
std::string ExemptPredefinedMacros(std::string_view text) {
  std::string result;
  for (size_t end = 0; text.starts_with('#') && (end = text.find('\n')) != std::string_view::npos;) {
    const std::string_view line = text.substr(0, end);
    result.append(line).append(line.starts_with("# ") && line.ends_with("\"<built-in>\"") ? " 3\n" : "\n");
    text.remove_prefix(end + 1);
  }
  return result.append(text);
}

// The compiler would object to each byte, and never say why.
void RefuseUtf16(const std::string& source) {
  if (!std::filesystem::is_regular_file(source)) return;
  const std::string text = ReadFile(source);
  if (text.starts_with("\xFF\xFE") || text.starts_with("\xFE\xFF")) {
    throw std::invalid_argument(source + " must be saved as UTF-8, got UTF-16");
  }
}

}  // namespace

Driver::Driver(Toolchain toolchain, CommandLine command_line)
    : toolchain_(std::move(toolchain)), command_line_(std::move(command_line)), clang_(CompilerIsClang()) {}

bool Driver::CompilerIsClang() {
  const std::string log = folder_.NewPath(".log");
  Run({toolchain_.compiler[0], "--version"}, log);
  return ReadFile(log).find("clang version") != std::string::npos;
}

// Every step gets every option, which Clang would remark on.
Words Driver::Compiler() const { return toolchain_.compiler + (clang_ ? Words{"-Qunused-arguments"} : Words{}); }

Words Driver::ReadOriginal(const std::string& source, const Words& macros) const {
  return Compiler() + command_line_.Select(Argument::kOption) + macros +
         command_line_.Select(Argument::kForcedInclude) + toolchain_.includes + Words{"-x", "c++", source};
}

Words Driver::ReadExpanded(const std::string& text, const std::string& source, const Words& macros) {
  const std::string file = folder_.NewPath(".cpp");
  WriteFile(file, clang_ ? text : ExemptPredefinedMacros(text));
  // The expansion has already converted the user's character set.
  const Words gcc = {"-fpreprocessed", "-fdirectives-only", "-Wno-unused-macros", "-finput-charset=UTF-8"};
  const Words clang = {"-Wno-unknown-warning-option", "-Wno-gnu-line-marker"};
  return Compiler() + command_line_.Select(Argument::kOption) + macros + (clang_ ? clang : gcc) +
         Words{"-ffile-prefix-map=" + file + '=' + source, file};
}

// With OpenMP on, GCC drops its pragmas and their lines from an expansion. So it is off, and only its macros stay.
Words Driver::GccExpansionOptions() {
  Words mode = {"-fdirectives-only", "-Wno-unused-macros", "-fno-openmp", "-fno-openmp-simd"};
  if (std::ranges::count(command_line_.Select(Argument::kOption), "-fopenmp") == 0) return mode;
  const std::string question = folder_.NewPath(".cpp");
  const std::string answer = folder_.NewPath(".ii");
  WriteFile(question, "_OPENMP\n");
  Run(Compiler() + Words{"-fopenmp", "-E", "-P", question, "-o", answer});
  return mode + Words{"-pthread", "-D_OPENMP=" + std::to_string(std::stol(ReadFile(answer)))};
}

Driver::Expansion Driver::ExpandIncludes(const std::string& source, const Words& macros, const Words& options) {
  RefuseUtf16(source);
  const std::string file = folder_.NewPath(".ii");
  const std::string log = folder_.NewPath(".log");
  const Words mode = clang_ ? Words{"-frewrite-includes"} : GccExpansionOptions();
  try {
    Run(ReadOriginal(source, macros) + command_line_.DependencyOptions(source) + options + mode +
            Words{"-E", "-o", file},
        log);
  } catch (const ProgramFailed& failure) {
    return {{}, ReadFile(log), macros, failure};
  }
  return {ReadFile(file), ReadFile(log), macros};
}

Driver::Expansion Driver::Succeeded(Expansion expansion) {
  if (!expansion.failure) return expansion;
  std::cerr << expansion.diagnostics;
  throw ProgramFailed(*expansion.failure);
}

// Only a source with kernels gets the device's macros, since headers use them to tell it from host code.
Driver::Expansion Driver::Expand(const std::string& source) {
  if (!std::filesystem::is_regular_file(source)) return Succeeded(ExpandIncludes(source, {}));  // a pipe is read once
  Expansion device = ExpandIncludes(source, DeviceMacros(Core::kVector));
  if (device.failure) {
    Expansion host = ExpandIncludes(source, {});
    const bool is_host_code = !host.failure && !FindDeviceUse(source, host.text).has_kernels;
    return Succeeded(std::move(is_host_code ? host : device));
  }
  const DeviceUse use = FindDeviceUse(source, device.text);
  if (!use.has_kernels && (use.names_chip || use.names_core)) return Succeeded(ExpandIncludes(source, {}));
  device.differs_by_core = use.names_core;
  return device;
}

// Macros define kernels too, so only this text shows them all.
std::string Driver::Preprocess(const Expansion& expansion, const std::string& source) {
  const std::string file = folder_.NewPath(".ii");
  const std::string marked = KeepKernelMarkers(RewriteExpanded(expansion.text, source));
  Run(ReadExpanded(marked, source, expansion.macros) + Words{"-w", "-E", "-o", file});
  return ReadFile(file);
}

std::string Driver::PreprocessForBothCores(const std::string& source) {
  // The device's compiler has these built in, so a source may include its headers for one kind of core only.
  const Words built_in = {"-include", "foothill/ascendc/language.h", "-include", "foothill/ascendc/launch.h"};
  const std::string rules = command_line_.DependencyFile(source);
  const bool has_rules = std::filesystem::is_regular_file(rules);
  const Expansion cube = Succeeded(ExpandIncludes(source, DeviceMacros(Core::kCube), built_in));
  const std::string cube_rules = has_rules ? ReadFile(rules) : "";
  const Expansion vector = Succeeded(ExpandIncludes(source, DeviceMacros(Core::kVector), built_in));
  if (has_rules) WriteFile(rules, ReadFile(rules) + cube_rules);
  return MergeCores(Preprocess(vector, source), Preprocess(cube, source));
}

void Driver::Compile(const std::string& source, const Words& goal) {
  if (command_line_.goal() == CommandLine::kListDependencies) {
    return Run(ReadOriginal(source, DeviceMacros(Core::kVector)) + command_line_.Select(Argument::kDependency) + goal);
  }
  const Expansion expansion = Expand(source);
  const std::string rewritten = expansion.differs_by_core ? DropKernelMarkers(PreprocessForBothCores(source))
                                                          : RewriteExpanded(expansion.text, source);
  // A pipe cannot be read again.
  if (rewritten == expansion.text && std::filesystem::is_regular_file(source)) {
    return Run(ReadOriginal(source, expansion.macros) + goal);
  }
  if (!clang_) std::cerr << expansion.diagnostics;  // Clang gives them again
  Run(ReadExpanded(rewritten, source, expansion.macros) + goal);
}

void Driver::Link() {
  Words command = Compiler();
  for (const Argument& argument : command_line_.arguments()) {
    Words words = argument.words;
    if (argument.role == Argument::kSource) {
      const std::string object = folder_.NewPath(".o");
      // Coverage notes and split debug information would otherwise follow the object into the temporary folder.
      const Words by_products = clang_ ? Words{} : Words{"-dumpbase", command_line_.ByProductStem(words[0])};
      Compile(words[0], by_products + Words{"-c", "-o", object});
      words = {"-x", "none", object};
    }
    command = std::move(command) + words;
  }
  Run(command + toolchain_.includes + toolchain_.libraries + command_line_.OutputOption({}));
}

void Driver::Build() {
  if (command_line_.goal() == CommandLine::kLink) return Link();
  for (const std::string& source : command_line_.Select(Argument::kSource)) {
    Compile(source, command_line_.goal_option() + command_line_.OutputOption(source));
  }
  if (command_line_.Select(Argument::kOtherInput).empty()) return;
  Words command = Compiler() + command_line_.goal_option();
  for (const Argument& argument : command_line_.arguments()) {
    if (argument.role != Argument::kSource) command = std::move(command) + argument.words;
  }
  const std::string& output = command_line_.output();
  Run(command + toolchain_.includes + (output.empty() ? Words{} : Words{"-o", output}));
}

void Driver::GenerateLaunchers() {
  const Words sources = command_line_.Select(Argument::kSource);
  if (sources.size() != 1 || command_line_.output().empty()) {
    throw std::invalid_argument("--launchers must be given one source and -o");
  }
  const std::string& source = sources[0];
  const Expansion expansion = Expand(source);
  const std::string text = expansion.differs_by_core ? PreprocessForBothCores(source) : Preprocess(expansion, source);
  WriteLauncherFiles(source, FindKernels(text), command_line_.output());
}

}  // namespace foothill::cc
