#include "service/api/wire_writer.h"

#include <algorithm>
#include <cstring>

#include "service/api/time_codec.h"

namespace arbiter {
namespace {

constexpr size_t kLongestFieldHead = 2 * kLongestVarint;

// It takes two bytes at most, as no field's number passes 2047.
char* WriteTag(int field, bool has_length, char* out) {
  const int is_long = field >= 16 ? 1 : 0;
  out[0] = static_cast<char>((field << 3 & 0x7F) | (has_length ? 2 : 0) | is_long << 7);
  out[1] = static_cast<char>(field >> 4);
  return out + 1 + is_long;
}

}  // namespace

void WireWriter::Grow(size_t bytes) {
  constexpr size_t kLargestStep = 1024;  // Each new byte is zeroed first.
  const size_t used = size();
  const size_t spare = out_.capacity() - used;
  out_.resize(used + std::max(bytes, std::clamp(spare, kLargestStep / 8, kLargestStep)));
  at_ = out_.data() + used;
  end_ = out_.data() + out_.size();
}

[[gnu::noinline]] void WireWriter::Add(int field, int64_t number) {
  at_ = WriteVarint(number, WriteTag(field, /*has_length=*/false, Room(kLongestFieldHead)));
}

[[gnu::noinline]] void WireWriter::Add(int field, std::string_view text) {
  char* const head = WriteTag(field, /*has_length=*/true, Room(kLongestFieldHead + text.size()));
  at_ = std::ranges::copy(text, WriteVarint(text.size(), head)).out;
}

[[gnu::noinline]] void WireWriter::Add(int field, absl::Time time) {
  const timespec parts = absl::ToTimespec(time);
  AddSeconds(field, parts.tv_sec, parts.tv_nsec);
}

[[gnu::noinline]] void WireWriter::Add(int field, absl::Duration duration) {
  const timespec parts = SignedParts(duration);
  AddSeconds(field, parts.tv_sec, parts.tv_nsec);
}

// A Timestamp and a Duration have the same two fields.
void WireWriter::AddSeconds(int field, int64_t seconds, int64_t nanos) {
  char* const length = WriteTag(field, /*has_length=*/true, Room(3 * kLongestFieldHead));
  char* at = length + 1;
  if (seconds != 0) at = WriteVarint(seconds, WriteTag(1, /*has_length=*/false, at));
  if (nanos != 0) at = WriteVarint(nanos, WriteTag(2, /*has_length=*/false, at));
  *length = static_cast<char>(at - length - 1);
  at_ = at;
}

[[gnu::noinline]] void WireWriter::Add(int field, const google::protobuf::Message& message) {
  Nest(field, [&] { Append(message); });
}

void WireWriter::Append(std::string_view bytes) {
  at_ = std::ranges::copy(bytes, Room(bytes.size())).out;
}

void WireWriter::Append(const google::protobuf::Message& message) {
  const size_t bytes = message.ByteSizeLong();
  message.SerializeWithCachedSizesToArray(reinterpret_cast<uint8_t*>(Room(bytes)));
  at_ += bytes;
}

[[gnu::noinline]] size_t WireWriter::Open(int field) {
  at_ = WriteTag(field, /*has_length=*/true, Room(kLongestFieldHead)) + 1;
  return size();
}

[[gnu::noinline]] void WireWriter::Close(size_t start) {
  const size_t length = size() - start;
  if (length < 0x80) {
    out_[start - 1] = static_cast<char>(length);
  } else {
    PutLength(start, 1);
  }
}

[[gnu::noinline]] void WireWriter::PutLength(size_t start, size_t gap) {
  const size_t length = size() - start;
  char head[kLongestVarint];
  const size_t needed = WriteVarint(length, head) - head;
  if (needed != gap) {
    at_ = Room(kLongestVarint) + needed - gap;
    std::memmove(&out_[start + needed - gap], &out_[start], length);
  }
  std::memcpy(&out_[start - gap], head, needed);
}

}  // namespace arbiter
