#include "tools/foothill/contents.h"

#include "tools/foothill/file.h"
#include "tools/foothill/file_format.h"
#include "tools/foothill/npy_header.h"
#include "tools/foothill/safetensors_header.h"
#include "tools/foothill/zip_file.h"

namespace foothill::command {
namespace {

StoredArray ReadNpy(const Location& location, const std::shared_ptr<ByteSource>& source) {
  const Layout layout = ReadNpyHeader(*source);
  return {location, source, layout, source->size()};
}

/// `open` makes the array from its location.
template <class Open>
void AddMember(Archive& archive, const std::string& path, const std::string& name, const Open& open) {
  const auto open_named = [open, location = Location{path, name}] {
    return WithLocation(location, [&] { return open(location); });
  };
  if (!archive.arrays.emplace(name, open_named).second)
    throw BadInput("holds two arrays named '", absl::Utf8SafeCHexEscape(name), "'");
}

Archive ReadNpz(const std::string& path) {
  const ZipFile zip(path);
  const std::vector<std::string> names = zip.Names();
  Archive archive;
  for (size_t index = 0; index < names.size(); ++index) {
    const std::string& name = names[index];
    if (FormatOfName(name) == Format::kNpy) {
      AddMember(archive, path, name.substr(0, name.rfind('.')),
                [zip, index](const Location& location) { return ReadNpy(location, zip.Open(index)); });
    } else if (!name.ends_with('/')) {
      archive.skipped.push_back({{path, name}, "not a .npy file"});
    }
  }
  return archive;
}

Archive ReadSafetensors(const std::string& path, const std::shared_ptr<ByteSource>& file) {
  Archive archive;
  for (const auto& [name, entry] : ReadSafetensorsHeader(*file)) {
    AddMember(archive, path, name, [file, tensor = entry](const Location& location) {
      CheckShape(tensor.shape);
      const Layout layout{.dtype = &SafetensorsDtype(tensor.dtype), .shape = tensor.shape, .offset = tensor.begin};
      return StoredArray(location, file, layout, tensor.end);
    });
  }
  return archive;
}

}  // namespace

Contents ReadContents(const std::filesystem::path& path) {
  const Location location{path};
  return WithLocation(location, [&]() -> Contents {
    const std::shared_ptr<ByteSource> file = File::Open(path);
    const Format format = FormatOfFile(path, *file);
    if (format == Format::kRaw) return StoredArray(location, file);
    if (format == Format::kNpy) return ReadNpy(location, file);
    return format == Format::kNpz ? ReadNpz(path) : ReadSafetensors(path, file);
  });
}

}  // namespace foothill::command
