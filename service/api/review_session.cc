#include "service/api/review_session.h"

#include <utility>

#include "core/base/status_macros.h"
#include "core/base/text.h"
#include "service/api/enums.h"
#include "service/api/review_codec.h"
#include "service/api/wire.h"

namespace arbiter {

absl::Status ReviewSession::Take(std::string_view request) {
  v1::ReviewGamesRequest message;  // A ReviewPgnRequest has the same fields.
  ARBITER_RETURN_IF_ERROR(ParseRequest(request, limits_, message));
  if (!reviewer_) {
    first_options_ = message.options().SerializeAsString();
    ARBITER_ASSIGN_OR_RETURN(ReviewOptions options,
                             DecodeReviewOptions(message.options(), limits_));
    options.search.should_stop = should_stop_;
    ARBITER_ASSIGN_OR_RETURN(transcoder_,
                             In("options.encoding", Transcoder::For(message.options().encoding())));
    searches_ = !options.search.quick_only || options.repair || options.check_variations;
    search_bytes_ = options.search.quick_only ? 0 : SearchMemory(limits_.default_nodes);
    options.shared_nodes = limits_.call_nodes;
    options.shared_repair_nodes = limits_.repair_nodes;
    repairs_ = options.repair;
    gives_other_text_ = message.options().include_other_text();
    ruleset_ = options.rules.base;
    reviewer_.emplace(options);
  } else if (message.has_options() && message.options().SerializeAsString() != first_options_) {
    return FieldError("options", reasons::kInvalidValue,
                      "they cannot change after the first message");
  }
  pgn_ = std::move(*message.mutable_pgn());
  fed_ = 0;
  needs_input_ = false;
  return absl::OkStatus();
}

void ReviewSession::TakeEnd() {
  splitter_.Finish();
  needs_input_ = !reviewer_;
}

std::vector<std::string> ReviewSession::ReviewNextGame(Call& call) {
  const std::optional<Review> review = reviewer_->Next();
  in_section_ = review.has_value();
  std::vector<std::string> answers;
  if (const std::string text = gives_other_text_ ? reviewer_->OtherText() : ""; !text.empty()) {
    v1::ReviewGamesResponse response;
    response.set_other_text(ToUtf8(text));
    AppendMessage(format_, response, answers.emplace_back());
  }
  if (!review) return answers;
  any_game_ = true;
  call.ruleset = ruleset_;
  for (const Finding& finding : review->findings)
    call.Record(Count::Kind::kFinding, Encode(finding.kind));
  v1::ReviewGamesResponse response;
  Encode(*review, &response);
  AppendMessage(format_, response, answers.emplace_back());
  return answers;
}

absl::StatusOr<std::vector<std::string>> ReviewSession::Step(Call& call) {
  constexpr size_t kSlice = 64 << 10;
  if (in_section_) return ReviewNextGame(call);
  if (const std::optional<PgnSection> section = splitter_.Next()) {
    if (repairs_) ARBITER_RETURN_IF_ERROR(CheckRepairable(*section));
    reviewer_->Open(*section);
    in_section_ = true;
  } else if (fed_ < pgn_.size()) {
    splitter_.Feed(transcoder_.Convert(std::string_view(pgn_).substr(fed_, kSlice)));
    if (repairs_) ARBITER_RETURN_IF_ERROR(CheckRepairable(transcoder_));
    fed_ += kSlice;
  } else {
    std::string().swap(pgn_);
    needs_input_ = true;
  }
  return std::vector<std::string>();
}

absl::Status ReviewSession::Conclusion() const {
  return any_game_ ? absl::OkStatus() : NoGamesError();
}

}  // namespace arbiter
