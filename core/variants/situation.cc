#include "core/variants/situation.h"

#include <algorithm>

#include "absl/strings/str_cat.h"
#include "absl/strings/str_join.h"
#include "core/notation/pgn_writer.h"
#include "core/variants/variant_rules.h"
#include "core/winnability/material.h"
#include "core/wording/catalogue.h"

namespace arbiter {

Situation Situation::Start(Variant variant) {
  Setup setup = Position().setup();
  setup.variant = variant;
  const Situation usual(setup, {});
  return usual.is_variant() ? *Parse(usual.rules().facts().start, variant) : usual;
}

absl::StatusOr<Situation> Situation::Create(const Setup& setup, const Extras& extras) {
  Situation claimed(setup, extras);
  if (!claimed.is_variant()) return Position::Create(setup);
  const VariantRules::Facts& facts = claimed.rules().facts();
  std::vector<std::string> faults;
  if (!facts.has_pockets && (extras.promoted || extras.pockets != Extras().pockets))
    faults.emplace_back("it has pockets or promoted pieces");
  if (!facts.counts_checks && extras.checks_given != Extras().checks_given)
    faults.emplace_back("it counts checks");
  claimed.rules().FindFaults(claimed, faults);
  if (!faults.empty())
    return absl::InvalidArgumentError(absl::StrCat("the position cannot be played in ", facts.name,
                                                   ": ", absl::StrJoin(faults, "; ")));
  Setup kept = setup;
  kept.castling_rooks = facts.castles ? ValidCastlingRooks(setup, Color::kWhite) |
                                            ValidCastlingRooks(setup, Color::kBlack)
                                      : SquareSet();
  if (setup.en_passant && !CouldHaveBeenPassed(setup, *setup.en_passant)) kept.en_passant.reset();
  Situation situation(kept, extras);
  situation.DropIdleEnPassant();
  return situation;
}

const VariantRules& Situation::rules() const { return RulesOf(variant()); }

bool Situation::HasPockets() const { return rules().facts().has_pockets; }

SquareSet Situation::BlownUpBy(Move move) const {
  if (!is_variant()) return {};
  const SquareSet left = After(move).board().occupied();
  return left.contains(move.to()) ? SquareSet()
                                  : (board().occupied() | move.to()) - left - move.from();
}

std::optional<Situation> Situation::AfterPassing() const {
  Setup passed = setup();
  passed.fullmove_number += static_cast<int>(side_to_move());
  passed.side_to_move = Opponent(side_to_move());
  passed.en_passant.reset();
  if (!is_variant()) return Position::CreateIrregular(passed);
  const absl::StatusOr<Situation> checked = Create(passed, extras_);
  return checked.ok() ? std::optional(*checked) : std::nullopt;
}

void Situation::DropIdleEnPassant() {
  if (!en_passant() || std::ranges::any_of(VariantMoves(), &Move::is_en_passant)) return;
  Setup without = setup();
  without.en_passant.reset();
  *this = {without, extras_};
}

std::optional<VariantEnding> Situation::VariantsEnding() const { return rules().Ending(*this); }

bool Situation::VariantInCheck() const { return rules().InCheck(*this); }

void Situation::PlayInVariant(Move move) {
  Setup next = setup();
  rules().Play(next, extras_, move);
  *this = {next, extras_};
  DropIdleEnPassant();
}

MoveList Situation::VariantMoves() const {
  const VariantRules& variant_rules = rules();
  return variant_rules.Ending(*this) ? MoveList() : variant_rules.Moves(*this);
}

bool Situation::IsLegalInVariant(Move move) const {
  const MoveList moves = VariantMoves();
  return std::ranges::find(moves, move) != moves.end();
}

std::optional<Color> WinnerOnBoard(const Situation& at) {
  if (const std::optional<VariantEnding> ending = at.Ending()) return ending->winner;
  return at.InCheck() && !HasLegalMove(at) ? std::optional(Opponent(at.side_to_move()))
                                           : std::nullopt;
}

bool LacksMaterial(const Situation& at, Color winner) {
  return at.is_variant() ? at.rules().LacksMaterial(at, winner)
                         : LacksMatingMaterial(at.board(), winner);
}

bool IsDrawnByMaterial(const Situation& at) {
  return at.is_variant() ? at.rules().IsDrawnByMaterial(at) : IsInsufficientMaterial(at.board());
}

const PhraseOf<0>& Goal(const Situation& at) {
  return at.is_variant() ? words::kToWin : words::kToMate;
}

bool IsDeadByMaterial(const Situation& at) {
  if (!at.is_variant()) return IsInsufficientMaterial(at.board());
  return std::ranges::all_of(
      kColors, [&at](Color color) { return at.rules().Hopeless(at, color) != nullptr; });
}

void AddStartTags(const Situation& start, PgnWriter& writer) {
  if (const Position* chess = start.chess()) {
    writer.AddStartTags(*chess);
    return;
  }
  writer.AddTag("Variant", start.rules().facts().name);
  if (start == Situation::Start(start.variant())) return;
  writer.AddTag("SetUp", "1");
  writer.AddTag("FEN", ToFen(start));
}

}  // namespace arbiter
