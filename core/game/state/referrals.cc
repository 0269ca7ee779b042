#include "core/game/state/referrals.h"

#include <utility>

#include "core/board/legal_moves.h"
#include "core/game/state/breaches.h"
#include "core/wording/catalogue.h"

namespace arbiter {
namespace {

Referral Ask(Question question, const Article& article, const PhraseOf<0>& sentence,
             std::vector<Answer> answers, bool blocks_play = true,
             std::optional<Irregularity> breach = std::nullopt) {
  return {question,    article,           sentence.english, std::move(answers),
          blocks_play, std::move(breach), &sentence};
}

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
  return Ask(Question::kUnplayablePosition, articles::kIllegalMove, words::kAskToReinstate,
             {Answer::kReinstate},
             /*blocks_play=*/true, breach);
}

Referral StillIllegal() {
  return Ask(Question::kUnplayablePosition, articles::kIllegalPosition, words::kAskToDeclareDraw,
             {Answer::kDeclareDraw});
}

std::optional<Referral> UnplayableReferral(const GameState& state, const Irregularity* breach) {
  const bool illegal = breach != nullptr && breach->kind == Irregularity::Kind::kIllegalMove;
  const bool waits = state.rules.illegal_move_stands_after.For(state.category) == 1;
  if (illegal && !waits) return MustReinstate(*breach);
  if (WasUnplayable(state.history))
    return illegal && !IsCompleted(state, *breach) ? MustReinstate(*breach) : StillIllegal();
  if (!illegal) return std::nullopt;
  return Ask(Question::kUnplayablePosition, articles::kIllegalPosition, words::kAskBeforeReply,
             {Answer::kReinstate},
             /*blocks_play=*/false, *breach);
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
  referral = Ask(Question::kIrregularEnding, articles::kCheckmate, words::kAskAboutIrregularEnding,
                 {Answer::kReinstate},
                 /*blocks_play=*/true, *breach);
  if (breach->kind == Irregularity::Kind::kTouchMove)
    referral->answers.push_back(Answer::kLetStand);
  return referral;
}

Referral QuickplayReferral(QuickplayClaim::Stage stage) {
  switch (stage) {
    case QuickplayClaim::Stage::kMade:
      return Ask(Question::kQuickplayClaim, articles::kQuickplay, words::kAskAboutQuickplayClaim,
                 {Answer::kDeclareDraw, Answer::kReject, Answer::kWatch});
    case QuickplayClaim::Stage::kWatched:
      return Ask(Question::kQuickplayWatch, articles::kQuickplay, words::kArbiterWatches,
                 {Answer::kDeclareDraw, Answer::kReject},
                 /*blocks_play=*/false);
    case QuickplayClaim::Stage::kFlagCalled:
      break;
  }
  return Ask(Question::kQuickplayFlag, articles::kQuickplay, words::kAskAboutQuickplayFlag,
             {Answer::kDeclareDraw, Answer::kReject});
}

Referral SetupReferral(event::ReportSetup::Fault fault) {
  const auto referral = [](const Article& article, const PhraseOf<0>& sentence) {
    return Ask(Question::kSetupComplaint, article, sentence, {Answer::kUphold, Answer::kReject});
  };
  switch (fault) {
    case event::ReportSetup::Fault::kBoardReversed:
      return referral(articles::kBoardReversed, words::kAskAboutBoard);
    case event::ReportSetup::Fault::kColorsReversed:
      return referral(articles::kColorsReversed, words::kAskAboutColors);
    case event::ReportSetup::Fault::kPieces:
      break;
  }
  return referral(articles::kWrongSetup, words::kAskAboutPieces);
}

}  // namespace

std::optional<Referral> PendingReferral(const GameState& state) {
  if (state.outcome.over()) return std::nullopt;
  if (state.complaint) return SetupReferral(state.complaint->fault);
  if (state.increment_request) {
    return Ask(Question::kIncrementRequest, articles::kIncrementRequest, words::kAskAboutIncrement,
               {Answer::kUphold, Answer::kReject});
  }
  if (state.quickplay && state.quickplay->stage != QuickplayClaim::Stage::kWatched)
    return QuickplayReferral(state.quickplay->stage);
  if (std::optional<Referral> referral = BoardReferral(state)) return referral;
  if (state.quickplay) return QuickplayReferral(state.quickplay->stage);
  return std::nullopt;
}

}  // namespace arbiter
