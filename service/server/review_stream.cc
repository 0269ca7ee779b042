#include "service/server/review_stream.h"

#include <deque>
#include <optional>
#include <utility>

#include "grpcpp/impl/proto_utils.h"
#include "grpcpp/server_context.h"
#include "service/api/enums.h"
#include "service/api/errors.h"
#include "service/api/review_codec.h"

namespace arbiter {
namespace {

constexpr size_t kReviewsPerTurn = 64;

// Does one thing at a time: read a chunk, review some games on a pool, or write a review. So it
// needs no lock, and reads nothing more until the caller has taken what is ready.
class ReviewStream
    : public grpc::ServerBidiReactor<v1::ReviewGamesRequest, v1::ReviewGamesResponse> {
 public:
  ReviewStream(Runtime& runtime, grpc::CallbackServerContext* context)
      : record_(runtime, runtime.metrics.ForMethod("ReviewGames"), context),
        splitter_(runtime.config.limits.pgn_game_bytes) {
    if (++runtime.review_streams > runtime.config.max_review_streams) {
      End(Overloaded("too many review streams (--max_review_streams)"));
    } else {
      StartRead(&request_);
    }
  }

  void OnReadDone(bool ok) override {
    input_ended_ = !ok;
    if (ok) {
      record_.method().received->Increment();
      if (const absl::Status status = TakeOptions(); !status.ok()) {
        End(status);
        return;
      }
    }
    pool_->Submit([this] {
      if (input_ended_) {
        splitter_.Finish();
      } else {
        splitter_.Feed(request_.pgn());
      }
      request_ = {};
      needs_input_ = false;
      Review();
    });
  }

  void OnWriteDone(bool ok) override {
    if (!ok) {
      End(absl::CancelledError("the caller stopped reading"));
      return;
    }
    record_.method().sent->Increment();
    ready_.pop_front();
    Continue();
  }

  void OnDone() override { delete this; }

 private:
  absl::Status TakeOptions() {
    if (reviewer_) {
      if (!request_.has_options() || request_.options().SerializeAsString() == first_options_)
        return absl::OkStatus();
      return FieldError("options", reasons::kInvalidValue,
                        "they cannot change after the first message");
    }
    first_options_ = request_.options().SerializeAsString();
    absl::StatusOr<ReviewOptions> options =
        DecodeReviewOptions(request_.options(), record_.runtime().config.limits);
    if (!options.ok()) return options.status();
    options->search.should_stop = [this] { return record_.Cancelled(); };
    if (!options->search.quick_only) pool_ = &record_.runtime().search_pool;
    reviewer_.emplace(*options);
    return absl::OkStatus();
  }

  void Review() {
    Call call(record_.runtime().config.limits, record_.runtime().key_file.keys());
    while (ready_.size() < kReviewsPerTurn && !needs_input_ && !record_.Cancelled()) {
      if (const std::optional<arbiter::Review> review =
              in_section_ ? reviewer_->Next() : std::nullopt) {
        Encode(*review, &ready_.emplace_back());
        for (const Finding& finding : review->findings)
          call.Record(Count::Kind::kFinding, Encode(finding.kind));
        any_game_ = true;
        continue;
      }
      const std::optional<PgnSection> section = splitter_.Next();
      in_section_ = section.has_value();
      needs_input_ = !section;
      if (section) reviewer_->Open(*section);
    }
    record_.runtime().metrics.Add(call);
    Continue();
  }

  void Continue() {
    if (record_.Cancelled()) {
      End(absl::CancelledError("the call was cancelled or its deadline passed"));
    } else if (!ready_.empty()) {
      StartWrite(&ready_.front());
    } else if (!needs_input_) {
      pool_->Submit([this] { Review(); });
    } else if (!input_ended_) {
      StartRead(&request_);
    } else {
      End(any_game_ ? absl::OkStatus() : NoGamesError());
    }
  }

  void End(const absl::Status& status) {
    --record_.runtime().review_streams;
    Finish(record_.Close(status));
  }

  CallRecord record_;
  WorkerPool* pool_ = &record_.runtime().batch_pool;
  v1::ReviewGamesRequest request_;
  std::string first_options_;
  PgnSplitter splitter_;
  std::optional<Reviewer> reviewer_;
  std::deque<v1::ReviewGamesResponse> ready_;
  bool in_section_ = false;
  bool needs_input_ = true;
  bool input_ended_ = false;
  bool any_game_ = false;
};

}  // namespace

grpc::ServerBidiReactor<v1::ReviewGamesRequest, v1::ReviewGamesResponse>* ServeReview(
    Runtime& runtime, grpc::CallbackServerContext* context) {
  return new ReviewStream(runtime, context);
}

}  // namespace arbiter
