#include "core/game/spine/flags.h"

#include <algorithm>
#include <utility>

#include "core/game/spine/endings.h"
#include "core/game/spine/offers.h"
#include "core/game/spine/penalties.h"
#include "core/game/spine/periods.h"
#include "core/rules/forfeits.h"
#include "core/wording/catalogue.h"

namespace arbiter {
namespace {

// By the latest period whose time a side has had, which both flags can bring on early.
bool InLastPeriod(const Clock& clock, Color color) {
  const Periods& periods = clock.control().periods[color];
  return periods.back().moves == 0 &&
         std::max(clock.place(color).ordinal, clock.state().sides[color].credited_period) + 1 >=
             std::ssize(periods);
}

Ruling RuleOnFlags(Hearing& hearing, Flags flags) {
  GameState& state = hearing.state;
  flags.in_blitz = IsBlitzOrFaster(state.category);
  const std::optional<Color> loser = FlagLoser(state.rules, flags);
  // FIDE III.5.2 has the arbiter decide after either player's flag.
  if (state.quickplay && loser && !flags.down[Opponent(*loser)] &&
      (state.quickplay->claimant == loser || FollowsGuidelines(state.rules))) {
    state.quickplay->stage = QuickplayClaim::Stage::kFlagCalled;
    return hearing.Refer();
  }
  if (loser && state.rules.draw_offer_saves_flag &&
      OfferAtFlag(state, *loser) == Opponent(*loser)) {
    return EndOffTheBoard(hearing, Result::kDraw, Termination::kTimeout, articles::kCustom,
                          words::kOfferSavesFlag(Name(*loser), Name(Opponent(*loser))));
  }
  const auto judge = [&] { return FlagFall(hearing.line(), state.rules, flags, hearing.oracle); };
  if (loser || judge().over()) return EndOffTheBoard(hearing, loser, judge);
  StartNextPeriod(state);
  return hearing.Accept(RulingCode::kBothFlagsPlayOn, articles::kBothFlags, judge().wording);
}

}  // namespace

Flags FlagsOf(const Clock& clock, bool order_unknown) {
  return {.down = {{clock.flagged(Color::kWhite), clock.flagged(Color::kBlack)}},
          .first = order_unknown ? std::nullopt : clock.FirstFlag(),
          .last_period = InLastPeriod(clock, Color::kWhite) || InLastPeriod(clock, Color::kBlack)};
}

Ruling CallFlags(Hearing& hearing, bool order_unknown) {
  return RuleOnFlags(hearing, FlagsOf(*hearing.state.clock, order_unknown));
}

Ruling CallSeenFlags(Hearing& hearing, ByColor<bool> down, std::optional<Color> first) {
  std::optional<Clock>& clock = hearing.state.clock;
  Wording spared;
  for (const Color color : kColors) {
    if (!clock || !down[color] || clock->flagged(color)) continue;
    // The real clock also shows a flag for the zero at which it adds a period.
    if (clock->IsOwedPeriod(color) || !clock->HasFreshPeriod(color)) {
      clock->SetRemaining(color, kNoTime);
      Remember(hearing, {.kind = Incident::Kind::kClockCorrection,
                         .clock = color,
                         .amount = clock->remaining(color)});
    }
    down[color] = clock->flagged(color);
    if (!down[color]) spared += words::kFlagBeginsPeriod(Name(color));
  }
  if (down == ByColor<bool>())
    return hearing.Refuse(RulingCode::kNoFlagDown, articles::kPeriods, std::move(spared));
  return RuleOnFlags(hearing, {down, first, !clock || FlagsOf(*clock, true).last_period});
}

}  // namespace arbiter
