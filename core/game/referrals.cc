#include "core/game/referrals.h"

#include "core/board/legal_moves.h"
#include "core/game/breaches.h"

namespace arbiter {
namespace {

// The positions of FIDE A.5.4.
bool IsUnplayable(const Situation& position) {
  const Board& board = position.board();
  return position.IsIllegal() && (board.pieces(Role::kPawn) & kBackRanks || position.InCheck());
}

// Given that the position is unplayable, whether the one before the last move was too. No legal
// move makes such a position, and only one move is played from it.
bool WasUnplayable(const History& history) {
  const std::vector<Jump>& jumps = history.jumps;
  if (jumps.empty() || jumps.back().ply != history.plies()) return true;
  if (jumps.size() < 2) return false;
  const Jump& earlier = jumps[jumps.size() - 2];
  return earlier.ply + 1 == history.plies() && IsUnplayable(earlier.position);
}

Referral MustReinstate(const Irregularity& breach) {
  return {Question::kUnplayablePosition,
          articles::kIllegalMove,
          "The illegal move left a position that cannot be played on. Unless it is put right or "
          "claimed, the arbiter reinstates the position before it.",
          {Answer::kReinstate},
          /*blocks_play=*/true,
          breach};
}

Referral StillIllegal() {
  return {
      Question::kUnplayablePosition,
      articles::kIllegalPosition,
      "The position is still illegal after another move, so the arbiter declares the game drawn.",
      {Answer::kDeclareDraw}};
}

std::optional<Referral> UnplayableReferral(const GameState& state, const Irregularity* breach) {
  const bool illegal = breach != nullptr && breach->kind == Irregularity::Kind::kIllegalMove;
  const bool waits = state.rules.illegal_move_stands_after.For(state.category) == 1;
  if (illegal && !waits) return MustReinstate(*breach);
  if (WasUnplayable(state.history))
    return illegal && !IsCompleted(state, *breach) ? MustReinstate(*breach) : StillIllegal();
  if (!illegal) return std::nullopt;
  return Referral{Question::kUnplayablePosition,
                  articles::kIllegalPosition,
                  "The illegal move left an illegal position. Until the reply it can be claimed or "
                  "reinstated; if the position is still illegal after that, the game is drawn.",
                  {Answer::kReinstate},
                  /*blocks_play=*/false,
                  *breach};
}

std::optional<Referral> BoardReferral(const GameState& state) {
  const Irregularity* breach = IrregularMove(state);
  if ((breach == nullptr && state.history.jumps.empty()) || AwaitsPiece(state)) return std::nullopt;
  if (breach != nullptr && breach->kind == Irregularity::Kind::kKingTaken)
    return MustReinstate(*breach);
  const Situation& position = state.position();
  std::optional<Referral> referral =
      IsUnplayable(position) ? UnplayableReferral(state, breach) : std::nullopt;
  if ((referral && referral->blocks_play) || HasLegalMove(position)) return referral;
  if (breach == nullptr) return position.IsIllegal() ? std::optional(StillIllegal()) : std::nullopt;
  referral = {Question::kIrregularEnding,
              articles::kCheckmate,
              "A mate or stalemate by an irregular move ends nothing. Unless the opponent "
              "claims, the arbiter must rule on the move.",
              {Answer::kReinstate},
              /*blocks_play=*/true,
              *breach};
  if (breach->kind == Irregularity::Kind::kTouchMove)
    referral->answers.push_back(Answer::kLetStand);
  return referral;
}

Referral QuickplayReferral(QuickplayClaim::Stage stage) {
  switch (stage) {
    case QuickplayClaim::Stage::kMade:
      return {Question::kQuickplayClaim,
              articles::kQuickplay,
              "The clocks are stopped. The arbiter gives the draw, rejects the claim, or watches "
              "the game.",
              {Answer::kDeclareDraw, Answer::kReject, Answer::kWatch}};
    case QuickplayClaim::Stage::kWatched:
      return {Question::kQuickplayWatch,
              articles::kQuickplay,
              "Play goes on while the arbiter watches, and may yet give the draw.",
              {Answer::kDeclareDraw, Answer::kReject},
              /*blocks_play=*/false};
    case QuickplayClaim::Stage::kFlagCalled:
      break;
  }
  return {Question::kQuickplayFlag,
          articles::kQuickplay,
          "The claimant's flag has fallen. The arbiter gives the draw, or rejects the claim and "
          "the flag counts.",
          {Answer::kDeclareDraw, Answer::kReject}};
}

Referral SetupReferral(event::ReportSetup::Fault fault) {
  const auto referral = [](const Article& article, std::string_view message) {
    return Referral{
        Question::kSetupComplaint, article, message, {Answer::kUphold, Answer::kReject}};
  };
  switch (fault) {
    case event::ReportSetup::Fault::kBoardReversed:
      return referral(articles::kBoardReversed,
                      "A player says that the board is the wrong way round. The arbiter upholds or "
                      "rejects that.");
    case event::ReportSetup::Fault::kColorsReversed:
      return referral(
          articles::kColorsReversed,
          "A player says that the colours are reversed. The arbiter upholds or rejects that.");
    case event::ReportSetup::Fault::kPieces:
      break;
  }
  return referral(
      articles::kWrongSetup,
      "A player says that the pieces were set up wrongly. The arbiter upholds or rejects that.");
}

}  // namespace

std::optional<Referral> PendingReferral(const GameState& state) {
  if (state.outcome.over()) return std::nullopt;
  if (state.complaint) return SetupReferral(state.complaint->fault);
  if (state.quickplay && state.quickplay->stage != QuickplayClaim::Stage::kWatched)
    return QuickplayReferral(state.quickplay->stage);
  if (std::optional<Referral> referral = BoardReferral(state)) return referral;
  if (state.quickplay) return QuickplayReferral(state.quickplay->stage);
  return std::nullopt;
}

}  // namespace arbiter
