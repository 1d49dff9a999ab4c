#include "tools/foothill/zip_file.h"

#include <zip.h>

#include <algorithm>
#include <utility>

#include "tools/foothill/bad_input.h"
#include "tools/foothill/file.h"

namespace foothill::command {
namespace {

std::string MessageOf(int code) {
  zip_error_t error;
  zip_error_init_with_code(&error, code);
  std::string message = zip_error_strerror(&error);
  zip_error_fini(&error);
  return message;
}

class Member : public ByteSource {
 public:
  Member(std::shared_ptr<zip_t> archive, uint64_t index) : archive_(std::move(archive)), index_(index) {
    zip_stat_t stat;
    if (zip_stat_index(archive_.get(), index_, 0, &stat) != 0) FailToOpen();
    if (!std::in_range<int64_t>(stat.size)) throw BadInput("damaged: the archive gives its size as ", stat.size);
    size_ = static_cast<int64_t>(stat.size);
    Rewind();
  }

  int64_t size() const override { return size_; }

  void Read(int64_t offset, void* to, int64_t bytes) override {
    if (unpacked_ == nullptr && offset != position_) Unpack();
    if (unpacked_ != nullptr) return unpacked_->Read(offset, to, bytes);
    ReadNext(to, bytes);
  }

 private:
  [[noreturn]] void FailToOpen() const { throw BadInput("cannot be unpacked: ", zip_strerror(archive_.get())); }

  void Rewind() {
    stream_.reset(zip_fopen_index(archive_.get(), index_, 0));
    if (stream_ == nullptr) FailToOpen();
    position_ = 0;
  }

  int64_t ReadUpTo(void* to, int64_t bytes) {
    const int64_t count = zip_fread(stream_.get(), to, bytes);
    if (count < 0) throw BadInput("damaged: ", zip_file_strerror(stream_.get()));
    return count;
  }

  void ReadNext(void* to, int64_t bytes) {
    for (int64_t done = 0; done < bytes;) {
      const int64_t count = ReadUpTo(static_cast<char*>(to) + done, bytes - done);
      if (count == 0) throw BadInput("damaged: shorter than the ", size_, " bytes that the archive states");
      done += count;
    }
    position_ += bytes;
    // libzip checks the CRC only when a read meets the end.
    if (char extra = 0; position_ == size_ && ReadUpTo(&extra, 1) != 0)
      throw BadInput("damaged: longer than the ", size_, " bytes that the archive states");
  }

  // A deflated stream cannot seek, and starting it again for each read would take quadratic time.
  void Unpack() {
    Rewind();
    std::unique_ptr<File> file = File::Temporary();
    std::vector<char> buffer(size_t{1} << 20);
    while (position_ < size_) {
      const int64_t bytes = std::min<int64_t>(std::ssize(buffer), size_ - position_);
      ReadNext(buffer.data(), bytes);
      file->Append(buffer.data(), bytes);
    }
    unpacked_ = std::move(file);
  }

  std::shared_ptr<zip_t> archive_;
  uint64_t index_;
  int64_t size_ = 0;
  std::unique_ptr<zip_file_t, decltype(&zip_fclose)> stream_{nullptr, zip_fclose};
  int64_t position_ = 0;
  std::unique_ptr<File> unpacked_;
};

}  // namespace

ZipFile::ZipFile(const std::filesystem::path& path) {
  int code = ZIP_ER_OK;
  zip_t* archive = zip_open(path.c_str(), ZIP_RDONLY, &code);
  if (code == ZIP_ER_NOZIP) throw BadInput("truncated, or not a zip archive: it does not end with a zip directory");
  if (archive == nullptr) throw BadInput("the zip directory cannot be read: ", MessageOf(code));
  archive_.reset(archive, zip_discard);
}

std::vector<std::string> ZipFile::Names() const {
  std::vector<std::string> names(zip_get_num_entries(archive_.get(), 0));
  for (size_t index = 0; index < names.size(); ++index) {
    const char* name = zip_get_name(archive_.get(), index, 0);
    if (name == nullptr) throw BadInput("the zip directory cannot be read: ", zip_strerror(archive_.get()));
    names[index] = name;
  }
  return names;
}

std::unique_ptr<ByteSource> ZipFile::Open(uint64_t index) const { return std::make_unique<Member>(archive_, index); }

}  // namespace foothill::command
