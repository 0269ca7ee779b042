#include "service/http/reply.h"

#include <boost/beast/http/status.hpp>
#include <utility>

#include "absl/strings/escaping.h"
#include "absl/strings/str_cat.h"
#include "core/base/text.h"
#include "google/protobuf/json/json.h"
#include "service/api/errors.h"
#include "service/dispatch/error_details.h"

namespace arbiter {
namespace {

int HttpStatusOf(absl::StatusCode code) {
  switch (code) {
    case absl::StatusCode::kInvalidArgument:
      return 400;
    case absl::StatusCode::kNotFound:
      return 404;
    case absl::StatusCode::kResourceExhausted:
      return 429;
    case absl::StatusCode::kCancelled:
      return 499;
    case absl::StatusCode::kUnimplemented:
      return 501;
    case absl::StatusCode::kUnavailable:
      return 503;
    case absl::StatusCode::kDeadlineExceeded:
      return 504;
    default:
      return 500;
  }
}

void AppendDetail(const google::protobuf::Any& detail, std::string& out) {
  const std::string_view url = detail.type_url();
  std::string value = absl::Base64Escape(detail.value());
  value.erase(value.find_last_not_of('=') + 1);
  std::string readable;
  if (!google::protobuf::json::MessageToJsonString(detail, &readable).ok()) readable = "{}";
  absl::StrAppend(&out, R"({"type":")", url.substr(url.rfind('/') + 1), R"(","value":")", value,
                  R"(","debug":)", readable, "}");
}

}  // namespace

void HttpReply::AddHeader(std::string_view name, std::string_view value) {
  absl::StrAppend(&headers, name, ": ", value, "\r\n");
}

std::string HttpReply::Head(bool keep_alive) const {
  namespace http = boost::beast::http;
  const std::string_view reason = http::obsolete_reason(http::int_to_status(status));
  std::string head = absl::StrCat("HTTP/1.1 ", status, " ", reason, "\r\n", headers,
                                  "x-content-type-options: nosniff\r\n");
  if (status != 204) absl::StrAppend(&head, "content-length: ", content().size(), "\r\n");
  head += keep_alive ? "connection: keep-alive\r\n\r\n" : "connection: close\r\n\r\n";
  return head;
}

HttpReply AnswerReply(Format format, std::string answer) {
  HttpReply reply{.body = std::move(answer)};
  reply.AddHeader("content-type",
                  format == Format::kBinary ? "application/proto" : "application/json");
  return reply;
}

HttpReply ErrorReply(const absl::Status& status, int http_status) {
  const google::rpc::Status details = DetailsOf(status);
  const ErrorFacts facts = FactsOf(status);
  HttpReply reply{http_status != 0 ? http_status : HttpStatusOf(status.code())};
  reply.AddHeader("content-type", "application/json");
  reply.AddHeader("arbiter-reason", facts.reason);
  if (!facts.field.empty()) reply.AddHeader("arbiter-field", absl::CHexEscape(facts.field));
  absl::StrAppend(&reply.body, R"({"code":")", ConnectCodeOf(status), R"(","message":)");
  AppendJsonString(details.message(), reply.body);
  reply.body += R"(,"details":[)";
  for (const google::protobuf::Any& detail : details.details()) {
    if (reply.body.back() != '[') reply.body += ',';
    AppendDetail(detail, reply.body);
  }
  reply.body += "]}";
  return reply;
}

}  // namespace arbiter
