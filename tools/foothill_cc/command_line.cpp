#include "tools/foothill_cc/command_line.h"

#include <algorithm>
#include <filesystem>
#include <map>
#include <set>
#include <stdexcept>

namespace foothill::cc {
namespace {

namespace fs = std::filesystem;

bool TakesNextWord(std::string_view option) {
  // clang-format off
  static const std::set<std::string_view> options = {
      "-o", "-x", "-I", "-D", "-U", "-L", "-l", "-B", "-T", "-u", "-z", "-e", "-MF", "-MT", "-MQ",
      "-include", "-imacros", "-iquote", "-isystem", "-idirafter", "-isysroot", "-iprefix", "-iwithprefix",
      "-Xlinker", "-Xassembler", "-Xpreprocessor", "-Xclang", "-mllvm", "-target", "--sysroot", "--param",
      "-dumpbase", "-dumpdir", "-wrapper"};
  // clang-format on
  return options.contains(option);
}

bool HasSourceExtension(const fs::path& file) {
  static const std::set<fs::path> extensions = {".asc", ".cce", ".cpp", ".cc", ".cxx", ".c++", ".C", ".c"};
  return extensions.contains(file.extension());
}

Argument::Role RoleOfOption(std::string_view option) {
  if (option.starts_with("-M") || option.starts_with("-Wp,-M")) return Argument::kDependency;
  return option.starts_with("-include") ? Argument::kForcedInclude : Argument::kOption;
}

std::string InCurrentFolder(const fs::path& source, const char* extension) {
  return source.filename().replace_extension(extension);
}

}  // namespace

CommandLine::CommandLine(const Words& words) {
  static const std::map<std::string_view, Goal> goals = {{"-M", kListDependencies}, {"-MM", kListDependencies},
                                                         {"-E", kPreprocess},       {"-fsyntax-only", kCheckSyntax},
                                                         {"-S", kAssembly},         {"-c", kObject}};
  std::string language = "none";
  for (size_t i = 0; i < words.size(); ++i) {
    const std::string& word = words[i];
    Words option = {word};
    if (TakesNextWord(word)) {
      if (++i == words.size()) throw std::invalid_argument(word + " must be followed by a value");
      option.push_back(words[i]);
    }
    const auto value = [&] { return option.size() > 1 ? option[1] : word.substr(2); };

    if (word.starts_with('@')) throw std::invalid_argument("arguments must not come from a file, got " + word);
    if (word == "-" || !word.starts_with('-')) {
      AddInput(word, language);
    } else if (const auto goal = goals.find(word); goal != goals.end()) {
      if (goal->second <= goal_) std::tie(goal_, goal_option_) = std::tie(goal->second, option);
    } else if (word.starts_with("-o")) {
      output_ = value();
    } else if (word.starts_with("-x")) {
      language = value();
    } else {
      arguments_.push_back({RoleOfOption(word), option});
    }
  }
  Validate();
}

void CommandLine::AddInput(const std::string& file, const std::string& language) {
  if (language == "c++" || language == "asc" || (language == "none" && (file == "-" || HasSourceExtension(file)))) {
    arguments_.push_back({Argument::kSource, {file}});
  } else {
    arguments_.push_back({Argument::kOtherInput, {"-x", language, file}});
  }
}

// The compiler cannot see these mistakes, as it is given one source at a time, or a copy.
void CommandLine::Validate() const {
  if (output_.empty()) return;
  const Words sources = Select(Argument::kSource);
  if (goal_ != kLink && goal_ != kCheckSyntax && sources.size() + !Select(Argument::kOtherInput).empty() > 1) {
    throw std::invalid_argument("-o with " + goal_option_[0] + " must have one input, got several");
  }
  for (const std::string& source : sources) {
    std::error_code missing;
    if (fs::is_regular_file(source, missing) && fs::equivalent(source, output_, missing)) {
      throw std::invalid_argument("the output must not be a source, got " + output_);
    }
  }
}

Words CommandLine::Select(Argument::Role role) const {
  Words selected;
  for (const Argument& argument : arguments_) {
    if (argument.role == role) selected = std::move(selected) + argument.words;
  }
  return selected;
}

bool CommandLine::HasDependencyOption(std::string_view prefix) const {
  return std::ranges::any_of(arguments_, [&](const Argument& argument) {
    return argument.role == Argument::kDependency && argument.words[0].starts_with(prefix);
  });
}

Words CommandLine::DependencyOptions(const std::string& source) const {
  Words options = Select(Argument::kDependency);
  if (!HasDependencyOption("-MD") && !HasDependencyOption("-MMD")) return options;
  const std::string target = output_.empty() ? InCurrentFolder(source, ".o") : output_;
  if (!HasDependencyOption("-MF")) options = options + Words{"-MF", fs::path(target).replace_extension(".d")};
  if (!HasDependencyOption("-MT") && !HasDependencyOption("-MQ")) options = options + Words{"-MQ", target};
  return options;
}

std::string CommandLine::DependencyFile(const std::string& source) const {
  const Words options = DependencyOptions(source);
  std::string file;
  for (size_t i = 0; i < options.size(); ++i) {
    if (options[i].starts_with("-MF")) file = options[i] == "-MF" ? options[++i] : options[i].substr(3);
  }
  return file;
}

Words CommandLine::OutputOption(const std::string& source) const {
  if (!output_.empty()) return {"-o", output_};
  if (goal_ != kObject && goal_ != kAssembly) return {};
  return {"-o", InCurrentFolder(source, goal_ == kObject ? ".o" : ".s")};
}

std::string CommandLine::ByProductStem(const std::string& source) const {
  const fs::path program = fs::absolute(output_.empty() || output_ == "/dev/null" ? "a" : output_);
  const fs::path stem = fs::path(source).stem();
  return program.filename() == stem ? program.string() : program.string() + '-' + stem.string();
}

}  // namespace foothill::cc
