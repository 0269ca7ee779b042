// The procedure for a frame from an electronic board: the decoder reads it, the referee is told
// what the accounts agree on, and the ruling says how things then stand.

#include <algorithm>
#include <optional>
#include <utility>

#include "core/game/follower/agreement.h"
#include "core/game/follower/decoder.h"
#include "core/game/follower/frames.h"
#include "core/game/follower/gestures.h"
#include "core/game/follower/signal.h"
#include "core/game/follower/telling.h"
#include "core/game/spine/hearing.h"
#include "core/game/spine/plies.h"
#include "core/game/spine/readings.h"
#include "core/wording/catalogue.h"

namespace arbiter {
namespace {

class BoardReader {
 public:
  BoardReader(Hearing& hearing, const event::SeeBoard& action)
      : hearing_(hearing),
        state_(hearing.state),
        frame_(action.placement),
        assume_(action.assume),
        effort_(hearing.oracle) {}

  Ruling Read() {
    const Board& board = state_.position().board();
    const std::optional<KingsSignal> signal =
        frame_ == board ? std::nullopt : ReadKingsSignal(frame_);
    if (state_.outcome.over() || state_.position().IsIllegal()) {
      if (frame_ == board) return Unchanged();
      if (signal) return Signalled(*signal, {});
      return state_.outcome.over() ? AfterTheEnd() : InIllegalPosition();
    }
    if (IsTurnedRound(board, frame_)) {
      hearing_.facts.squares = Differences(board, frame_);
      return hearing_.Refuse(RulingCode::kNoMoveFits, articles::kBoardReversed,
                             words::kBoardIsTurnedRound);
    }
    effort_.SpendOnMovesOf(*state_.position().chess());
    Following following = Recall(state_, effort_);
    if (signal) return FollowToSignal(std::move(following), *signal);
    if (const SquareSet stale = following.to_put_back & Strays(board, frame_))
      return OldNews(std::move(following), stale);
    // A piece that has only been lifted may yet come down where it was.
    if (frame_ == board || Strays(following.frame, frame_)) following.to_put_back = {};
    ReadFrame(following, frame_, state_.time, effort_);
    const Agreement agreement = Agree(following, assume_);
    if (agreement.line != following.told && state_.stopped) return RefuseInStoppage();
    std::optional<Ruling> told = CatchUpWith(following, agreement);
    Ruling ruling = told ? *std::move(told) : HowThingsStand(following, agreement);
    if (const SquareSet unseen = Undetected(agreement.lead, frame_); unseen && is_in_step_)
      ruling.wording += words::kNotDetected(ListOf(unseen));
    hearing_.facts.squares = Differences(frame_, state_.position().board());
    Keep(std::move(following), state_);
    return ruling;
  }

  // Whether the game now holds all that the board has shown.
  bool is_in_step() const { return is_in_step_; }

 private:
  // The ruling, if the game's plies change.
  std::optional<Ruling> CatchUpWith(Following& following, const Agreement& agreement) {
    std::optional<Ruling> ruling;
    if (agreement.line != following.told) ruling = Tell(hearing_, following, agreement.line);
    const int told = hearing_.plies() - following.final_plies;
    bool assumes = false;
    for (int i = 0; i < std::min(told, CommonPlies(agreement.line, agreement.lead.line)); ++i) {
      const int ply = following.final_plies + i + 1;
      const bool was_assumed = state_.history.assumed.Has(ply);
      const bool is_assumed = agreement.unsure[i] && (assume_ || was_assumed);
      assumes |= is_assumed && !was_assumed;
      state_.history.assumed.Set(ply, is_assumed);
    }
    is_in_step_ = agreement.lead.position == *state_.position().chess() &&
                  !Strays(state_.position().board(), following.frame);
    if (ruling && assumes) ruling->wording += words::kLineAssumed;
    if (ruling && agreement.is_stuck && !agreement.lead.is_far_fetched)
      ruling->wording += words::kSeveralMovesFit;
    return ruling;
  }

  // The ruling on a frame that changes no ply.
  Ruling HowThingsStand(const Following& following, const Agreement& agreement) {
    const Board& board = state_.position().board();
    if (frame_ == board) return Unchanged();
    const auto is_plausible = [&](const Account& account) {
      const SquareSet strays = Strays(account.position.board(), frame_);
      if (strays) effort_.SpendOnMovesOf(account.position);
      return !strays || strays == StraysUnderWay(following.anchor, account, frame_);
    };
    if (agreement.is_stuck) {
      if (agreement.lead.is_far_fetched || !is_plausible(agreement.lead)) return NoMoveFits();
      std::vector<Move> candidates = Candidates(following, effort_);
      return candidates.size() > 1 ? RefuseToChoose(std::move(candidates)) : NoMoveFits();
    }
    const auto may_go_on = [&](const Account& account) {
      return (account.doubtful >> following.told.size()).none() && is_plausible(account);
    };
    return std::ranges::any_of(Contenders(following), may_go_on) ? UnderWay() : NoMoveFits();
  }

  Ruling Unchanged() {
    is_in_step_ = true;
    if (state_.unpressed && state_.irregularities.empty() && !state_.stopped)
      ImplyPress(state_, *state_.unpressed);
    return hearing_.Accept(RulingCode::kBoardUnchanged, articles::kRelease, words::kBoardAgrees);
  }

  Ruling UnderWay() const {
    return hearing_.Accept(RulingCode::kPieceInTheAir, articles::kRelease, words::kMoveUnderWay);
  }

  Ruling NoMoveFits() const {
    return hearing_.Refuse(
        RulingCode::kNoMoveFits, articles::kCorrection,
        words::kNoMoveFits(ListOf(Differences(frame_, state_.position().board()))));
  }

  Ruling RefuseToChoose(std::vector<Move> candidates) const {
    Violation violation =
        Violated(Reason::kAmbiguous, articles::kCorrection.fide, {}, {}, words::kSeveralMovesFit);
    violation.candidates = std::move(candidates);
    Ruling ruling = hearing_.Refuse(RulingCode::kSeveralMovesFit, articles::kCorrection,
                                    WordsWithCandidates(state_.position(), violation));
    ruling.position = state_.position();
    ruling.violation = std::move(violation);
    return ruling;
  }

  Ruling RefuseInStoppage() const {
    return hearing_.turn.phase == Phase::kReferred ? hearing_.RefuseWhileReferred()
                                                   : hearing_.RefuseWhileStopped();
  }

  Ruling OldNews(Following following, SquareSet squares) {
    hearing_.facts.squares = squares;
    following.frame = frame_;
    Keep(std::move(following), state_);
    return hearing_.Refuse(RulingCode::kBoardOutOfDate, articles::kCorrection,
                           words::kBoardOutOfDate(ListOf(squares)));
  }

  Ruling InIllegalPosition() {
    hearing_.facts.squares = Differences(frame_, state_.position().board());
    if (!Strays(state_.position().board(), frame_)) return UnderWay();
    return hearing_.Refuse(RulingCode::kIrregularMovePending, articles::kIllegalMove,
                           words::kBoardInIllegalPosition);
  }

  // Only a piece that was on its way through the square that ended the game can change that.
  Ruling AfterTheEnd() {
    if (state_.revisable_plies > 0 && state_.time - state_.shown_at <= kTimeToMakeAMove) {
      Following following = Recall(state_, effort_);
      ReadFrame(following, frame_, state_.time, effort_);
      const Agreement agreement = Agree(following, /*assume=*/false);
      const Plies& told = following.told;
      if (agreement.line.size() == told.size() &&
          CommonPlies(agreement.line, told) + 1 == std::ssize(told) &&
          Continues(told.back(), agreement.line.back())) {
        state_.outcome = {};
        return *CatchUpWith(following, agreement);
      }
    }
    return hearing_.Refuse(RulingCode::kGameOver, articles::kRelease,
                           words::kResultStands + state_.outcome.words());
  }

  Ruling FollowToSignal(Following following, const KingsSignal& signal) {
    Board others = frame_;
    others.Clear(others.pieces(Role::kKing));
    const bool began_signal = LastPlyBeganSignal(following, frame_, state_.time);
    for (Account& account : following.accounts)
      account.excused |= account.position.board().pieces(Role::kKing);
    ReadFrame(following, others, state_.time, effort_);
    const std::optional<Move> step = StrikeStepOfSignal(following, frame_, began_signal);
    const Agreement agreement = Agree(following, assume_);
    Ruling ruling;
    if (!state_.stopped) ruling = CatchUpWith(following, agreement).value_or(Ruling());
    const bool is_whole = is_in_step_ || state_.stopped || state_.outcome.over();
    is_in_step_ = false;
    ruling = Signalled(signal, std::move(ruling));
    hearing_.facts.count.reset();
    if (!is_whole) {
      hearing_.facts.squares = Differences(state_.position().board(), frame_);
      ruling.wording += words::kMovesAreMissing;
    } else if (step) {
      hearing_.facts.count = hearing_.plies() + 1;
      ruling.wording += words::kTakenForSignal(ToSan(state_.position(), *step));
    } else if (state_.revisable_plies > 0 && !state_.outcome.over() &&
               IsStepOfSignal(Opponent(state_.position().side_to_move()),
                              hearing_.line().moves().back(), frame_)) {
      hearing_.facts.count = hearing_.plies();
      ruling.wording += words::kMayBeSignal;
    }
    // A piece in the centre may have made way for a king.
    const Board& board = state_.position().board();
    if (const SquareSet unseen = Missing(board, frame_) - kCentre - board.pieces(Role::kKing);
        unseen && is_whole)
      ruling.wording += words::kNotDetected(ListOf(unseen));
    Keep(std::move(following), state_);
    return ruling;
  }

  // `played` is the ruling on any plies that came with the signal.
  Ruling Signalled(const KingsSignal& signal, Ruling played) {
    hearing_.facts.result = signal.winner ? WinFor(*signal.winner) : Result::kDraw;
    played.decision = Decision::kAccepted;
    played.code = RulingCode::kResultSignalled;
    played.article = hearing_.rules().Cite(articles::kDeclaredResult);
    played.wording +=
        signal.winner ? words::kSignalsWin(Name(*signal.winner)) : words::kSignalsDraw;
    return played;
  }

  Hearing& hearing_;
  GameState& state_;
  const Board& frame_;
  const bool assume_;
  Effort effort_;
  bool is_in_step_ = false;
};

}  // namespace

bool ShowsRealClock(const Hearing& /*hearing*/, const event::SeeBoard& action) {
  return action.remaining[Color::kWhite] || action.remaining[Color::kBlack];
}

Ruling Hear(Hearing& hearing, const event::SeeBoard& action) {
  GameState& state = hearing.state;
  if (state.position().chess() == nullptr)
    return hearing.Refuse(RulingCode::kNotInThisGame, articles::kCustom, words::kBoardOnlyInChess);
  const bool was_over = state.outcome.over();
  const int plies = hearing.plies();
  ByColor<std::optional<absl::Duration>> readings = action.remaining;
  Wording doubts = state.clock && !was_over ? ReadPeriods(*state.clock, readings) : Wording();
  BoardReader reader(hearing, action);
  Ruling ruling = reader.Read();
  for (const Color color : OrderOfSetting(readings)) {
    if (!state.clock || !readings[color] || (was_over && state.outcome.over())) continue;
    state.clock->SetRemaining(color, *readings[color]);
    if (color == state.position().side_to_move()) {
      // Only now that the reply has come is its last move sure to have been pressed.
      if (hearing.plies() > plies)
        doubts += DoubtAboutPeriod(*state.clock, color, *readings[color]);
    } else if (state.revisable_plies > 0 && reader.is_in_step()) {
      state.history.AmendLastReading(state.clock->remaining(color));
    }
  }
  ruling.wording += doubts;
  return ruling;
}

}  // namespace arbiter
