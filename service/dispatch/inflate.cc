#include "service/dispatch/inflate.h"

#include <algorithm>

#include "absl/cleanup/cleanup.h"
#include "service/api/errors.h"
#include "service/dispatch/priority.h"
#include "zlib.h"

namespace arbiter {

absl::StatusOr<std::string> Inflate(std::string_view compressed, size_t most) {
  constexpr int kEitherHeader = MAX_WBITS + 32;
  constexpr int kGzipHeader = MAX_WBITS + 16;
  constexpr size_t kBytesInAStep = 64 << 10;
  if (compressed.empty()) return "";  // Clients leave an empty message as it is.
  z_stream stream{};
  if (inflateInit2(&stream, kEitherHeader) != Z_OK)
    return Overloaded("there is no memory to inflate the request");
  const absl::Cleanup end = [&stream] { inflateEnd(&stream); };
  stream.next_in = reinterpret_cast<Bytef*>(const_cast<char*>(compressed.data()));
  stream.avail_in = static_cast<uInt>(compressed.size());
  std::string plain;
  Courtesy courtesy;
  size_t size = 0;
  int result = Z_OK;
  while (result == Z_OK && size <= most) {
    if (size == plain.size())
      plain.resize(std::min(std::max(2 * size, 4 * compressed.size() + 64), most + 1));
    stream.next_out = reinterpret_cast<Bytef*>(plain.data() + size);
    stream.avail_out = static_cast<uInt>(std::min(plain.size() - size, kBytesInAStep));
    result = inflate(&stream, Z_NO_FLUSH);
    size = reinterpret_cast<char*>(stream.next_out) - plain.data();
    courtesy.Show();
    // Gzip data is a series of members (RFC 1952).
    if (result == Z_STREAM_END && stream.avail_in > 0 && compressed.starts_with("\x1F\x8B"))
      result = inflateReset2(&stream, kGzipHeader);
  }
  if (size > most) return absl::ResourceExhaustedError("it inflates too far");
  if (result != Z_STREAM_END || stream.avail_in != 0)
    return FieldError("request", reasons::kInvalidValue,
                      "it is marked as compressed, but is not valid gzip or deflate data");
  plain.resize(size);
  return plain;
}

}  // namespace arbiter
