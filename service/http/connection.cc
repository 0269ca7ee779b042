#include "service/http/connection.h"

#include <algorithm>
#include <boost/asio/post.hpp>
#include <cstring>
#include <utility>

#include "absl/strings/match.h"
#include "absl/strings/str_cat.h"
#include "service/api/errors.h"
#include "service/dispatch/priority.h"

namespace arbiter {
namespace {

// Closing with a request unread would reset the connection, and the caller could lose the reply.
// So this much more is read, and dropped.
constexpr absl::Duration kLinger = absl::Seconds(2);
constexpr int64_t kMostDiscarded = 32 << 20;
constexpr absl::Duration kLastChance = absl::Milliseconds(250);

std::chrono::steady_clock::time_point After(absl::Duration wait) {
  return std::chrono::steady_clock::now() + absl::ToChronoNanoseconds(wait);
}

}  // namespace

HttpConnection::HttpConnection(HttpShared& shared, Socket socket, TlsContext tls)
    : shared_(shared),
      stream_(std::move(socket), std::move(tls)),
      peer_(stream_.Peer()),
      retire_at_(After(shared.options.max_age)),
      timer_(stream_.executor()) {}

void HttpConnection::Start() {
  parser_.emplace(shared_.dispatcher.options().caller_header);
  close_at_ = After(shared_.dispatcher.options().idle_timeout);
  Watch();
  stream_.Handshake([this, self = shared_from_this()](bool ok) {
    if (!ok) return Close();
    certificate_ = stream_.PeersCertificate();
    KeepReading();
  });
}

void HttpConnection::AwaitRequest() {
  phase_ = Phase::kHead;
  parser_.emplace(shared_.dispatcher.options().caller_header);
  CloseAfter(shared_.draining ? kLastChance : shared_.dispatcher.options().idle_timeout);
  Advance();
}

void HttpConnection::KeepReading() {
  if (reading_ || closed_ || input_ended_) return;
  std::memmove(input_, input_ + input_start_, input_end_ - input_start_);
  input_end_ -= std::exchange(input_start_, 0);
  if (input_end_ == sizeof(input_)) return;
  reading_ = true;
  stream_.Read(std::span(input_).subspan(input_end_),
               [this, self = shared_from_this()](size_t bytes) {
                 reading_ = false;
                 input_end_ += bytes;
                 input_ended_ = bytes == 0;
                 // Uploads could keep this thread busy for many milliseconds.
                 thread_local Courtesy courtesy;
                 if (input_end_ == sizeof(input_)) courtesy.Show();
                 Advance();
               });
}

void HttpConnection::Advance() {
  namespace http = boost::beast::http;
  while (!closed_ && input_start_ < input_end_ && phase_ <= Phase::kBody) {
    boost::beast::error_code error;
    const size_t size = input_end_ - input_start_;
    const size_t taken =
        parser_->put(boost::asio::const_buffer(input_ + input_start_, size), error);
    input_start_ += taken;
    if (error == http::error::need_more && size - taken < sizeof(input_)) break;
    if (error == http::error::need_more || error == http::error::header_limit) {
      Refuse(FieldError("request", reasons::kLimitExceeded,
                        absl::StrCat("its headers exceed the limit of ", sizeof(input_), " bytes")),
             431);
    } else if (error) {
      Refuse(
          FieldError("request", reasons::kInvalidValue, "it is not HTTP/1.1: " + error.message()),
          400);
    } else if (phase_ == Phase::kBody) {
      PassOnBody();
    } else if (parser_->is_header_done()) {
      Begin();
    }
  }
  if (phase_ == Phase::kLingering)
    discarded_ += static_cast<int64_t>(input_end_ - std::exchange(input_start_, input_end_));
  const bool has_reply_due = phase_ == Phase::kWorking || phase_ == Phase::kReplying;
  if ((input_ended_ && !has_reply_due) || discarded_ > kMostDiscarded) Close();
  KeepReading();
}

void HttpConnection::Begin() {
  const HttpRequest& request = parser_->request;
  // Otherwise we and a proxy could differ on where the request ends.
  if (!request.transfer_encoding.empty() &&
      !absl::EqualsIgnoreCase(request.transfer_encoding, "chunked")) {
    parser_.emplace();
    Refuse(FieldError("transfer-encoding", reasons::kInvalidValue, "it must be chunked"), 400);
    return;
  }
  std::variant<HttpCall, HttpReply> route =
      shared_.options.pages ? PageReply(request, shared_.options.pages) : Route(request);
  if (auto* reply = std::get_if<HttpReply>(&route)) {
    Send(std::move(*reply));
    return;
  }
  call_ = std::get<HttpCall>(std::move(route));
  if (call_.timeout) deadline_ = std::chrono::steady_clock::now() + *call_.timeout;
  close_at_ = Instant::max();
  phase_ = Phase::kBody;
  parser_->eager(true);
  kept_for_exchange_ = shared_from_this();
  exchange_ = &shared_.dispatcher.Open(*call_.method, *this, call_.arrival);
  exchange_->Start();
  PassOnBody();
  if (phase_ != Phase::kBody || !absl::EqualsIgnoreCase(request.expect, "100-continue")) return;
  writing_ = true;
  stream_.Write("HTTP/1.1 100 Continue\r\n\r\n", "",
                [this, self = shared_from_this()](size_t /*bytes*/) {
                  writing_ = false;
                  if (phase_ == Phase::kReplying) Flush();
                });
}

void HttpConnection::PassOnBody() {
  std::string& body = parser_->request.body;
  if (parser_->is_done()) {
    phase_ = Phase::kWorking;
    exchange_->OnMessage(body.size(), call_.compressed, [&body] { return std::move(body); });
  } else if (!exchange_->OnArriving(body.capacity(),
                                    parser_->content_length().value_or(body.size()))) {
    phase_ = Phase::kWorking;
  }
  if (phase_ != Phase::kBody) std::string().swap(body);
}

void HttpConnection::Refuse(const absl::Status& status, int http_status) {
  if (exchange_ == nullptr) {
    Send(ErrorReply(status, http_status));
    return;
  }
  phase_ = Phase::kWorking;
  exchange_->OnUnreadable(status);
}

void HttpConnection::Finish(const absl::Status& status, std::optional<std::string> message) {
  HttpReply reply =
      status.ok() ? AnswerReply(call_.arrival.format, *std::move(message)) : ErrorReply(status);
  boost::asio::post(stream_.executor(),
                    [self = shared_from_this(), reply = std::move(reply)]() mutable {
                      self->Send(std::move(reply));
                    });
}

void HttpConnection::Abort() {
  boost::asio::post(stream_.executor(), [self = shared_from_this()] { self->Close(); });
}

bool HttpConnection::PastDeadline() const {
  return call_.timeout && std::chrono::steady_clock::now() >= deadline_;
}

std::string_view HttpConnection::Header(std::string_view name) const {
  if (name == "traceparent") return parser_->request.traceparent;
  return name == "tracestate" ? parser_->request.tracestate : parser_->request.caller;
}

void HttpConnection::Send(HttpReply reply) {
  phase_ = Phase::kReplying;
  reply_ = std::move(reply);
  std::string().swap(parser_->request.body);
  AllowOrigin(parser_->request, shared_.options.cors_origins, reply_);
  if (exchange_ == nullptr) CloseAfter(shared_.dispatcher.options().idle_timeout);
  if (!writing_) Flush();
}

void HttpConnection::Flush() {
  const bool keep_alive = parser_->is_done() && parser_->keep_alive() && !shared_.draining &&
                          std::chrono::steady_clock::now() < retire_at_;
  reply_head_ = reply_.Head(keep_alive);
  stream_.Write(reply_head_, parser_->request.method == "HEAD" ? "" : reply_.content(),
                [this, self = shared_from_this(), keep_alive](size_t bytes) {
                  if (bytes == 0) Close();
                  Sent(keep_alive);
                });
}

void HttpConnection::Sent(bool keep_alive) {
  std::string().swap(reply_.body);
  if (exchange_ != nullptr) std::exchange(exchange_, nullptr)->OnClosed();
  kept_for_exchange_.reset();
  if (closed_) return;
  if (keep_alive) {
    AwaitRequest();
    return;
  }
  phase_ = Phase::kLingering;
  stream_.EndOutput();
  CloseAfter(parser_->is_done() ? kLastChance : kLinger);
  Advance();
}

void HttpConnection::Hurry() {
  if (exchange_ == nullptr) CloseAfter(kLastChance);
}

void HttpConnection::Close() {
  if (closed_.exchange(true)) return;
  stream_.Close();
  timer_.cancel();
  if (phase_ != Phase::kBody) return;
  phase_ = Phase::kWorking;
  exchange_->OnInputEnded();
}

void HttpConnection::CloseAfter(absl::Duration wait) {
  close_at_ = After(wait);
  if (close_at_ < timer_.expiry()) Watch();
}

// Setting the timer costs a system call, so it is left to run while the time only moves later.
void HttpConnection::Watch() {
  if (closed_) return;
  timer_.expires_at(std::min(close_at_, After(shared_.dispatcher.options().idle_timeout)));
  timer_.async_wait([this, self = shared_from_this()](const boost::system::error_code& replaced) {
    if (replaced) return;
    if (std::chrono::steady_clock::now() < close_at_) {
      Watch();
    } else if (phase_ == Phase::kHead && parser_->got_some() && !closed_) {
      Refuse(WithReason(absl::DeadlineExceededError(
                            "the request's headers took too long to come (--idle_timeout)"),
                        reasons::kIdle),
             408);
      Watch();
    } else {
      Close();
    }
  });
}

}  // namespace arbiter
