// Following a game by what an electronic board sees. The plies that its last change showed stay
// open to revision: a piece may be slid on, and castling may begin with the rook.

#include <algorithm>
#include <functional>
#include <span>
#include <tuple>
#include <utility>
#include <vector>

#include "absl/strings/str_join.h"
#include "core/board/legal_moves.h"
#include "core/game/follower/frames.h"
#include "core/game/spine/door.h"
#include "core/game/spine/hearing.h"
#include "core/game/spine/penalties.h"
#include "core/game/spine/plies.h"
#include "core/game/spine/settle.h"
#include "core/notation/move_writer.h"
#include "core/wording/catalogue.h"

namespace arbiter {
namespace {

using Lines = std::vector<std::vector<Move>>;

// A way to get to what the board shows: take plies back, then play one of `lines`.
struct Explanation {
  int undone = 0;
  Lines lines;
};

Lines ShortestLinesTo(const Position& position, const Board& seen) {
  if (position.board() == seen) return {{}};
  const Lines single = LinesTo(position, seen, 1);
  return single.empty() ? LinesTo(position, seen, 2) : single;
}

// A capture and a recapture by a like piece leave a board that two lifted pieces would leave too.
// It is taken for the latter if one of them can capture the other.
bool LooksLikeCaptureUnderWay(const Position& position, const Board& seen) {
  const SquareSet lifted = position.board().occupied() - seen.occupied();
  return IsPartOf(seen, position.board()) &&
         std::ranges::any_of(LegalMoves(position), [lifted](Move move) {
           return (SquareSet(move.from()) | move.to()) == lifted;
         });
}

// The lines that begin with such an exchange, which the board has since borne out.
Lines LinesAfterHiddenExchange(const Position& position, const Board& seen) {
  Lines lines;
  for (const Move capture : LegalMoves(position)) {
    if (!position.IsCapture(capture)) continue;
    const Position taken = position.After(capture);
    for (const Move recapture : LegalMoves(taken)) {
      if (recapture.to() != capture.to()) continue;
      const Position after = taken.After(recapture);
      if (!LooksLikeCaptureUnderWay(position, after.board())) continue;
      for (std::vector<Move>& line : ShortestLinesTo(after, seen)) {
        line.insert(line.begin(), {capture, recapture});
        lines.push_back(std::move(line));
      }
    }
  }
  return lines;
}

bool IsKingToCentre(Move move) {
  return move.is_normal() && move.role() == Role::kKing && kCentre.contains(move.to());
}

// Whether a hand that has shown `first` could be on its way to `final`.
bool Continues(Move first, Move final) {
  if (final.is_castling()) return first.from() == final.from() || first.from() == final.to();
  return first.from() == final.from() &&
         (first.to() == final.to() || Between(final.from(), final.to()).contains(first.to()) ||
          Between(first.from(), first.to()).contains(final.to()));
}

// A change that comes later than this after a move was shown is not part of making it.
constexpr absl::Duration kTimeToMakeAMove = absl::Seconds(10);

class BoardReader {
 public:
  BoardReader(Hearing& hearing, const Board& seen)
      : hearing_(hearing), state_(hearing.state), seen_(seen) {
    const std::vector<Move>& moves = hearing.line().moves();
    for (int undone = 1; undone <= state_.revisable_plies && state_.irregularities.empty();
         ++undone) {
      // The first of two plies was seen, unless the second took its piece.
      if (undone == 2 && moves.back().victim() != moves[moves.size() - 2].to()) break;
      hearing.oracle.Charge(hearing.plies() / 16);
      earlier_.push_back(undone == 1 && state_.history.before_last
                             ? *state_.history.before_last->chess()
                             : *state_.history.PlaceAt(hearing.plies() - undone).position.chess());
    }
  }

  Ruling Read() {
    if (seen_ == state_.position().board()) {
      state_.glimpsed.reset();
      if (state_.unpressed && state_.irregularities.empty() && !state_.stopped)
        ImplyPress(state_, *state_.unpressed);
      return hearing_.Accept(RulingCode::kBoardUnchanged, articles::kRelease, words::kBoardAgrees);
    }
    if (const std::optional<KingsSignal> signal = ReadKingsSignal(seen_)) return Signal(*signal);
    if (state_.outcome.over()) return AfterTheEnd();
    hearing_.oracle.Charge(kNodesForAPlacement);
    if (const std::optional<Explanation> found = Explain()) return Follow(*found);
    const SquareSet differing = hearing_.facts.squares =
        Differences(seen_, state_.position().board());
    if (IsUnderWay()) {
      if (const std::optional<Move> shown = MoveShownInPart(Now(), seen_)) state_.glimpsed = shown;
      return hearing_.Accept(RulingCode::kPieceInTheAir, articles::kRelease, words::kMoveUnderWay);
    }
    std::vector<std::string> names;
    for (const Square square : differing) names.push_back(square.name());
    return hearing_.Refuse(RulingCode::kNoMoveFits, articles::kCorrection,
                           words::kNoMoveFits(absl::StrJoin(names, ", ")));
  }

 private:
  static constexpr int kNodesForAPlacement = 20;

  const Position& Now() const { return *state_.position().chess(); }
  bool IsPrompt() const { return state_.time - state_.shown_at <= kTimeToMakeAMove; }

  bool IsUnderWay() const {
    return ShowsMoveUnderWay(Now(), seen_) ||
           std::ranges::any_of(earlier_, [this](const Position& position) {
             return ShowsMoveUnderWay(position, seen_);
           });
  }

  // Going on comes before going back, and going back less before going back more.
  std::optional<Explanation> Explain() const {
    const Position& now = Now();
    if (LooksLikeCaptureUnderWay(now, seen_)) return std::nullopt;
    if (Lines lines = ShortestLinesTo(now, seen_); !lines.empty())
      return Explanation{0, std::move(lines)};
    if (IsPartOf(seen_, now.board())) return std::nullopt;
    for (int undone = 1; undone <= std::ssize(earlier_); ++undone) {
      Lines lines = ShortestLinesTo(earlier_[undone - 1], seen_);
      if (lines.empty()) continue;
      // A king that goes on to the centre may be the start of the signal. A reply will tell.
      if (lines[0].size() == 1 && IsKingToCentre(lines[0][0])) return std::nullopt;
      // So will the next change, if this may be the reply half made.
      if (lines[0].size() == 2 && ShowsMoveUnderWay(now, seen_)) return std::nullopt;
      return Explanation{undone, std::move(lines)};
    }
    if (IsUnderWay()) return std::nullopt;
    if (Lines lines = LinesAfterHiddenExchange(now, seen_); !lines.empty())
      return Explanation{0, std::move(lines)};
    return std::nullopt;
  }

  // Only a piece that was on its way through the square that ended the game can change that.
  Ruling AfterTheEnd() {
    const Lines lines = earlier_.empty() ? Lines() : LinesTo(earlier_[0], seen_, 1);
    if (lines.empty() || !IsPrompt() || !Continues(hearing_.line().moves().back(), lines[0][0]))
      return hearing_.Refuse(RulingCode::kGameOver, articles::kRelease,
                             words::kResultStands + state_.outcome.words());
    state_.outcome = {};
    return Follow({1, lines});
  }

  Ruling Signal(const KingsSignal& signal) {
    const Result result = signal.winner ? WinFor(*signal.winner) : Result::kDraw;
    const bool doubtful = state_.revisable_plies > 0 &&
                          IsKingToCentre(hearing_.line().moves().back()) &&
                          seen_.PieceAt(hearing_.line().moves().back().to()) ==
                              Piece{Opponent(state_.position().side_to_move()), Role::kKing};
    Ruling ruling = hearing_.Accept(
        RulingCode::kResultSignalled, articles::kDeclaredResult,
        signal.winner ? words::kSignalsWin(Name(*signal.winner)) : words::kSignalsDraw);
    if (const std::optional<Move> missed = MoveHiddenBySignal()) {
      const Ruling played = Follow({0, {{*missed}}});
      ruling.position = played.position;
      ruling.move = played.move;
      ruling.wording = played.wording + ruling.wording;
    } else if (doubtful && !state_.outcome.over()) {
      hearing_.facts.count = hearing_.plies();
      ruling.wording += words::kMayBeSignal;
    }
    hearing_.facts.result = result;
    return ruling;
  }

  // The one move that explains the other pieces, if they are not as they were.
  std::optional<Move> MoveHiddenBySignal() const {
    const Position& now = Now();
    const auto differing = [&](const Board& board) {
      return Differences(board, seen_) - board.pieces(Role::kKing) - seen_.pieces(Role::kKing);
    };
    if (state_.outcome.over() || !(differing(now.board()) & seen_.occupied())) return std::nullopt;
    std::vector<Move> fitting;
    std::ranges::copy_if(LegalMoves(now), std::back_inserter(fitting),
                         [&](Move move) { return !differing(now.After(move).board()); });
    return fitting.size() == 1 ? std::optional(fitting[0]) : std::nullopt;
  }

  Ruling Follow(Explanation found) {
    const auto glimpsed = [this](const std::vector<Move>& line) {
      return !line.empty() && line[0] == state_.glimpsed;
    };
    if (found.undone == 0 && std::ranges::any_of(found.lines, glimpsed))
      std::erase_if(found.lines, std::not_fn(glimpsed));
    const Position from = found.undone == 0 ? Now() : earlier_[found.undone - 1];
    if (found.lines.size() > 1) return RefuseToChoose(from, found.lines);
    if (state_.stopped)
      return hearing_.turn.phase == Phase::kReferred ? hearing_.RefuseWhileReferred()
                                                     : hearing_.RefuseWhileStopped();
    if (state_.position().IsIllegal()) {
      return hearing_.Refuse(RulingCode::kIrregularMovePending, articles::kIllegalMove,
                             words::kBoardInIllegalPosition);
    }
    const std::vector<Move>& line = found.lines[0];
    const int base = hearing_.plies() - found.undone;
    const int settled = found.undone == 0 ? base : hearing_.plies() - state_.revisable_plies;
    const int replaced = std::min<int>(found.undone, std::ssize(line));
    Ruling ruling = hearing_.Accept(RulingCode::kMovePlayed, articles::kRelease, {});
    if (found.undone > 0) {
      ruling = hearing_.Accept(RulingCode::kMoveAmended, articles::kRelease,
                               (line.empty() ? words::kDidNotStand : words::kWentOtherwise)(
                                   found.undone == 1 ? words::kLastMove : words::kLastTwoMoves));
      hearing_.facts.count = found.undone;
      const Move last = hearing_.line().moves().back();
      const bool same_hand = !line.empty() && (found.undone == 2 || line[0].from() == last.from() ||
                                               Continues(last, line[0]));
      const Incident withdrawn{.kind = Incident::Kind::kMoveWithdrawn,
                               .player = Opponent(state_.position().side_to_move()),
                               .text = SquaresOfPly(state_, hearing_.plies())};
      const bool noteworthy = !IsPrompt() || (!same_hand && !line.empty());
      Replace(base, {line.data(), static_cast<size_t>(replaced)});
      if (noteworthy) Remember(hearing_, withdrawn);
    }
    Position position = from;
    for (int i = 0; i < std::ssize(line); position.Play(line[i++])) {
      const Ruling step =
          i < replaced ? hearing_.Accept(
                             RulingCode::kMovePlayed, articles::kRelease,
                             words::kPlays(Name(position.side_to_move()), ToSan(position, line[i])))
                       : PlayNext(line[i], /*after_another=*/i > 0);
      if (i > 0 && !step.move && state_.outcome.over()) break;
      if (step.decision == Decision::kRefused && i == 0) return step;
      ruling.wording += step.wording;
      if (step.decision == Decision::kRefused) break;
      if (step.decision == Decision::kIrregular)
        std::tie(ruling.decision, ruling.code, ruling.article) =
            std::tie(step.decision, step.code, step.article);
      if (i == 0) std::tie(ruling.position, ruling.move) = std::pair(from, line[0]);
      if (i == 1) ruling.reply = line[1];
    }
    if (state_.outcome.over()) ruling.wording += state_.outcome.words();
    state_.shown_at = state_.time;
    state_.revisable_plies = std::clamp(hearing_.plies() - settled, 0, 2);
    return ruling;
  }

  Ruling PlayNext(Move move, bool after_another) {
    if (after_another) Settle(hearing_, /*board_changed=*/true);
    if (state_.outcome.over()) return hearing_.Announce();
    const Color mover = state_.position().side_to_move();
    hearing_.facts.player = mover;
    return JudgeMove(
        hearing_,
        {.player = mover, .text = ToUci(move, state_.position().variant()), .completed = true});
  }

  // Puts `moves` in place of the plies after `base`. Each keeps the time of the ply it replaces,
  // and a ply that was never made gives up its increment.
  void Replace(int base, std::span<const Move> moves) {
    History& history = state_.history;
    while (history.plies() > base + std::ssize(moves)) {
      GoBackTo(state_, history.plies() - 1);
      if (!state_.clock || !state_.clock->running()) continue;
      const Color mover = state_.position().side_to_move();
      const absl::Duration increment = state_.clock->place(mover).period->increment;
      if (state_.clock->remaining(mover) > increment && !state_.clock->state().sides[mover].berserk)
        state_.clock->AddTime(mover, -increment);
    }
    Rewrite(state_, base, moves);
    hearing_.move_stands = !moves.empty();
  }

  Ruling RefuseToChoose(const Situation& from, const Lines& lines) const {
    Violation violation =
        Violated(Reason::kAmbiguous, articles::kCorrection.fide, {}, {}, words::kSeveralMovesFit);
    for (const std::vector<Move>& line : lines) {
      if (std::ranges::find(violation.candidates, line[0]) == violation.candidates.end())
        violation.candidates.push_back(line[0]);
    }
    Ruling ruling = hearing_.Refuse(RulingCode::kSeveralMovesFit, articles::kCorrection,
                                    WordsWithCandidates(from, violation));
    ruling.position = from;
    ruling.violation = std::move(violation);
    return ruling;
  }

  Hearing& hearing_;
  GameState& state_;
  const Board& seen_;
  std::vector<Position> earlier_;  // Before the last ply, and before the last two, if revisable.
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
  Ruling ruling = BoardReader(hearing, action.placement).Read();
  for (const Color color : kColors) {
    if (!state.clock || !action.remaining[color] || (was_over && state.outcome.over())) continue;
    state.clock->SetRemaining(color, *action.remaining[color]);
    if (state.revisable_plies > 0 && color != state.position().side_to_move() &&
        hearing.facts.squares.empty())
      state.history.AmendLastReading(state.clock->remaining(color));
  }
  return ruling;
}

}  // namespace arbiter
