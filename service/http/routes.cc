#include "service/http/routes.h"

#include <algorithm>
#include <utility>

#include "absl/strings/ascii.h"
#include "absl/strings/match.h"
#include "absl/strings/numbers.h"
#include "absl/strings/str_cat.h"
#include "absl/strings/str_replace.h"
#include "absl/strings/str_split.h"
#include "absl/strings/strip.h"
#include "core/base/text.h"
#include "service/api/errors.h"
#include "service/http/files.h"

namespace arbiter {
namespace {

const Method* MethodAt(std::string_view path) {
  if (!absl::ConsumePrefix(&path, "/") || !absl::ConsumePrefix(&path, kServiceName) ||
      !absl::ConsumePrefix(&path, "/"))
    return nullptr;
  // One POST is not a stream, and this is the same work in one call.
  return FindMethod(path == "ReviewGames" ? "ReviewPgn" : path);
}

HttpReply BadHeader(std::string_view name, std::string_view value, std::string_view wanted,
                    int http_status = 0) {
  return ErrorReply(FieldError(name, reasons::kInvalidValue,
                               absl::StrCat("it must be ", wanted, ", not ", Quoted(value))),
                    http_status);
}

HttpReply WrongVerb(std::string_view allowed) {
  HttpReply reply =
      ErrorReply(absl::UnimplementedError(absl::StrCat("this path takes only ", allowed)), 405);
  reply.AddHeader("allow", allowed);
  return reply;
}

std::optional<Format> FormatOf(std::string_view content_type, const Method& method) {
  const std::string_view type =
      absl::StripAsciiWhitespace(content_type.substr(0, content_type.find(';')));
  const auto is = [type](std::string_view name) { return absl::EqualsIgnoreCase(type, name); };
  if (is("application/json")) return Format::kJson;
  if (is("application/proto")) return Format::kBinary;
  if (method.work == Method::Work::kReview &&
      (is("application/x-chess-pgn") || is("application/vnd.chess-pgn")))
    return Format::kPgn;
  return std::nullopt;
}

// The query, after the content type's charset. UTF-8 is left to be detected, as clients name it by
// habit.
std::string OptionsOfPgn(const HttpRequest& request) {
  const std::string type =
      absl::StrReplaceAll(absl::AsciiStrToLower(request.content_type), {{"\"", ""}, {" ", ""}});
  for (std::string_view parameter : absl::StrSplit(type, absl::ByAnyChar(";&"))) {
    if (absl::ConsumePrefix(&parameter, "charset=") && parameter != "utf-8")
      return absl::StrCat("encoding=", parameter, "&", request.query);
  }
  return request.query;
}

std::variant<HttpCall, HttpReply> RouteCall(const HttpRequest& request, const Method& method) {
  const std::optional<Format> format = FormatOf(request.content_type, method);
  if (!format) {
    const std::string types =
        absl::StrCat("application/json, application/proto",
                     method.work == Method::Work::kReview ? ", application/x-chess-pgn" : "");
    HttpReply reply = BadHeader("content-type", request.content_type, "one of " + types, 415);
    reply.AddHeader("accept-post", types);
    return reply;
  }
  if (!request.protocol_version.empty() && request.protocol_version != "1")
    return BadHeader("connect-protocol-version", request.protocol_version, "1");
  if (*format != Format::kPgn && method.work == Method::Work::kReview && !request.query.empty())
    return ErrorReply(
        FieldError("options", reasons::kInvalidValue,
                   "a query is read only with a body of PGN; put them in the request"));

  const std::string encoding = absl::AsciiStrToLower(request.content_encoding);
  HttpCall call{
      &method,
      {Arrival::Protocol::kConnect, *format, *format == Format::kPgn ? OptionsOfPgn(request) : ""},
      encoding == "gzip" || encoding == "deflate"};
  if (!call.compressed && !encoding.empty() && encoding != "identity") {
    HttpReply reply = ErrorReply(absl::UnimplementedError(absl::StrCat(
        "content-encoding: it must be gzip, deflate or identity, not ", Quoted(encoding))));
    reply.AddHeader("accept-encoding", "gzip, deflate");
    return reply;
  }
  if (!request.timeout_ms.empty()) {
    uint64_t millis = 0;
    if (request.timeout_ms.size() > 10 || !absl::SimpleAtoi(request.timeout_ms, &millis))
      return BadHeader("connect-timeout-ms", request.timeout_ms, "a number of at most 10 digits");
    call.timeout = std::chrono::milliseconds(millis);
  }
  return call;
}

}  // namespace

std::variant<HttpCall, HttpReply> Route(const HttpRequest& request) {
  if (const Method* method = MethodAt(request.path)) {
    if (request.method == "POST") return RouteCall(request, *method);
    return request.method == "OPTIONS" ? HttpReply{204, "allow: POST\r\n"} : WrongVerb("POST");
  }
  if (std::optional<HttpReply> file = FileReply(request.path))
    return request.method == "GET" || request.method == "HEAD" ? *std::move(file)
                                                               : WrongVerb("GET, HEAD");
  return ErrorReply(absl::UnimplementedError(
                        absl::StrCat("no method or page is at this path; each method is at /",
                                     kServiceName, "/METHOD, as /openapi.json lists")),
                    404);
}

HttpReply PageReply(const HttpRequest& request,
                    const std::function<Page(std::string_view)>& pages) {
  if (request.method != "GET" && request.method != "HEAD") return WrongVerb("GET, HEAD");
  Page page = pages(request.path);
  HttpReply reply{.status = page.status, .body = std::move(page.text)};
  reply.AddHeader("content-type", "text/plain; version=0.0.4; charset=utf-8");
  return reply;
}

void AllowOrigin(const HttpRequest& request, std::span<const std::string> origins,
                 HttpReply& reply) {
  if (origins.empty()) return;
  reply.AddHeader("vary", "origin");
  const auto match = std::ranges::find_if(origins, [&request](const std::string& origin) {
    return origin == "*" || absl::EqualsIgnoreCase(origin, request.origin);
  });
  if (request.origin.empty() || match == origins.end()) return;
  reply.AddHeader("access-control-allow-origin", *match == "*" ? *match : request.origin);
  reply.AddHeader("access-control-expose-headers", "arbiter-reason, arbiter-field");
  if (request.method != "OPTIONS") return;
  reply.AddHeader("access-control-allow-methods", "POST");
  reply.AddHeader("access-control-allow-headers",
                  "authorization, content-type, content-encoding, connect-protocol-version, "
                  "connect-timeout-ms, "
                  "traceparent, tracestate, baggage, x-user-agent");
  reply.AddHeader("access-control-max-age", "7200");
}

}  // namespace arbiter
