#include "clients/cli/input_file.h"

#include <sys/stat.h>
#include <zlib.h>
#include <zstd.h>

#include <cerrno>
#include <cstring>
#include <utility>

#include "absl/strings/str_cat.h"
#include "core/base/status_macros.h"

namespace arbiter::cli {

class Unpacker {
 public:
  virtual ~Unpacker() = default;

  // Takes from the front of `in`, and returns how much of `out` it filled.
  virtual absl::StatusOr<size_t> Unpack(std::string_view& in, std::string& out) = 0;

  bool at_boundary = false;  // The file may end here.
};

namespace {

constexpr size_t kChunkBytes = 64 << 10;

class Gzip : public Unpacker {
 public:
  Gzip() { inflateInit2(&stream_, 16 + MAX_WBITS); }
  ~Gzip() override { inflateEnd(&stream_); }

  absl::StatusOr<size_t> Unpack(std::string_view& in, std::string& out) override {
    if (at_boundary && in.empty()) return 0;
    if (at_boundary) inflateReset(&stream_);  // Archives joined with cat have several members.
    stream_.next_in = reinterpret_cast<Bytef*>(const_cast<char*>(in.data()));
    stream_.avail_in = static_cast<uInt>(in.size());
    stream_.next_out = reinterpret_cast<Bytef*>(out.data());
    stream_.avail_out = static_cast<uInt>(out.size());
    const int result = inflate(&stream_, Z_NO_FLUSH);
    if (result != Z_OK && result != Z_STREAM_END && result != Z_BUF_ERROR)
      return absl::DataLossError("the gzip data is damaged");
    at_boundary = result == Z_STREAM_END;
    in.remove_prefix(in.size() - stream_.avail_in);
    return out.size() - stream_.avail_out;
  }

 private:
  z_stream stream_{};
};

class Zstandard : public Unpacker {
 public:
  Zstandard() { ZSTD_DCtx_setParameter(context_, ZSTD_d_windowLogMax, 31); }
  ~Zstandard() override { ZSTD_freeDCtx(context_); }

  absl::StatusOr<size_t> Unpack(std::string_view& in, std::string& out) override {
    if (at_boundary && in.empty()) return 0;
    ZSTD_inBuffer source{in.data(), in.size(), 0};
    ZSTD_outBuffer target{out.data(), out.size(), 0};
    const size_t result = ZSTD_decompressStream(context_, &target, &source);
    if (ZSTD_isError(result) != 0)
      return absl::DataLossError(
          absl::StrCat("the Zstandard data is damaged: ", ZSTD_getErrorName(result)));
    at_boundary = result == 0;
    in.remove_prefix(source.pos);
    return target.pos;
  }

 private:
  ZSTD_DCtx* context_ = ZSTD_createDCtx();
};

}  // namespace

InputFile::InputFile(std::FILE* file) : file_(file), packed_(kChunkBytes, '\0') {
  struct stat facts{};
  if (fstat(fileno(file), &facts) == 0) size_ = facts.st_size;
}

InputFile::~InputFile() {
  if (file_ != stdin) std::fclose(file_);
}

absl::StatusOr<std::unique_ptr<InputFile>> InputFile::Open(const std::string& path) {
  std::FILE* file = path == "-" ? stdin : std::fopen(path.c_str(), "rb");
  if (file == nullptr) return absl::NotFoundError(std::strerror(errno));
  std::unique_ptr<InputFile> input(new InputFile(file));
  ARBITER_RETURN_IF_ERROR(input->Refill());
  const std::string_view start = input->unread_;
  if (start.starts_with("\x1F\x8B")) input->unpacker_ = std::make_unique<Gzip>();
  // The second form is the skippable frame that parallel compressors write first.
  if (start.starts_with("\x28\xB5\x2F\xFD") || start.starts_with("\x50\x2A\x4D\x18"))
    input->unpacker_ = std::make_unique<Zstandard>();
  if (start.starts_with("PK\x03\x04") || start.starts_with("BZh91AY") ||
      start.starts_with("\xFD"
                        "7zXZ")) {
    return absl::InvalidArgumentError(
        "No games found: it is a zip, bzip2 or xz archive; unpack it first");
  }
  if (input->unpacker_ != nullptr) input->unpacked_.resize(kChunkBytes);
  return input;
}

absl::Status InputFile::Refill() {
  unread_ = {packed_.data(), std::fread(packed_.data(), 1, packed_.size(), file_)};
  consumed_ += std::ssize(unread_);
  return std::ferror(file_) != 0 ? absl::DataLossError(std::strerror(errno)) : absl::OkStatus();
}

absl::StatusOr<std::string_view> InputFile::Read() {
  while (true) {
    if (unread_.empty()) ARBITER_RETURN_IF_ERROR(Refill());
    if (unpacker_ == nullptr) return std::exchange(unread_, {});
    const bool ended = unread_.empty();
    ARBITER_ASSIGN_OR_RETURN(const size_t size, unpacker_->Unpack(unread_, unpacked_));
    if (size > 0 || (ended && unpacker_->at_boundary))
      return std::string_view(unpacked_).substr(0, size);
    if (ended) return absl::DataLossError("the compressed file is cut short");
  }
}

}  // namespace arbiter::cli
