#include "service/dispatch/inflate.h"

#include <algorithm>

#include "absl/cleanup/cleanup.h"
#include "service/api/errors.h"
#include "zlib.h"

namespace arbiter {

absl::StatusOr<std::string> Inflate(std::string_view compressed, size_t most) {
  constexpr int kEitherHeader = MAX_WBITS + 32;
  z_stream stream{};
  if (inflateInit2(&stream, kEitherHeader) != Z_OK)
    return Overloaded("there is no memory to inflate the request");
  const absl::Cleanup end = [&stream] { inflateEnd(&stream); };
  stream.next_in = reinterpret_cast<Bytef*>(const_cast<char*>(compressed.data()));
  stream.avail_in = static_cast<uInt>(compressed.size());
  std::string plain;
  int result = Z_OK;
  while (result == Z_OK && stream.total_out <= most) {
    plain.resize(std::min(std::max(2 * plain.size(), 4 * compressed.size() + 64), most + 1));
    stream.next_out = reinterpret_cast<Bytef*>(plain.data() + stream.total_out);
    stream.avail_out = static_cast<uInt>(plain.size() - stream.total_out);
    result = inflate(&stream, Z_NO_FLUSH);
  }
  if (stream.total_out > most) return absl::ResourceExhaustedError("it inflates too far");
  if (result != Z_STREAM_END || stream.avail_in != 0)
    return FieldError("request", reasons::kInvalidValue,
                      "it is marked as compressed, but is not valid gzip or deflate data");
  plain.resize(stream.total_out);
  return plain;
}

}  // namespace arbiter
