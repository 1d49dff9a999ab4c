// A compiler's arguments, sorted by the step that needs them.
#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "tools/foothill_cc/process.h"

namespace foothill::cc {

struct Argument {
  enum Role {
    kSource,         // C++ that may hold launches
    kOtherInput,     // objects, archives, other languages
    kForcedInclude,  // -include, which must take effect only once
    kDependency,     // -MD and its companions, for the step that reads the user's own files
    kOption,
  };

  Role role;
  Words words;
};

class CommandLine {
 public:
  // Where the compiler stops. The earliest that is asked for wins.
  enum Goal { kListDependencies, kPreprocess, kCheckSyntax, kAssembly, kObject, kLink };

  // Throws std::invalid_argument.
  explicit CommandLine(const Words& words);

  Goal goal() const { return goal_; }
  // The option that asks for the goal, unless that is to link.
  const Words& goal_option() const { return goal_option_; }
  // The value of -o, or empty.
  const std::string& output() const { return output_; }
  // In their order, without the two above.
  const std::vector<Argument>& arguments() const { return arguments_; }

  Words Select(Argument::Role role) const;
  bool HasInputs() const { return !Select(Argument::kSource).empty() || !Select(Argument::kOtherInput).empty(); }
  // The dependency options, with the file and target that the compiler would choose if it were given `source` itself.
  Words DependencyOptions(const std::string& source) const;
  // The file that -MD or -MMD writes for `source`, or empty.
  std::string DependencyFile(const std::string& source) const;
  // The -o option for compiling `source` short of linking.
  Words OutputOption(const std::string& source) const;
  // The absolute path, short of an extension, of what GCC writes on the side when it compiles and links `source`.
  std::string ByProductStem(const std::string& source) const;

 private:
  void AddInput(const std::string& file, const std::string& language);
  void Validate() const;
  bool HasDependencyOption(std::string_view prefix) const;

  Goal goal_ = kLink;
  Words goal_option_;
  std::string output_;
  std::vector<Argument> arguments_;
};

}  // namespace foothill::cc
