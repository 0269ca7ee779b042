// What the head of a request asks for.

#ifndef SERVICE_HTTP_ROUTES_H_
#define SERVICE_HTTP_ROUTES_H_

#include <chrono>
#include <optional>
#include <span>
#include <string>
#include <variant>

#include "service/api/methods.h"
#include "service/dispatch/caller.h"
#include "service/http/door.h"
#include "service/http/reply.h"
#include "service/http/request.h"

namespace arbiter {

struct HttpCall {
  const Method* method = nullptr;
  Arrival arrival;
  bool compressed = false;
  std::optional<std::chrono::milliseconds> timeout;
};

// A call for the dispatcher, or the reply itself: a file, a preflight's answer or a refusal.
std::variant<HttpCall, HttpReply> Route(const HttpRequest& request);

// The reply on a port that serves only `pages`.
HttpReply PageReply(const HttpRequest& request, const std::function<Page(std::string_view)>& pages);

// Lets a page from the request's origin read `reply`, if `origins` has that one or "*".
void AllowOrigin(const HttpRequest& request, std::span<const std::string> origins,
                 HttpReply& reply);

}  // namespace arbiter

#endif  // SERVICE_HTTP_ROUTES_H_
