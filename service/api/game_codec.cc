#include "service/api/game_codec.h"

#include <utility>

#include "absl/strings/str_cat.h"
#include "core/base/status_macros.h"
#include "core/base/text.h"
#include "core/game/game_pgn.h"
#include "core/game/state/plans.h"
#include "core/game/view.h"
#include "core/notation/fen.h"
#include "service/api/board_codec.h"
#include "service/api/clock_codec.h"
#include "service/api/page_codec.h"
#include "service/api/rules_codec.h"
#include "service/api/story_codec.h"
#include "service/api/time_codec.h"
#include "service/api/wording_codec.h"

namespace arbiter {
namespace {

constexpr size_t kMostTags = 100;
constexpr size_t kLongestTagValue = 1024;

void EncodePlayer(const Offences& offences, const GameView::Player& player, v1::Player* out) {
  out->set_must_keep_score(player.must_keep_score);
  out->set_awaiting_press(player.awaiting_press);
  out->set_disconnected(player.disconnected);
  if (player.forfeit_time) Encode(*player.forfeit_time, out->mutable_forfeit_time());
  out->set_illegal_moves(offences.illegal_moves);
  out->set_wrong_claims(offences.wrong_claims);
  for (int kind = 0; kind < kMisconductKinds; ++kind) {
    if (offences.misconduct[kind] == 0) continue;
    v1::MisconductCount* count = out->add_misconduct();
    count->set_kind(Encode(static_cast<Misconduct>(kind)));
    count->set_count(offences.misconduct[kind]);
  }
}

void EncodeBreach(const Irregularity& breach, v1::Irregularity* out) {
  out->set_breach(Encode(breach.kind));
  out->set_offender(Encode(breach.offender));
  out->set_ply(breach.number());
}

void EncodePending(const GameState& state, const GameView& view, v1::Game* out) {
  const Situation& position = state.position();
  out->set_phase(Encode(view.turn.phase));
  out->set_draw_offer(Encode(state.draw_offer));
  out->set_takeback_offer(Encode(state.takeback_offer));
  EncodeClaims(position, view.claimable_draws, out->mutable_claimable_draws());
  for (const Square square : view.touched) out->add_touched(square.name());
  EncodeChoices(position, view.moves_owed, out->mutable_moves_owed());
  out->set_awaiting_press(Encode(view.awaiting_press));
  out->set_move_incomplete(view.move_incomplete);
  out->set_stopped(state.stopped);
  for (const Irregularity& breach : state.irregularities)
    EncodeBreach(breach, out->add_irregularities());
  if (const std::optional<Referral>& referral = view.turn.referral) {
    v1::Waiting* waiting = out->mutable_waiting();
    waiting->set_question(Encode(referral->question));
    waiting->set_article(state.rules.Cite(referral->article));
    waiting->set_message(referral->message);
    EncodeWording(Wording(*referral->sentence), waiting);
    for (const Answer answer : referral->answers) waiting->add_answers(Encode(answer));
    waiting->set_blocks_play(referral->blocks_play);
    if (referral->breach) EncodeBreach(*referral->breach, waiting->mutable_breach());
  }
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

void EncodeFacts(const RulingFacts& facts, v1::Facts* out) {
  out->set_player(Encode(facts.player));
  out->set_clock(Encode(facts.clock));
  if (facts.clock) Encode(facts.time, out->mutable_time());
  if (facts.count) out->set_count(*facts.count);
  if (facts.square) out->set_square(facts.square->name());
  for (const Square square : facts.squares) out->add_squares(square.name());
  out->set_result(Encode(facts.result));
  if (!facts.text.empty()) out->set_text(facts.text);
  if (!facts.late_by) return;
  Encode(*facts.late_by, out->mutable_late_by());
  Encode(facts.lag, out->mutable_lag());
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

void Encode(Ruling&& ruling, v1::Ruling* out) {
  out->set_decision(Encode(ruling.decision));
  out->set_code(Encode(ruling.code));
  out->set_ended_game(ruling.ended_game);
  out->set_article(std::move(ruling.article));
  out->set_message(IsAscii(ruling.message) ? std::move(ruling.message) : Printable(ruling.message));
  EncodeWording(ruling.wording, out);
  EncodeFacts(ruling.facts, out->mutable_facts());
  if (ruling.move) {
    out->mutable_move()->set_uci(ToUci(*ruling.move, ruling.position->variant()));
    out->mutable_move()->set_san(ruling.san.empty() ? ToSan(*ruling.position, *ruling.move)
                                                    : std::move(ruling.san));
  }
  if (ruling.reply) {
    const Situation answered = ruling.position->After(*ruling.move);
    Encode(answered, *ruling.reply, out->mutable_reply());
    EncodeLine(answered.After(*ruling.reply), ruling.further_replies,
               out->mutable_further_replies());
  }
  if (ruling.violation) Encode(*ruling.position, *ruling.violation, out->mutable_violation());
}

void Encode(const GameState& state, const v1::Include& include, absl::Time time, MateOracle& oracle,
            v1::Game* out) {
  const Situation& position = state.position();
  const GameView view = ViewAt(state, time);
  out->set_sequence(state.sequence);
  out->set_ruleset(view.ruleset);
  out->set_fen(ToFen(position));
  out->set_side_to_move(Encode(position.side_to_move()));
  out->set_ply(state.history.plies());
  out->set_in_check(view.in_check);
  out->set_category(Encode(state.category));
  Encode(state.outcome, position, out->mutable_outcome());
  if (!state.outcome.over()) out->mutable_outcome()->set_ply(out->ply());
  if (state.clock)
    Encode(view.later_clock ? *view.later_clock : *state.clock, out->mutable_clock());
  for (const Color color : view.flagged) out->add_flagged(Encode(color));
  if (view.flag_time) Encode(*view.flag_time, out->mutable_flag_time());
  Encode(state.latest(), out->mutable_time());
  out->set_variant(Encode(position.variant()));
  out->set_draw_odds(Encode(state.rules.draw_odds));
  if (view.check_square) out->set_check_square(view.check_square->name());
  if (include.premove() != v1::COLOR_UNSPECIFIED) EncodeSecrets(state, include.premove(), out);
  EncodeStory(state, include, out);
  EncodePending(state, view, out);
  EncodePlayer(state.offences[Color::kWhite], view.players[Color::kWhite], out->mutable_white());
  EncodePlayer(state.offences[Color::kBlack], view.players[Color::kBlack], out->mutable_black());
  out->mutable_white()->set_checks_given(position.extras().checks_given[Color::kWhite]);
  out->mutable_black()->set_checks_given(position.extras().checks_given[Color::kBlack]);
  if (include.legal_moves())
    EncodeChoices(position, LegalMovesOf(state), out->mutable_legal_moves());
  if (include.pgn())
    out->set_pgn(ToPgn(state, {include.pgn_tags().begin(), include.pgn_tags().end()}));
  EncodePage(state, include, time, oracle, out);
}

}  // namespace arbiter
