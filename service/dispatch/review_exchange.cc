#include "service/dispatch/review_exchange.h"

#include <utility>

#include "core/base/status_macros.h"
#include "service/api/errors.h"
#include "service/dispatch/dispatcher.h"

namespace arbiter {
namespace {

constexpr size_t kBytesInATurn = 64 << 10;
constexpr std::chrono::milliseconds kLongestTurn(10);

}  // namespace

ReviewExchange::ReviewExchange(Dispatcher& dispatcher, const Method& method, Caller& caller,
                               Arrival arrival)
    : Exchange(dispatcher, method, caller, std::move(arrival)),
      session_(dispatcher.options().limits, arrival_.format, [this] { return ShouldStop(); }),
      gathered_(arrival_.format, "reviews") {}

ReviewExchange::~ReviewExchange() {
  if (has_place_) dispatcher_.ReleaseReviewPlace(caller_id());
}

void ReviewExchange::Received(std::string message, bool compressed) {
  has_place_ = has_place_ || dispatcher_.TakeReviewPlace(caller_id());
  if (!has_place_) {
    Finish(Overloaded("too many review streams (--max_review_streams)"));
  } else if (!Hold(message.size() + session_.held_bytes())) {
    Finish(NoRoom());
  } else {
    message_ = std::move(message);
    compressed_ = compressed;
    Schedule();
  }
}

void ReviewExchange::InputEnded() {
  input_ended_ = true;
  session_.TakeEnd();
  Continue();
}

void ReviewExchange::Continue() {
  if (Cancelled()) {
    Finish(CallCancelled());
  } else if (!ready_.empty()) {
    std::string review = std::move(ready_.front());
    ready_.pop_front();
    Write(std::move(review));
  } else if (!session_.needs_input()) {
    Schedule();
  } else if (!input_ended_ && method_.is_stream) {
    Read();
  } else if (!input_ended_) {
    InputEnded();
  } else if (const absl::Status status = session_.Conclusion(); status.ok() && !method_.is_stream) {
    Finish(status, std::move(gathered_).Finish());
  } else {
    Finish(status);
  }
}

void ReviewExchange::Schedule() {
  const bool searches = session_.searches() && !message_;
  // A game's text may be copied as its typography is folded, and its tags again as they are
  // encoded.
  const int64_t text = message_ ? DecodingBytes(message_->size(), compressed_) / 2 : 0;
  const auto run = [this](const std::atomic<bool>& give_way) {
    if (const absl::Status status = Work(give_way); status.ok()) {
      Continue();
    } else {
      Finish(status);
    }
  };
  Submit(searches ? dispatcher_.search_pool() : dispatcher_.batch_pool(),
         {.bytes = 3 * text + 6 * session_.open_bytes() + (1 << 20) +
                   (searches ? session_.search_bytes() : 0),
          .run = run},
         /*may_be_shed=*/false);
}

absl::Status ReviewExchange::TakeMessage() {
  ARBITER_ASSIGN_OR_RETURN(const std::string message,
                           Decode(*std::exchange(message_, std::nullopt), compressed_));
  return session_.Take(message);
}

absl::Status ReviewExchange::Work(const std::atomic<bool>& give_way) {
  if (Cancelled()) return CallCancelled();
  const bool on_batch_pool = message_.has_value();
  if (message_) ARBITER_RETURN_IF_ERROR(TakeMessage());
  Call call(dispatcher_.options().limits, dispatcher_.keys());
  const Instant end = std::chrono::steady_clock::now() + kLongestTurn;
  const int64_t allowed_for = session_.open_bytes();
  size_t bytes = 0;
  for (bool more = !(on_batch_pool && session_.searches()); more && !session_.needs_input();) {
    ARBITER_ASSIGN_OR_RETURN(std::vector<std::string> answers, session_.Step(call));
    for (std::string& answer : answers) {
      bytes += answer.size();
      if (method_.is_stream) {
        ready_.push_back(std::move(answer));
      } else {
        gathered_.Add(answer);
      }
    }
    more = bytes < kBytesInATurn && session_.open_bytes() <= allowed_for && !give_way &&
           !ShouldStop() && std::chrono::steady_clock::now() < end;
  }
  dispatcher_.metrics().Add(call);
  trace_.Ran(call);
  trace_.Add(call);
  if (gathered_.size() > MostAnswerBytes(arrival_.format, call.limits))
    return AnswerTooLarge("pgn", "its reviews", arrival_.format, call.limits);
  return Hold((method_.is_stream ? bytes : gathered_.size()) + session_.held_bytes())
             ? absl::OkStatus()
             : NoRoom();
}

}  // namespace arbiter
