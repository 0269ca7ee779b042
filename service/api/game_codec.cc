#include "service/api/game_codec.h"

#include <span>

#include "absl/strings/str_cat.h"
#include "core/base/status_macros.h"
#include "core/base/text.h"
#include "core/game/actions.h"
#include "core/game/game_pgn.h"
#include "core/game/state/plans.h"
#include "core/game/view.h"
#include "core/notation/fen.h"
#include "service/api/board_codec.h"
#include "service/api/clock_codec.h"
#include "service/api/event_codec.h"
#include "service/api/page_codec.h"
#include "service/api/rules_codec.h"
#include "service/api/story_codec.h"
#include "service/api/wording_codec.h"

namespace arbiter {
namespace {

constexpr size_t kMostTags = 100;
constexpr size_t kLongestTagValue = 1024;

void WritePlayer(const GameState& state, Color color, const GameView::Player& player,
                 std::span<const size_t> actions, WireWriter& out) {
  using Out = v1::Player;
  const Offences& offences = state.offences[color];
  out.Set(Out::kMustKeepScoreFieldNumber, player.must_keep_score);
  out.Set(Out::kIllegalMovesFieldNumber, offences.illegal_moves);
  out.Set(Out::kWrongClaimsFieldNumber, offences.wrong_claims);
  for (int kind = 0; kind < kMisconductKinds; ++kind) {
    if (offences.misconduct[kind] == 0) continue;
    out.Nest(Out::kMisconductFieldNumber, [&] {
      out.Set(v1::MisconductCount::kKindFieldNumber, Encode(static_cast<Misconduct>(kind)));
      out.Set(v1::MisconductCount::kCountFieldNumber, offences.misconduct[kind]);
    });
  }
  out.Set(Out::kAwaitingPressFieldNumber, player.awaiting_press);
  out.Set(Out::kChecksGivenFieldNumber, state.position().extras().checks_given[color]);
  out.Set(Out::kDisconnectedFieldNumber, player.disconnected);
  if (player.forfeit_time) out.Add(Out::kForfeitTimeFieldNumber, *player.forfeit_time);
  for (const size_t action : actions)
    out.Add(Out::kActionsFieldNumber, FieldOfAction(action).name());
}

void EncodeBreach(const Irregularity& breach, v1::Irregularity* out) {
  out->set_breach(Encode(breach.kind));
  out->set_offender(Encode(breach.offender));
  out->set_ply(breach.number());
}

void EncodeWaiting(const Ruleset& rules, const Referral& referral, v1::Waiting* out) {
  out->set_question(Encode(referral.question));
  out->set_article(rules.Cite(referral.article));
  out->set_message(referral.message);
  EncodeWording(Wording(*referral.sentence), out);
  for (const Answer answer : referral.answers) out->add_answers(Encode(answer));
  out->set_blocks_play(referral.blocks_play);
  if (referral.breach) EncodeBreach(*referral.breach, out->mutable_breach());
}

void WritePending(const GameState& state, const GameView& view, WireWriter& out) {
  using Out = v1::Game;
  const Situation& position = state.position();
  out.Set(Out::kPhaseFieldNumber, Encode(view.turn.phase));
  out.Set(Out::kDrawOfferFieldNumber, Encode(state.draw_offer));
  out.Set(Out::kTakebackOfferFieldNumber, Encode(state.takeback_offer));
  if (!view.claimable_draws.empty()) {
    v1::Game claims;
    EncodeClaims(position, view.claimable_draws, claims.mutable_claimable_draws());
    out.Append(claims);
  }
  for (const Square square : view.touched) out.Add(Out::kTouchedFieldNumber, square.name());
  for (const Move move : view.moves_owed) AddMove(Out::kMovesOwedFieldNumber, position, move, out);
  out.Set(Out::kAwaitingPressFieldNumber, Encode(view.awaiting_press));
  out.Set(Out::kMoveIncompleteFieldNumber, view.move_incomplete);
  out.Set(Out::kStoppedFieldNumber, state.stopped);
  for (const Irregularity& breach : state.irregularities) {
    out.Build<v1::Irregularity>(Out::kIrregularitiesFieldNumber,
                                [&breach](auto* message) { EncodeBreach(breach, message); });
  }
  if (const std::optional<Referral>& referral = view.turn.referral) {
    out.Build<v1::Waiting>(Out::kWaitingFieldNumber,
                           [&](auto* message) { EncodeWaiting(state.rules, *referral, message); });
  }
}

void WriteOutcome(const GameState& state, WireWriter& out) {
  const Outcome& outcome = state.outcome;
  if (outcome.over()) {
    v1::Outcome message;
    Encode(outcome, state.position(), &message);
    out.Append(message);
    return;
  }
  out.Set(v1::Outcome::kResultFieldNumber, Encode(outcome.result));
  out.Set(v1::Outcome::kPlyFieldNumber, state.history.plies());
  out.Set(v1::Outcome::kScoreFieldNumber, ToText(ToPgnResult(outcome.result)));
}

void EncodeSecrets(const GameState& state, v1::Color viewer, v1::Game* out) {
  if (viewer == Encode(state.position().side_to_move())) {
    out->set_dropped_premove(Printable(state.dropped_premove + state.just_dropped_premove));
    return;
  }
  const std::optional<Plan> plan = PlanOf(state);
  if (!plan) return;
  if (plan->is_blind()) {
    for (const std::string& text : PremovesIn(*plan))
      *(out->premove().empty() ? out->mutable_premove() : out->add_further_premoves()) =
          Printable(text);
    return;
  }
  for (const std::vector<std::string>& line : plan->lines) {
    v1::Event::Plan::Line* shown = out->add_plan();
    for (const std::string& san : line) shown->add_moves(Printable(san));
  }
}

// What only `include` asks for, but for the story and the actions.
void WriteIncluded(const GameState& state, const v1::Include& include, WireWriter& out) {
  using Out = v1::Game;
  if (include.premove() != v1::COLOR_UNSPECIFIED) {
    v1::Game secrets;
    EncodeSecrets(state, include.premove(), &secrets);
    out.Append(secrets);
  }
  if (include.legal_moves()) {
    for (const Move move : LegalMovesOf(state))
      AddMove(Out::kLegalMovesFieldNumber, state.position(), move, out);
  }
  if (include.pgn()) {
    out.Set(Out::kPgnFieldNumber,
            ToPgn(state, {include.pgn_tags().begin(), include.pgn_tags().end()}));
  }
  if (include.premove_targets() && !state.outcome.over() && !state.rules.over_the_board()) {
    out.Build<v1::BoardView>(Out::kPremoveBoardFieldNumber, [&](auto* board) {
      EncodePremoveBoard(state, include.premove(), board);
    });
  }
}

void WriteInEnglish(const GameState& state, const v1::Include& include, const Showing& showing,
                    WireWriter& out) {
  using Out = v1::Game;
  const Situation& position = state.position();
  const GameView view = ViewAt(state, showing.time);
  out.Set(Out::kSequenceFieldNumber, state.sequence);
  out.Set(Out::kFenFieldNumber, ToFen(position));
  out.Set(Out::kSideToMoveFieldNumber, Encode(position.side_to_move()));
  out.Set(Out::kPlyFieldNumber, state.history.plies());
  out.Set(Out::kInCheckFieldNumber, view.in_check);
  if (state.clock) {
    out.Nest(Out::kClockFieldNumber,
             [&] { Write(view.later_clock ? *view.later_clock : *state.clock, out); });
  }
  if (view.flag_time) out.Add(Out::kFlagTimeFieldNumber, *view.flag_time);
  for (const Color color : view.flagged) out.Add(Out::kFlaggedFieldNumber, Encode(color));
  out.Set(Out::kCategoryFieldNumber, Encode(state.category));
  out.Nest(Out::kOutcomeFieldNumber, [&] { WriteOutcome(state, out); });
  WritePending(state, view, out);
  for (const Color color : kColors) {
    out.Nest(color == Color::kWhite ? Out::kWhiteFieldNumber : Out::kBlackFieldNumber,
             [&] { WritePlayer(state, color, view.players[color], showing.actions[color], out); });
  }
  out.Set(Out::kRulesetFieldNumber, view.ruleset);
  if (view.check_square) out.Add(Out::kCheckSquareFieldNumber, view.check_square->name());
  WriteStory(state, include, out);
  out.Add(Out::kTimeFieldNumber, state.latest());
  out.Set(Out::kVariantFieldNumber, Encode(position.variant()));
  out.Set(Out::kDrawOddsFieldNumber, Encode(state.rules.draw_odds));
  WriteIncluded(state, include, out);
  for (const size_t action : showing.arbiter_actions)
    out.Add(Out::kArbiterActionsFieldNumber, FieldOfAction(action).name());
}

}  // namespace

absl::Status CheckInclude(const v1::Include& include) {
  if (!v1::Color_IsValid(include.premove()))
    return UnknownValue("include.premove", include.premove());
  if (!include.language().empty())
    ARBITER_RETURN_IF_ERROR(In("include.language", Language::Find(include.language()).status()));
  ARBITER_RETURN_IF_ERROR(
      CheckSize("include.pgn_tags", include.pgn_tags().size(), "tags", kMostTags));
  // A map has no order, and the same request must give the same error.
  const std::string* worst = nullptr;
  for (const auto& [name, value] : include.pgn_tags()) {
    if ((!IsTagName(name) || value.size() > kLongestTagValue) &&
        (worst == nullptr || name < *worst))
      worst = &name;
  }
  if (worst == nullptr) return absl::OkStatus();
  if (IsTagName(*worst)) {
    return FieldError("include.pgn_tags", reasons::kLimitExceeded,
                      absl::StrCat("the value of ", Quoted(*worst), " exceeds the limit of ",
                                   kLongestTagValue, " bytes"));
  }
  return FieldError(
      "include.pgn_tags", reasons::kInvalidValue,
      absl::StrCat(
          Quoted(*worst),
          " is not a tag name: write a letter, then letters, digits or underscores, 255 at most"));
}

Showing Show(const GameState& state, const v1::Include& include, absl::Time time,
             MateOracle& oracle) {
  Showing showing{time};
  if (!include.actions()) return showing;
  for (const Color color : kColors)
    showing.actions[color] = OpenActions(state, color, time, oracle);
  showing.arbiter_actions = OpenActionsOfArbiter(state, time, oracle);
  return showing;
}

void Write(const GameState& state, const v1::Include& include, const Showing& showing,
           WireWriter& out) {
  if (include.language().empty()) return WriteInEnglish(state, include, showing, out);
  v1::Game game;
  (void)game.ParseFromString(
      Written([&](WireWriter& english) { WriteInEnglish(state, include, showing, english); }));
  Translate(*Language::Find(include.language()), &game);
  out.Append(game);
}

}  // namespace arbiter
