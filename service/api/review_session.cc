#include "service/api/review_session.h"

#include <utility>

#include "core/base/status_macros.h"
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

std::optional<std::string> ReviewSession::Step(Call& call) {
  constexpr size_t kSlice = 64 << 10;
  if (const std::optional<Review> review = in_section_ ? reviewer_->Next() : std::nullopt) {
    any_game_ = true;
    call.ruleset = ruleset_;
    for (const Finding& finding : review->findings)
      call.Record(Count::Kind::kFinding, Encode(finding.kind));
    v1::ReviewGamesResponse response;
    Encode(*review, &response);
    std::string answer;
    AppendMessage(format_, response, answer);
    return answer;
  }
  const std::optional<PgnSection> section = splitter_.Next();
  in_section_ = section.has_value();
  if (section) {
    reviewer_->Open(*section);
  } else if (fed_ < pgn_.size()) {
    splitter_.Feed(transcoder_.Convert(std::string_view(pgn_).substr(fed_, kSlice)));
    fed_ += kSlice;
  } else {
    std::string().swap(pgn_);
    needs_input_ = true;
  }
  return std::nullopt;
}

absl::Status ReviewSession::Conclusion() const {
  return any_game_ ? absl::OkStatus() : NoGamesError();
}

}  // namespace arbiter
