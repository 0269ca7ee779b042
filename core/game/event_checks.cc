#include "core/game/event_checks.h"

#include <algorithm>
#include <variant>

#include "absl/strings/str_cat.h"
#include "core/base/status_macros.h"
#include "core/notation/move_reader.h"

namespace arbiter {
namespace {

absl::Status CheckText(const GameState& state, std::string_view text, Language language) {
  return ReadMove(state.position(), text, language) ? absl::OkStatus() : NotAMoveError(text);
}

absl::Status CheckAction(const GameState& /*state*/, const auto& /*action*/) {
  return absl::OkStatus();
}

absl::Status CheckAction(const GameState& state, const event::MakeMove& move) {
  if (!move.comment.empty() &&
      (move.comment.size() > History::kLongestComment ||
       move.comment.size() + state.history.CommentBytes() > History::kMostCommentBytes))
    return absl::InvalidArgumentError("the comment exceeds the limit for a move or for the game");
  return TakesAnyText(state.rules) ? absl::OkStatus() : CheckText(state, move.text, move.language);
}

absl::Status CheckAction(const GameState& state, const event::ClaimDraw& claim) {
  return claim.move.empty() ? absl::OkStatus() : CheckText(state, claim.move, claim.language);
}

absl::Status CheckAction(const GameState& state, const event::Premove& premove) {
  if (premove.then.size() >= event::Premove::kMostMoves)
    return absl::InvalidArgumentError("the premoves exceed their limit");
  for (const std::string& text : premove.then)
    ARBITER_RETURN_IF_ERROR(CheckText(state, text, premove.language));
  if (premove.text.empty() && premove.then.empty()) return absl::OkStatus();
  return CheckText(state, premove.text, premove.language);
}

absl::Status CheckAction(const GameState& /*state*/, const event::MakePlan& plan) {
  size_t moves = 0;
  for (const std::vector<std::string>& line : plan.lines) moves += std::max<size_t>(line.size(), 1);
  if (moves <= event::MakePlan::kMostMoves) return absl::OkStatus();
  return absl::InvalidArgumentError("the planned moves exceed their limit");
}

absl::Status CheckAction(const GameState& state, const event::ReportIllegalMove& report) {
  return report.text.empty() ? absl::OkStatus() : CheckText(state, report.text, report.language);
}

absl::Status CheckAction(const GameState& /*state*/, const event::DeclareResult& declared) {
  if (declared.result != Result::kOngoing &&
      declared.reason.size() <= event::DeclareResult::kLongestReason)
    return absl::OkStatus();
  return absl::InvalidArgumentError("the result must end the game, and the reason keep its limit");
}

}  // namespace

absl::Status CheckTime(const GameState& state, absl::Time time) {
  const absl::Duration window = state.terms.reorder_window;
  if (time >= state.latest() || state.latest() - time <= window) return absl::OkStatus();
  absl::Status error = CheckTimeOrder(state.latest(), time);
  if (window == kNoTime) return error;
  return absl::InvalidArgumentError(
      absl::StrCat(error.message(), ", and the reorder window is ", absl::FormatDuration(window)));
}

absl::Status CheckEvent(const GameState& state, const Event& event) {
  ARBITER_RETURN_IF_ERROR(CheckTime(state, event.time));
  if (ScopeOf(event.action).actor == Actor::kPlayer && !event.player && !event.by_spectator) {
    return absl::InvalidArgumentError("this event needs a player");
  }
  return std::visit([&state](const auto& action) { return CheckAction(state, action); },
                    event.action);
}

}  // namespace arbiter
