#include "service/api/format.h"

#include <utility>

#include "absl/strings/str_cat.h"
#include "core/base/check.h"
#include "core/base/status_macros.h"
#include "google/protobuf/json/json.h"
#include "service/api/errors.h"
#include "service/api/json_request.h"
#include "service/api/review_query.h"

namespace arbiter {

size_t MostRequestBytes(Format format, const Limits& limits) {
  return format == Format::kJson ? limits.json_bytes : limits.request_bytes;
}

absl::Status RequestTooLarge(Format format, const Limits& limits) {
  return WithReason(
      absl::ResourceExhaustedError(absl::StrCat(
          "the request is larger than max (", MostRequestBytes(format, limits),
          format == Format::kJson ? " bytes, --max_json_bytes)" : " bytes, --max_request_bytes)")),
      reasons::kLimitExceeded);
}

int64_t MostAnswerBytes(Format format, const Limits& limits) {
  return (format == Format::kBinary ? 1LL : 2LL) * limits.response_bytes;
}

absl::Status AnswerTooLarge(std::string_view field, std::string_view what, Format format,
                            const Limits& limits) {
  return FieldError(field, reasons::kLimitExceeded,
                    absl::StrCat(what, " exceed the limit of ", MostAnswerBytes(format, limits),
                                 " bytes (", format == Format::kBinary ? "" : "in JSON, twice ",
                                 "--max_response_bytes); send less at a time"));
}

absl::StatusOr<std::string> ToBinary(Format format, std::string request, std::string_view query,
                                     const google::protobuf::Descriptor& type,
                                     const Limits& limits) {
  if (format == Format::kBinary) return request;
  if (format == Format::kPgn) {
    ARBITER_ASSIGN_OR_RETURN(v1::ReviewPgnRequest review, ReadReviewQuery(query));
    review.set_pgn(std::move(request));
    return review.SerializeAsString();
  }
  ARBITER_ASSIGN_OR_RETURN(std::string binary, JsonToBinary(request, type, limits.json_depth));
  if (binary.size() > MostRequestBytes(Format::kBinary, limits))
    return RequestTooLarge(Format::kBinary, limits);
  return binary;
}

void AppendMessage(Format format, const google::protobuf::Message& prototype, Fields write,
                   std::string& out) {
  if (format == Format::kBinary) {
    WireWriter writer(out);
    write(writer);
    return;
  }
  google::protobuf::Arena arena;
  google::protobuf::Message& whole = *prototype.New(&arena);
  (void)whole.ParseFromString(Written(write));
  // It fails only on a time that JSON cannot hold, and the codecs write none.
  const absl::Status status = google::protobuf::json::MessageToJsonString(whole, &out);
  ARBITER_DCHECK(status.ok());
}

void AppendMessage(Format format, const google::protobuf::Message& message, std::string& out) {
  AppendMessage(format, message, [&message](WireWriter& writer) { writer.Append(message); }, out);
}

void ListWriter::StartJsonItem() {
  if (out_.empty()) {
    absl::StrAppend(&out_, "{\"", name_, "\":[");
  } else {
    out_ += ',';
  }
}

void ListWriter::Add(std::string_view item) {
  if (format_ == Format::kBinary) return WireWriter(out_).Add(1, item);
  StartJsonItem();
  out_ += item;
}

void ListWriter::Add(int number, std::string_view name, const google::protobuf::Message& prototype,
                     Fields write) {
  if (format_ == Format::kBinary) {
    WireWriter writer(out_);
    writer.NestLong(1, [&] { writer.NestLong(number, [&] { write(writer); }); });
    return;
  }
  StartJsonItem();
  absl::StrAppend(&out_, "{\"", name, "\":");
  AppendMessage(format_, prototype, write, out_);
  out_ += '}';
}

std::string ListWriter::Finish() && {
  if (format_ != Format::kBinary) out_ += out_.empty() ? "{}" : "]}";
  return std::move(out_);
}

}  // namespace arbiter
