#include "service/http/request.h"

#include <algorithm>
#include <limits>
#include <utility>

#include "absl/strings/match.h"
#include "absl/strings/str_cat.h"

namespace arbiter {
namespace {

constexpr std::pair<std::string_view, std::string HttpRequest::*> kKeptHeaders[] = {
    {"content-type", &HttpRequest::content_type},
    {"content-encoding", &HttpRequest::content_encoding},
    {"transfer-encoding", &HttpRequest::transfer_encoding},
    {"expect", &HttpRequest::expect},
    {"origin", &HttpRequest::origin},
    {"connect-protocol-version", &HttpRequest::protocol_version},
    {"connect-timeout-ms", &HttpRequest::timeout_ms},
    {"traceparent", &HttpRequest::traceparent},
    {"tracestate", &HttpRequest::tracestate},
};

}  // namespace

RequestParser::RequestParser(std::string_view caller_header) : caller_header_(caller_header) {
  header_limit(kLongestHead);
  body_limit(std::numeric_limits<uint64_t>::max());  // The dispatcher has the limits.
}

void RequestParser::on_request_impl(boost::beast::http::verb /*verb*/, Text method, Text target,
                                    int /*version*/, Error& /*error*/) {
  // A proxy may send the whole URL (RFC 9112, 3.2.2).
  if (absl::StartsWithIgnoreCase(target, "http://") ||
      absl::StartsWithIgnoreCase(target, "https://"))
    target.remove_prefix(std::min(target.find_first_of("/?", target.find(':') + 3), target.size()));
  const size_t mark = std::min(target.find('?'), target.size());
  request.method = method;
  request.path = target.substr(0, mark);
  request.query = target.substr(std::min(mark + 1, target.size()));
}

void RequestParser::on_field_impl(Field /*field*/, Text name, Text value, Error& /*error*/) {
  if (absl::EqualsIgnoreCase(name, caller_header_)) request.caller = value;
  for (const auto& [kept, member] : kKeptHeaders) {
    if (!absl::EqualsIgnoreCase(name, kept)) continue;
    absl::StrAppend(&(request.*member), (request.*member).empty() ? "" : ",",
                    std::string_view(value));
    return;
  }
}

size_t RequestParser::on_body_impl(Text part, Error& /*error*/) {
  std::string& body = request.body;
  // It grows with what has come, whatever is promised, but not past the promise.
  if (const size_t needed = body.size() + part.size();
      needed > body.capacity() && content_length()) {
    std::string larger;
    larger.reserve(std::min<uint64_t>(2 * needed, *content_length()));
    larger = std::string_view(body);
    body.swap(larger);
  }
  body += part;
  return part.size();
}

}  // namespace arbiter
