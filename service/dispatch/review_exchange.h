#ifndef SERVICE_DISPATCH_REVIEW_EXCHANGE_H_
#define SERVICE_DISPATCH_REVIEW_EXCHANGE_H_

#include <deque>
#include <optional>
#include <string>

#include "service/api/review_session.h"
#include "service/dispatch/exchange.h"

namespace arbiter {

// A review of PGN. It does one thing at a time: read a chunk, review some games on a pool,
// or write a review. So it reads nothing more until the caller has taken what is ready. ReviewPgn
// reads only once, and gathers the reviews into one answer.
class ReviewExchange final : public Exchange {
 public:
  ReviewExchange(Dispatcher& dispatcher, const Method& method, Caller& caller, Arrival arrival);
  ~ReviewExchange() override;

 private:
  void Received(std::string message, bool compressed) override;
  void InputEnded() override;
  void Written() override { Continue(); }

  void Continue();
  void Schedule();
  absl::Status TakeMessage();
  absl::Status Work(const std::atomic<bool>& give_way);

  ReviewSession session_;
  std::optional<std::string> message_;
  bool compressed_ = false;
  std::deque<std::string> ready_;
  ListWriter gathered_;
  bool has_place_ = false;  // Among the streams allowed. One that has sent nothing takes none.
  bool input_ended_ = false;
};

}  // namespace arbiter

#endif  // SERVICE_DISPATCH_REVIEW_EXCHANGE_H_
