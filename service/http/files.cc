#include "service/http/files.h"

#include <algorithm>
#include <utility>

namespace arbiter {
namespace {

const std::pair<std::string_view, std::string_view> kFiles[] = {
#include "service/http/files.inc"
};

constexpr std::pair<std::string_view, std::string_view> kMediaTypes[] = {
    {".html", "text/html; charset=utf-8"},
    {".css", "text/css; charset=utf-8"},
    {".js", "text/javascript; charset=utf-8"},
    {".svg", "image/svg+xml"},
    {".json", "application/json"},
    {"LICENSE", "text/plain; charset=utf-8"},
};

// The browser will run no script and load nothing but what this server gives it.
// cm-chessboard places a dragged piece by its style attribute.
constexpr std::string_view kPolicy =
    "default-src 'self'; style-src-attr 'unsafe-inline'; base-uri 'none'; form-action 'none'; "
    "frame-ancestors 'none'";

}  // namespace

std::optional<HttpReply> FileReply(std::string_view path) {
  if (!path.starts_with('/')) return std::nullopt;
  const std::string_view name =
      path == "/" || path == "/index.html" ? "console/index.html" : path.substr(1);
  const auto* file = std::ranges::find(kFiles, name, [](const auto& each) { return each.first; });
  if (file == std::end(kFiles)) return std::nullopt;
  HttpReply reply{.file = file->second};
  for (const auto& [ending, type] : kMediaTypes) {
    if (name.ends_with(ending)) reply.AddHeader("content-type", type);
  }
  reply.AddHeader("content-security-policy", kPolicy);
  reply.AddHeader("cache-control", "no-cache");
  return reply;
}

}  // namespace arbiter
