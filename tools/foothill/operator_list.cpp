#include "tools/foothill/operator_list.h"

#include <dlfcn.h>
#include <link.h>

#include <fstream>
#include <stdexcept>
#include <string_view>
#include <vector>

#include "foothill/aclnn_precision_report.h"

namespace foothill::command {
namespace {

template <class T>
std::vector<T> ReadTable(std::ifstream& file, uint64_t offset, uint64_t bytes) {
  std::vector<T> table(bytes / sizeof(T));
  file.seekg(static_cast<std::streamoff>(offset));
  file.read(reinterpret_cast<char*>(table.data()), static_cast<std::streamsize>(table.size() * sizeof(T)));
  return table;
}

}  // namespace

std::set<std::string> ExportedOperators() {
  constexpr std::string_view kSuffix = "GetWorkspaceSize";
  Dl_info library;
  if (dladdr(reinterpret_cast<void*>(&aclnnPrecisionReport), &library) == 0)
    throw std::runtime_error("cannot find libopapi.so");
  std::ifstream file(library.dli_fname, std::ios::binary);
  file.exceptions(std::ios::failbit);
  const auto header = ReadTable<ElfW(Ehdr)>(file, 0, sizeof(ElfW(Ehdr))).front();
  const auto sections = ReadTable<ElfW(Shdr)>(file, header.e_shoff, header.e_shnum * sizeof(ElfW(Shdr)));

  std::set<std::string> operators;
  for (const auto& section : sections) {
    if (section.sh_type != SHT_DYNSYM) continue;
    const auto names = ReadTable<char>(file, sections[section.sh_link].sh_offset, sections[section.sh_link].sh_size);
    for (const auto& symbol : ReadTable<ElfW(Sym)>(file, section.sh_offset, section.sh_size)) {
      const std::string_view name = &names[symbol.st_name];
      if (symbol.st_shndx != SHN_UNDEF && name.starts_with("aclnn") && name.ends_with(kSuffix))
        operators.emplace(name.substr(0, name.size() - kSuffix.size()));
    }
  }
  return operators;
}

}  // namespace foothill::command
