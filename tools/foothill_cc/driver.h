// Carries out a command line with the system's compiler.
//
// The compiler first expands a source's includes, and nothing else. That one text holds every launch, those in headers
// and macro bodies too, and line markers that name the user's files. It is rewritten and compiled in the source's
// place. A source without launches is compiled as it is.
//
// A source that tests for the kind of core is preprocessed once for each kind, and the two results are merged.
#pragma once

#include <optional>
#include <string>

#include "tools/foothill_cc/command_line.h"
#include "tools/foothill_cc/files.h"
#include "tools/foothill_cc/process.h"

namespace foothill::cc {

// A compiler, and what goes around the user's arguments.
struct Toolchain {
  Words compiler;  // with the options that the user's may override
  Words includes;  // searched after the user's
  Words libraries;
};

// Throws ProgramFailed, MalformedLaunch or another std::exception.
class Driver {
 public:
  Driver(Toolchain toolchain, CommandLine command_line);

  void Build();
  // For one source and an output; see WriteLauncherFiles.
  void GenerateLaunchers();

 private:
  struct Expansion {
    std::string text;
    std::string diagnostics;
    Words macros;
    std::optional<ProgramFailed> failure = {};
    bool differs_by_core = false;
  };

  bool CompilerIsClang();
  Words Compiler() const;
  Words ReadOriginal(const std::string& source, const Words& macros) const;
  Words ReadExpanded(const std::string& text, const std::string& source, const Words& macros);
  Words GccExpansionOptions();
  Expansion ExpandIncludes(const std::string& source, const Words& macros, const Words& options = {});
  static Expansion Succeeded(Expansion expansion);
  Expansion Expand(const std::string& source);
  std::string Preprocess(const Expansion& expansion, const std::string& source);
  std::string PreprocessForBothCores(const std::string& source);
  void Compile(const std::string& source, const Words& goal);
  void Link();

  Toolchain toolchain_;
  CommandLine command_line_;
  DeferredSignals signals_;  // must outlive the folder
  TemporaryFolder folder_;
  bool clang_;
};

}  // namespace foothill::cc
