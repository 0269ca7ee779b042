#include "core/rules/forfeits.h"

#include <utility>

#include "core/variants/chances.h"
#include "core/winnability/forced_mate.h"
#include "core/winnability/material.h"
#include "core/wording/catalogue.h"

namespace arbiter {
namespace {

// Whether a loss stands, and why.
struct Chances {
  bool can_win = true;
  Wording why;
  bool provisional = false;
  std::vector<Move> mate_line;
  Article draws_under = articles::kFlagDraws;
};

Chances ByMaterial(const Situation& position, Color winner) {
  if (!LacksMaterial(position, winner)) return {};
  return {false, WordsForLack(position, winner)};
}

Chances Exactly(const Situation& position, Color winner, MateOracle& oracle) {
  Winnability analysis = oracle.Analyze(position, winner);
  // The quick test never finds a mate, so its silence says nothing against the win.
  if (analysis.verdict == Verdict::kUndetermined && oracle.quick_only()) return {};
  if (analysis.verdict == Verdict::kWinnable) return {.mate_line = std::move(analysis.mate_line)};
  const bool open = analysis.verdict == Verdict::kUndetermined;
  return {open, WordsForChances(analysis, position, winner), open, {}, articles::kFlagDrawsByPlay};
}

Chances ByUsChess(const Position& position, Color winner, MateOracle& oracle) {
  const Board& board = position.board();
  const SquareSet own = board.pieces(winner) - board.pieces(Role::kKing);
  if (!own) return ByMaterial(position, winner);
  const bool one_minor =
      !own.several() && own & (board.pieces(Role::kKnight) | board.pieces(Role::kBishop));
  const bool two_knights =
      own.size() == 2 && own == board.pieces(winner, Role::kKnight) && !board.pieces(Role::kPawn);
  if (!one_minor && !two_knights) return Exactly(position, winner, oracle);
  Winnability forced = oracle.ForceMate(position, winner);
  if (forced.verdict == Verdict::kWinnable) {
    return {true, words::kHasForcedMate(Name(winner)), false, std::move(forced.mate_line)};
  }
  const bool unfinished = forced.verdict == Verdict::kUndetermined;
  const PhraseOf<0>& pieces = one_minor ? words::kOneMinorPiece : words::kTwoKnights;
  return {false,
          unfinished ? words::kNoForcedMateFound(Name(winner), pieces)
                     : words::kNoForcedMate(Name(winner), pieces, kLongestForcedMate),
          unfinished};
}

Chances ByMinorPieces(const Position& position, Color winner) {
  if (!HasAtMostOneMinor(position.board(), winner)) return {};
  if (!position.board().pieces(winner).several()) return ByMaterial(position, winner);
  return {false, words::kHasOnly(Name(winner), words::kOneMinorPiece)};
}

Chances Assess(const Ruleset& rules, MateTest test, const Situation& position, Color winner,
               MateOracle& oracle) {
  // No rulebook but Lichess's has a count of material for the variants.
  const Position* chess = position.chess();
  if (rules.any_piece_can_mate && chess != nullptr)
    return chess->board().pieces(winner).several() ? Chances() : ByMaterial(position, winner);
  switch (test) {
    case MateTest::kExact:
      return Exactly(position, winner, oracle);
    case MateTest::kUsChess:
      if (chess != nullptr) return ByUsChess(*chess, winner, oracle);
      break;
    case MateTest::kChessCom:
      if (chess != nullptr) return ByMinorPieces(*chess, winner);
      break;
    case MateTest::kMaterial:
      break;
  }
  return ByMaterial(position, winner);
}

bool GoesByBlitzMaterial(const Ruleset& rules, bool in_blitz, const Situation& position) {
  return rules.win_in_blitz_needs_material && in_blitz && position.chess() != nullptr;
}

Chances ByBlitzMaterial(const Situation& position, Color winner, MateOracle& oracle) {
  Chances chances = ByMinorPieces(*position.chess(), winner);
  if (chances.can_win) return Exactly(position, winner, oracle);
  chances.draws_under = articles::kBlitzMaterial;
  return chances;
}

Chances AfterFlag(const Ruleset& rules, bool in_blitz, const Situation& position, Color winner,
                  MateOracle& oracle) {
  if (!rules.flag_needs_mating_chances) return {};
  return GoesByBlitzMaterial(rules, in_blitz, position)
             ? ByBlitzMaterial(position, winner, oracle)
             : Assess(rules, rules.flag_test, position, winner, oracle);
}

Outcome Conclude(const Line& line, Color loser, Termination termination, std::string_view article,
                 const Wording& deed, Chances&& chances) {
  Wording wording = (chances.can_win ? words::kDid : words::kDidButDrawn)(Name(loser), deed);
  wording += chances.why;
  Outcome outcome = MakeOutcome(chances.can_win ? WinFor(Opponent(loser)) : Result::kDraw,
                                termination, article, std::move(wording), line.plies());
  outcome.provisional = chances.provisional;
  outcome.mate_line = std::move(chances.mate_line);
  return outcome;
}

}  // namespace

Outcome Forfeit(const Line& line, const Ruleset& rules, Color loser, Termination termination,
                const Article& article, const Wording& deed, MateOracle& oracle) {
  return Conclude(line, loser, termination, rules.Cite(article), deed,
                  rules.forfeit_needs_mating_chances
                      ? Assess(rules, rules.dead_position, line.position(), Opponent(loser), oracle)
                      : Chances());
}

Outcome LossByIllegalMove(const Line& line, const Ruleset& rules, Color loser, bool in_blitz,
                          const Wording& deed, MateOracle& oracle) {
  const Article& article = in_blitz ? articles::kIllegalMoveInBlitz : articles::kIllegalMovePenalty;
  if (!GoesByBlitzMaterial(rules, in_blitz, line.position()))
    return Forfeit(line, rules, loser, Termination::kIllegalMoves, article, deed, oracle);
  Chances chances = ByBlitzMaterial(line.position(), Opponent(loser), oracle);
  const std::string_view cited = rules.Cite(chances.can_win ? article : chances.draws_under);
  return Conclude(line, loser, Termination::kIllegalMoves, cited, deed, std::move(chances));
}

Outcome Resignation(const Line& line, const Ruleset& rules, Color loser, MateOracle& oracle) {
  return Conclude(line, loser, Termination::kResignation, rules.Cite(articles::kResignation),
                  words::kResigned,
                  rules.resignation_needs_mating_chances
                      ? Assess(rules, rules.dead_position, line.position(), Opponent(loser), oracle)
                      : Chances());
}

Outcome Abandonment(const Line& line, const Ruleset& rules, Color loser, MateOracle& oracle) {
  return Forfeit(line, rules, loser, Termination::kAbandoned,
                 rules.over_the_board() ? articles::kLeaving : articles::kCustom, words::kAbandoned,
                 oracle);
}

Outcome Absence(const Line& line, const Ruleset& rules, Color loser) {
  return Conclude(line, loser, Termination::kAbsence, rules.Cite(articles::kAbsence),
                  words::kDidNotArrive, {});
}

std::optional<Color> FlagLoser(const Ruleset& rules, const Flags& flags) {
  const auto [white, black] = flags.down.values;
  if (white != black) return white ? Color::kWhite : Color::kBlack;
  const bool order_counts = rules.both_flags == BothFlags::kFirstLosesElseDraw ||
                            rules.both_flags == BothFlags::kFirstLosesElsePlayOn;
  return white && order_counts ? flags.first : std::nullopt;
}

Outcome FlagFall(const Line& line, const Ruleset& rules, const Flags& flags, MateOracle& oracle) {
  const auto [white, black] = flags.down.values;
  if (!white && !black) return {.ply = line.plies()};
  if (!FlagLoser(rules, flags)) {
    const bool play_on =
        !flags.last_period && (rules.both_flags == BothFlags::kFirstLosesElsePlayOn ||
                               rules.both_flags == BothFlags::kPlayOnUntilLastPeriod);
    return MakeOutcome(play_on ? Result::kOngoing : Result::kDraw,
                       play_on ? Termination::kNone : Termination::kBothFlags,
                       rules.Cite(articles::kBothFlags),
                       play_on ? words::kBothFlagsPlayOn : words::kBothFlagsDown, line.plies());
  }
  const Color loser = *FlagLoser(rules, flags);
  Chances chances = AfterFlag(rules, flags.in_blitz, line.position(), Opponent(loser), oracle);
  const std::string_view article =
      rules.Cite(chances.can_win ? articles::kFlagLoses : chances.draws_under);
  return Conclude(line, loser, Termination::kTimeout, article,
                  white && black ? words::kRanOutOfTimeFirst : words::kRanOutOfTime,
                  std::move(chances));
}

}  // namespace arbiter
