// The fields of format 1, in order, for reading and for writing. Released: nothing here may change.

#ifndef SERVICE_TOKEN_FROZEN_FORMAT_1_H_
#define SERVICE_TOKEN_FROZEN_FORMAT_1_H_

#include <array>
#include <limits>
#include <type_traits>
#include <utility>

#include "core/game/state/state.h"
#include "service/token/frozen/archive.h"
#include "service/token/frozen/implied.h"

namespace arbiter {

template <typename Archive>
class Format1 {
 public:
  template <typename T>
  using Ref = typename Archive::template Ref<T>;

  static constexpr int32_t kLargestCount = 1'100'000'000;
  // 0001-01-01, so that every time is a positive duration.
  static constexpr absl::Time kOrigin = absl::FromUnixSeconds(-62'135'596'800);

  explicit Format1(Archive& archive) : io_(archive) {}

  // What follows the ruleset. `result` stands in for the state's own, which this format may not
  // have.
  void VisitAfterRules(Ref<GameState> state, Ref<Result> result) {
    Visit(state.category);
    io_.Number(state.sequence, std::numeric_limits<int64_t>::max() / 2);
    Visit(state.start_time);
    Visit(state.time);
    Visit(state.history);
    Visit(result);
    if (result != Result::kOngoing) VisitEnding(state.outcome);
    VisitClock(state.clock);
    Visit(state.clocks_wait_for_first_moves);
    Visit(state.stopped);
    Visit(state.draw_offer);
    Visit(state.takeback_offer);
    Visit(state.quickplay);
    VisitList(state.touched);
    Visit(state.unpressed);
    VisitList(state.irregularities);
    for (const Color color : kColors) {
      Visit(state.offences[color].illegal_moves);
      Visit(state.offences[color].wrong_claims);
      for (auto& count : state.offences[color].misconduct) Visit(count);
      int32_t excused = state.scoresheet_excused[color] + 1;
      Visit(excused);
      if constexpr (Archive::kReads) state.scoresheet_excused[color] = excused - 1;
    }
  }

  void Visit(Ref<bool> value) { io_.Number(value, true); }
  void Visit(Ref<int32_t> value) { io_.Number(value, kLargestCount); }
  template <typename Enum>
    requires std::is_enum_v<Enum>
  void Visit(Enum& value) {
    io_.Value(value);
  }
  void Visit(Ref<absl::Duration> value) { io_.Duration(value); }

  void Visit(Ref<absl::Time> value) {
    absl::Duration since = value - kOrigin;
    io_.Duration(since);
    if constexpr (Archive::kReads) value = kOrigin + since;
  }

  void Visit(Ref<Square> value) {
    int index = value.index();
    io_.Number(index, 63);
    if constexpr (Archive::kReads) value = Square(index);
  }

  template <typename Optional>
    requires requires(Optional& optional) { optional.has_value(); }
  void Visit(Optional& value) {
    io_.Maybe(value, [this](auto& present) { this->Visit(present); });
  }

  template <typename Container>
  void VisitList(Container& values) {
    io_.List(values, [this](auto& value) { this->Visit(value); });
  }

  template <typename Speeds>
  void VisitSpeeds(Speeds& value) {
    Visit(value.standard);
    Visit(value.rapid);
  }

  void Visit(Ref<Ruleset> rules) {
    io_.Number(rules.base, kLastBaseInFormat2);
    Visit(rules.rulebook);
    Visit(rules.completion);
    Visit(rules.categories);
    Visit(rules.threefold);
    Visit(rules.fifty_moves);
    Visit(rules.fivefold);
    Visit(rules.seventy_five_moves);
    Visit(rules.dead_position);
    Visit(rules.either_player_claims);
    VisitSpeeds(rules.wrong_claim_penalty);
    Visit(rules.wrong_claim_plays_move);
    Visit(rules.moves_before_agreement);
    Visit(rules.resignation_needs_mating_chances);
    Visit(rules.flag_caller);
    Visit(rules.flag_test);
    Visit(rules.both_flags);
    Visit(rules.quickplay_claims);
    Visit(rules.quickplay_rejection_penalty);
    Visit(rules.default_time);
    VisitSpeeds(rules.illegal_move_penalty);
    VisitSpeeds(rules.illegal_moves_to_lose);
    VisitSpeeds(rules.illegal_move_stands_after);
    Visit(rules.wrong_setup);
    VisitSpeeds(rules.wrong_setup_stands_after);
    Visit(rules.scorekeeping);
    for (auto& penalty : rules.conduct_penalties) Visit(penalty);
    Visit(rules.conduct_time);
  }

  void Visit(Ref<Situation> position) {
    bool standard_start = position == Position();
    Visit(standard_start);
    if (standard_start) return;  // Which is what a position being read holds already.
    Setup setup = position.setup();
    std::array<SquareSet, 6> by_role;
    SquareSet seen;
    for (const Role role : kRoles) {
      by_role[static_cast<int>(role)] = Squares(setup.board.pieces(role)) - seen;
      seen |= by_role[static_cast<int>(role)];
    }
    setup.board = Board(by_role, Squares(setup.board.pieces(Color::kWhite)) & seen);
    setup.castling_rooks = Squares(setup.castling_rooks);
    Visit(setup.en_passant);
    Visit(setup.side_to_move);
    Visit(setup.variant);
    Visit(setup.halfmove_clock);
    Visit(setup.fullmove_number);
    if (setup.variant != Variant::kStandard && setup.variant != Variant::kChess960) {
      VisitVariant(setup, position);
    } else if constexpr (Archive::kReads) {
      const std::optional<Situation> checked = Position::CreateIrregular(setup);
      io_.Require(checked.has_value());
      position = checked.value_or(Position());
    }
  }

  // Only format 2 may hold this.
  void VisitVariant(const Setup& setup, Ref<Situation> position) {
    Extras extras = position.extras();
    extras.promoted = Squares(extras.promoted);
    for (const Color color : kColors) {
      for (uint8_t& count : extras.pockets[color]) io_.Number(count, uint8_t{32});
      io_.Number(extras.checks_given[color], uint8_t{kChecksToWin});
    }
    if constexpr (Archive::kReads) {
      const absl::StatusOr<Situation> checked = Situation::Create(setup, extras);
      io_.Require(checked.ok());
      if (checked.ok()) position = *checked;
    }
  }

  SquareSet Squares(SquareSet squares) {
    uint64_t bits = squares.bits();
    io_.Number(bits, std::numeric_limits<uint64_t>::max());
    return SquareSet(bits);
  }

  void Visit(Ref<Jump> jump) {
    Visit(jump.ply);
    Visit(jump.by_illegal_move);
    Visit(jump.position);
  }

  void Visit(Ref<History> history) {
    Visit(history.start);
    Situation position = history.position();
    int32_t repeatable = history.line.repeatable_plies();
    Visit(position);
    Visit(repeatable);
    if constexpr (Archive::kReads) {
      std::vector<Move> moves;
      io_.Raw(moves);
      io_.Require(static_cast<size_t>(repeatable) <= moves.size());
      history.line = Line(position, std::move(moves), io_.ok() ? repeatable : 0);
    } else {
      io_.Raw(history.line.moves());
    }
    for (auto& moves : history.moves_made.values) Visit(moves);
    io_.Raw(history.readings);
    VisitList(history.jumps);
  }

  void VisitEnding(Ref<Outcome> outcome) {
    Visit(outcome.termination);
    io_.Raw(outcome.article);
    io_.Raw(outcome.message);
    Visit(outcome.ply);
    Visit(outcome.provisional);
    io_.Raw(outcome.mate_line);
  }

  void Visit(Ref<Period> period) {
    Visit(period.moves);
    Visit(period.time);
    Visit(period.increment);
    Visit(period.delay);
    Visit(period.delay_kind);
    Visit(period.per_move);
  }

  void Visit(Ref<Clock::State> clock) {
    for (auto& periods : clock.control.periods.values) VisitList(periods);
    Visit(clock.control.increment_before_move);
    Visit(clock.control.lag.per_move);
    Visit(clock.control.lag.per_game);
    for (auto& side : clock.sides.values) {
      Visit(side.remaining);
      Visit(side.moves);
      Visit(side.credited_period);
      Visit(side.lag_refunded);
      Visit(side.flag_fell);
    }
    Visit(clock.turn);
    Visit(clock.running);
    Visit(clock.time);
    Visit(clock.turn_elapsed);
  }

  void VisitClock(Ref<std::optional<Clock>> clock) {
    if constexpr (Archive::kReads) {
      bool is_timed = false;
      Visit(is_timed);
      if (is_timed) Restore(clock, [this](Clock::State& state) { this->Visit(state); });
    } else if (clock && IsInGrace(clock->state())) {
      Visit(true);
      Visit(Narrowed(clock->state()));
    } else {
      io_.Maybe(clock, [this](const Clock& present) { this->Visit(present.state()); });
    }
  }

  void Restore(std::optional<Clock>& clock, absl::FunctionRef<void(Clock::State&)> fill) {
    // The limits of the day apply when a game starts, never to one already under way.
    constexpr TimeControlLimits kAny{.max_periods = kLargestCount, .max_total = Clock::kMostTime};
    io_.Require(Clock::RestoreInto(clock, fill, kAny).ok());
  }

  void Visit(Ref<QuickplayClaim> claim) {
    Visit(claim.claimant);
    Visit(claim.stage);
  }

  void Visit(Ref<Irregularity> breach) {
    Visit(breach.kind);
    Visit(breach.offender);
    Visit(breach.ply);
    VisitList(breach.touched);
  }

 protected:
  Archive& io_;
};

}  // namespace arbiter

#endif  // SERVICE_TOKEN_FROZEN_FORMAT_1_H_
