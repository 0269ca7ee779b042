// How a request and its answer are written. Handlers see only binary messages, so the other formats
// are turned into those, and then meet the same limits.

#ifndef SERVICE_API_FORMAT_H_
#define SERVICE_API_FORMAT_H_

#include <cstdint>
#include <string>
#include <string_view>

#include "absl/status/statusor.h"
#include "google/protobuf/message.h"
#include "service/api/call.h"
#include "service/api/wire_writer.h"

namespace arbiter {

enum class Format : uint8_t {
  kBinary,
  kJson,
  kPgn,  // The request is a PGN file, with its options in a URL's query. The answer is JSON.
};

// The limit on a request as it arrives, once inflated.
size_t MostRequestBytes(Format format, const Limits& limits);
absl::Status RequestTooLarge(Format format, const Limits& limits);
// The limit on the answers in one response.
int64_t MostAnswerBytes(Format format, const Limits& limits);
absl::Status AnswerTooLarge(std::string_view field, std::string_view what, Format format,
                            const Limits& limits);

// `request` as a binary message of `type`. `query` matters only to `kPgn`.
absl::StatusOr<std::string> ToBinary(Format format, std::string request, std::string_view query,
                                     const google::protobuf::Descriptor& type,
                                     const Limits& limits);

// Writes the fields of a message.
using Fields = absl::FunctionRef<void(WireWriter&)>;

// Appends a message of the same type as `prototype`.
void AppendMessage(Format format, const google::protobuf::Message& prototype, Fields write,
                   std::string& out);
// Appends `message` itself.
void AppendMessage(Format format, const google::protobuf::Message& message, std::string& out);

// Writes a response whose field 1 is a list, an item at a time.
class ListWriter {
 public:
  // `name` is that field's name in JSON.
  ListWriter(Format format, std::string_view name) : format_(format), name_(name) {}

  void Reserve(size_t bytes) { out_.reserve(bytes); }
  // An item from `AppendMessage`.
  void Add(std::string_view item);
  // An item that has only one message, in its field of this number and name.
  void Add(int number, std::string_view name, const google::protobuf::Message& prototype,
           Fields write);

  int64_t size() const { return std::ssize(out_); }
  std::string Finish() &&;

 private:
  void StartJsonItem();

  Format format_;
  std::string_view name_;
  std::string out_;
};

}  // namespace arbiter

#endif  // SERVICE_API_FORMAT_H_
