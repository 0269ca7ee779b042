#ifndef SERVICE_HTTP_FILES_H_
#define SERVICE_HTTP_FILES_H_

#include <optional>
#include <string_view>

#include "service/http/reply.h"

namespace arbiter {

// The file at `path`, among those built into the server: the console's, and /openapi.json.
std::optional<HttpReply> FileReply(std::string_view path);

}  // namespace arbiter

#endif  // SERVICE_HTTP_FILES_H_
