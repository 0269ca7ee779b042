#include "service/api/review_codec.h"

#include <algorithm>
#include <limits>

#include "absl/strings/str_cat.h"
#include "core/base/status_macros.h"
#include "core/base/text.h"
#include "core/notation/fen.h"
#include "core/review/clock_audit.h"
#include "service/api/board_codec.h"
#include "service/api/enums.h"
#include "service/api/errors.h"
#include "service/api/rules_codec.h"
#include "service/api/story_codec.h"

namespace arbiter {
namespace {

// An int64 would be a string in JSON.
int32_t EncodeLine(int64_t line) {
  return static_cast<int32_t>(std::min<int64_t>(line, std::numeric_limits<int32_t>::max()));
}

void EncodeBadMove(const Review::BadMove& bad, int ply, v1::BadMove* out) {
  out->set_text(Printable(bad.text));
  out->set_ply(ply);
  out->set_number(bad.before.fullmove_number());
  out->set_player(Encode(bad.before.side_to_move()));
  out->set_fen_before(ToFen(bad.before));
  if (bad.target) out->set_target(bad.target->name());
  if (!bad.violation) return;
  if (bad.violation->origin) out->set_origin(bad.violation->origin->name());
  Encode(bad.before, *bad.violation, out->mutable_violation());
}

}  // namespace

absl::StatusOr<ReviewOptions> DecodeReviewOptions(const v1::ReviewOptions& message,
                                                  const Limits& limits) {
  ReviewOptions options{.check_clocks = message.check_clocks(),
                        .max_plies = limits.plies,
                        .max_variation_depth = limits.variation_depth,
                        .search = {.node_budget = limits.default_nodes,
                                   .total_nodes = limits.call_nodes,
                                   .quick_only = !message.full_search()},
                        .repair = message.repair(),
                        .check_variations = message.check_variations(),
                        .time_control = message.time_control(),
                        .keep_moves = message.include_moves(),
                        .rules_are_default = message.ruleset().name().empty()};
  if (!options.time_control.empty())
    ARBITER_RETURN_IF_ERROR(In("options.time_control",
                               RecordedControl({}, options.time_control).status(),
                               reasons::kInvalidTimeControl));
  ARBITER_ASSIGN_OR_RETURN(options.rules, In("options", DecodeRuleset(message.ruleset())));
  ARBITER_ASSIGN_OR_RETURN(options.language,
                           In("options.language", Language::Find(message.language())));
  return options;
}

void Encode(const Review& review, v1::ReviewGamesResponse* out) {
  for (const PgnTag& tag : review.game->tags)
    out->mutable_tags()->try_emplace(tag.name, tag.Value());
  out->set_line(EncodeLine(review.line));
  out->set_plies(review.plies);
  if (review.recorded) out->set_recorded_result(Encode(*review.recorded));
  if (review.position) {
    out->set_fen(ToFen(*review.position));
    Encode(review.outcome, *review.position, out->mutable_outcome());
  }
  for (const Finding& finding : review.findings) {
    v1::Finding* message = out->add_findings();
    message->set_kind(Encode(finding.kind));
    message->set_ply(finding.ply);
    message->set_mended_ply(finding.mended_ply);
    message->set_line(EncodeLine(finding.line));
    message->set_message(finding.message);
    message->set_severity(Encode(finding.severity));
    message->mutable_candidates()->Assign(finding.candidates.begin(), finding.candidates.end());
  }
  if (!review.pgn.empty()) out->set_pgn(ToUtf8(review.pgn));
  out->set_repaired(review.repaired);
  out->mutable_notes()->Assign(review.notes.begin(), review.notes.end());
  EncodeMoves(review, out);
  if (!review.moves.empty()) out->set_variant(Encode(review.moves[0].before.variant()));
  if (review.bad_move)
    EncodeBadMove(*review.bad_move, static_cast<int>(review.moves.size()) + 1,
                  out->mutable_bad_move());
}

absl::Status CheckRepairable(const PgnSection& section) {
  if (HasWordInUnknownEncoding(section.text))
    return FieldError(
        "options.encoding", reasons::kInvalidValue,
        absl::StrCat("the text from line ", section.first_line,
                     " on is neither UTF-8 nor likely Latin-1, and repair would garble "
                     "it; name its encoding, as in --encoding windows-1251"));
  if (!section.too_large) return absl::OkStatus();
  PgnReader reader;
  reader.Open(section);
  if (reader.Next() != nullptr) return absl::OkStatus();  // Its review says that it is left out.
  return FieldError("pgn", reasons::kLimitExceeded,
                    absl::StrCat("the text from line ", section.first_line,
                                 " on is no game, and is too long for repair to give back"));
}

absl::Status CheckRepairable(const Transcoder& transcoder) {
  if (!transcoder.lost_bytes()) return absl::OkStatus();
  return FieldError("options.encoding", reasons::kInvalidValue,
                    "some bytes mean nothing in this encoding, and repair would lose them; name "
                    "another with --encoding");
}

absl::Status NoGamesError() { return FieldError("pgn", reasons::kNoGames, "No games found"); }

}  // namespace arbiter
