#ifndef SERVICE_HTTP_REPLY_H_
#define SERVICE_HTTP_REPLY_H_

#include <string>
#include <string_view>

#include "absl/status/status.h"
#include "service/api/format.h"

namespace arbiter {

struct HttpReply {
  void AddHeader(std::string_view name, std::string_view value);
  std::string_view content() const { return file.empty() ? body : file; }
  // The status line and all the headers.
  std::string Head(bool keep_alive) const;

  int status = 200;
  std::string headers;
  std::string body;
  std::string_view file;  // Instead of `body`: text that outlasts the reply.
};

// A call's answer, by the Connect protocol.
HttpReply AnswerReply(Format format, std::string answer);
// A failure, likewise. `http_status` is for one that HTTP has a more exact status for.
HttpReply ErrorReply(const absl::Status& status, int http_status = 0);

}  // namespace arbiter

#endif  // SERVICE_HTTP_REPLY_H_
