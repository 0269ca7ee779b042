#ifndef SERVICE_HTTP_CONNECTION_H_
#define SERVICE_HTTP_CONNECTION_H_

#include <atomic>
#include <boost/asio/steady_timer.hpp>
#include <chrono>
#include <memory>
#include <optional>
#include <string>

#include "service/http/door.h"
#include "service/http/routes.h"
#include "service/http/stream.h"

namespace arbiter {

// What the connections of one door share.
struct HttpShared {
  Dispatcher& dispatcher;
  const HttpOptions options;
  std::atomic<bool> draining = false;
};

// One HTTP/1.1 connection, which takes a request at a time. While that is a call, this is its
// `Caller`, and the dispatcher watches for stalls; at other times a timer does. Everything but
// `Caller`'s functions runs on the connection's own thread.
class HttpConnection final : public Caller, public std::enable_shared_from_this<HttpConnection> {
 public:
  HttpConnection(HttpShared& shared, Socket socket, TlsContext tls);

  // It keeps itself alive until it is closed.
  void Start();
  // Gives a caller who is between requests a moment to send one more.
  void Hurry();
  void Close();

 private:
  using Instant = std::chrono::steady_clock::time_point;
  enum class Phase : uint8_t { kHead, kBody, kWorking, kReplying, kLingering };

  void Read() override {}
  void Write(std::string /*message*/) override {}  // No stream is served.
  void Finish(const absl::Status& status, std::optional<std::string> message) override;
  void Abort() override;
  bool Cancelled() const override { return closed_ || input_ended_ || PastDeadline(); }
  bool PastDeadline() const override;
  std::string Peer() const override { return peer_; }
  std::string Certificate() const override { return certificate_; }
  std::string_view Header(std::string_view name) const override;

  void AwaitRequest();
  // Reads whatever the phase, which is how a caller who has left is noticed.
  void KeepReading();
  // Parses what has come.
  void Advance();
  void Begin();
  void PassOnBody();
  void Refuse(const absl::Status& status, int http_status);
  void Send(HttpReply reply);
  void Flush();
  void Sent(bool keep_alive);

  void CloseAfter(absl::Duration wait);
  void Watch();

  HttpShared& shared_;
  Stream stream_;
  const std::string peer_;
  std::string certificate_;
  const Instant retire_at_;
  boost::asio::basic_waitable_timer<std::chrono::steady_clock,
                                    boost::asio::wait_traits<std::chrono::steady_clock>,
                                    Socket::executor_type>
      timer_;
  Instant close_at_;

  char input_[RequestParser::kLongestHead];
  size_t input_start_ = 0, input_end_ = 0;
  int64_t discarded_ = 0;
  bool reading_ = false, writing_ = false;
  std::atomic<bool> closed_ = false, input_ended_ = false;

  Phase phase_ = Phase::kHead;
  std::optional<RequestParser> parser_;
  HttpCall call_;
  Instant deadline_;
  Exchange* exchange_ = nullptr;
  std::shared_ptr<HttpConnection> kept_for_exchange_;
  HttpReply reply_;
  std::string reply_head_;
};

}  // namespace arbiter

#endif  // SERVICE_HTTP_CONNECTION_H_
