// Writes a message straight as bytes. Building a `Game` from protobuf's classes, sizing it and
// serialising it takes twice as long as ruling on its move. So the parts that every answer has are
// written here, and the rare ones are built as usual and added.

#ifndef SERVICE_API_WIRE_WRITER_H_
#define SERVICE_API_WIRE_WRITER_H_

#include <cstddef>
#include <cstdint>
#include <string>
#include <string_view>

#include "absl/time/time.h"
#include "core/base/varint.h"
#include "google/protobuf/message.h"

namespace arbiter {

// Each function takes a field's number first. `Set` leaves a default value out, as proto3 does.
// `Add` is for an item of a list, or a field whose presence shows.
class WireWriter {
 public:
  // Appends to `out`, which is complete once the writer is gone.
  explicit WireWriter(std::string& out) : out_(out), at_(out.data() + out.size()), end_(at_) {}
  ~WireWriter() { out_.erase(size()); }
  WireWriter(const WireWriter&) = delete;
  WireWriter& operator=(const WireWriter&) = delete;

  // Of all of `out`, so far.
  size_t size() const { return at_ - out_.data(); }

  void Set(int field, int64_t number) {
    if (number != 0) Add(field, number);
  }
  void Set(int field, std::string_view text) {
    if (!text.empty()) Add(field, text);
  }

  void Add(int field, int64_t number);
  void Add(int field, std::string_view text);
  void Add(int field, absl::Time time);
  void Add(int field, absl::Duration duration);
  void Add(int field, const google::protobuf::Message& message);

  // A message whose fields `write` gives to this writer.
  void Nest(int field, const auto& write) {
    const size_t start = Open(field);
    write();
    Close(start);
  }
  // The same, but quicker if the message has from 128 bytes to 16 KiB, and slower otherwise.
  void NestLong(int field, const auto& write) {
    const size_t start = Open(field) + 1;
    ++at_;
    write();
    PutLength(start, 2);
  }
  // A message that `fill` is given a pointer to.
  template <typename Message>
  void Build(int field, const auto& fill) {
    Message message;
    fill(&message);
    Add(field, message);
  }

  // Whole fields of the message that is being written.
  void Append(std::string_view bytes);
  void Append(const google::protobuf::Message& message);

 private:
  char* Room(size_t bytes) {
    if (static_cast<size_t>(end_ - at_) < bytes) [[unlikely]]
      Grow(bytes);
    return at_;
  }
  void Grow(size_t bytes);
  void AddSeconds(int field, int64_t seconds, int64_t nanos);
  // Leaves one byte for the length, and returns the place after it.
  size_t Open(int field);
  void Close(size_t start);
  // Puts the length of what follows `start` in the `gap` before it, which it makes fit.
  void PutLength(size_t start, size_t gap);

  std::string& out_;
  char* at_;
  char* end_;
};

// The bytes that `write` gives to a writer.
std::string Written(const auto& write) {
  std::string bytes;
  {
    WireWriter out(bytes);
    write(out);
  }
  return bytes;
}

// Gives `parent` a message field that `write` writes. Accessors see it only after `Reparse`.
template <typename Message>
void AddWritten(int field, Message* parent, const auto& write) {
  parent->mutable_unknown_fields()->AddLengthDelimited(field, Written(write));
}

// Sets `copy` to the message as a client would get it.
inline void Reparse(const google::protobuf::Message& message, google::protobuf::Message& copy) {
  (void)copy.ParseFromString(message.SerializeAsString());
}

}  // namespace arbiter

#endif  // SERVICE_API_WIRE_WRITER_H_
