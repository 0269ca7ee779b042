#include "core/rules/board_endings.h"

#include <algorithm>
#include <string>
#include <utility>

#include "absl/strings/str_cat.h"
#include "absl/strings/str_replace.h"
#include "core/board/legal_moves.h"
#include "core/winnability/material.h"

namespace arbiter {
namespace {

bool MayDeclare(DrawRule rule) {
  return rule == DrawRule::kClaimOrDeclare || rule == DrawRule::kAutomaticOrDeclare;
}

// At most a minor piece each, or two knights against a lone king.
bool IsDrawnOnChessCom(const Board& board) {
  const SquareSet pieces = board.occupied() - board.pieces(Role::kKing);
  return (HasAtMostOneMinor(board, Color::kWhite) && HasAtMostOneMinor(board, Color::kBlack)) ||
         (pieces.size() == 2 && pieces == board.pieces(Role::kKnight));
}

// Under the exact test, a variant's dead positions are all the oracle's to find.
bool HasTooFewPieces(const Situation& position, MateTest test) {
  if (position.is_variant()) return test != MateTest::kExact && IsDrawnByMaterial(position);
  return IsInsufficientMaterial(position.board()) ||
         (test == MateTest::kChessCom && IsDrawnOnChessCom(position.board()));
}

}  // namespace

Termination BoardEnding(const Line& line, const Ruleset& rules, MateOracle& oracle) {
  const Situation& position = line.position();
  if (position.Ending()) return Termination::kVariantRule;
  if (!HasLegalMove(position))
    return position.InCheck() ? Termination::kCheckmate : Termination::kStalemate;
  if (HasTooFewPieces(position, rules.dead_position)) return Termination::kInsufficientMaterial;
  if (rules.dead_position == MateTest::kExact && oracle.IsDead(position)) {
    const auto by_material = [&position](Color color) {
      return position.is_variant() && !position.rules().WhyHopeless(position, color).empty();
    };
    return std::ranges::all_of(kColors, by_material) ? Termination::kInsufficientMaterial
                                                     : Termination::kDeadPosition;
  }
  ChargeForRepetition(line, oracle);
  return oracle.cut_short() ? Termination::kNone : CountedEnding(line, rules);
}

Outcome BoardOutcome(Termination termination, const Line& line, const Ruleset& rules) {
  const Color mover = line.position().side_to_move();
  const auto outcome = [&](const Article& article, std::string message,
                           Result result = Result::kDraw) {
    return Outcome{result, termination, std::string(rules.Cite(article)), std::move(message),
                   line.plies()};
  };
  switch (termination) {
    case Termination::kCheckmate:
      return outcome(articles::kCheckmate, absl::StrCat(Name(mover), " is checkmated."),
                     WinFor(Opponent(mover)));
    case Termination::kVariantRule: {
      const VariantEnding ending = *line.position().Ending();
      const Color winner = ending.winner.value_or(mover);
      return outcome(
          {line.position().rules().facts().article},
          absl::StrReplaceAll(ending.why, {{"$0", Name(winner)}, {"$1", Name(Opponent(winner))}}),
          ending.winner ? WinFor(winner) : Result::kDraw);
    }
    case Termination::kStalemate:
      return outcome(articles::kStalemate,
                     absl::StrCat(Name(mover), " has no legal move and is not in check."));
    case Termination::kInsufficientMaterial:
      if (line.position().is_variant() && line.position().board().pieces(Role::kPawn))
        return outcome(articles::kDeadPosition,
                       "The pawns are blocked, and the other pieces cannot win.");
      return outcome(articles::kDeadPosition,
                     absl::StrCat("Neither side has the pieces to ",
                                  line.position().is_variant() || IsDrawnByMaterial(line.position())
                                      ? WinningVerb(line.position())
                                      : "force mate",
                                  "."));
    case Termination::kDeadPosition:
      return outcome(articles::kDeadPosition,
                     absl::StrCat("Neither side can ", WinningVerb(line.position()),
                                  " by any series of legal moves."));
    case Termination::kThreefoldRepetition:
      return outcome(articles::kThreefold, "The same position has occurred three times.");
    case Termination::kFivefoldRepetition:
      return outcome(articles::kFivefold, "The same position has occurred five times.");
    case Termination::kFiftyMoves:
      return outcome(articles::kFiftyMoves,
                     "Each side has made fifty moves with no capture or pawn move.");
    case Termination::kSeventyFiveMoves:
      return outcome(articles::kSeventyFiveMoves,
                     "Each side has made seventy-five moves with no capture or pawn move.");
    default:
      return {.ply = line.plies()};
  }
}

std::optional<Outcome> SearchForDeadPosition(const Line& line, const Ruleset& rules,
                                             MateOracle& oracle) {
  if (rules.dead_position != MateTest::kExact) return std::nullopt;
  for (const Color color : kColors) {
    if (oracle.Analyze(line.position(), color).verdict != Verdict::kUnwinnable) return std::nullopt;
  }
  return BoardOutcome(Termination::kDeadPosition, line, rules);
}

std::vector<DrawClaim> ClaimableDraws(const Line& line, const Ruleset& rules) {
  const Situation& position = line.position();
  std::vector<DrawClaim> claims;
  if (rules.threefold != DrawRule::kOff && line.HasOccurred(3)) {
    claims.push_back({Termination::kThreefoldRepetition});
  } else if (MayDeclare(rules.threefold) && line.repeatable_plies() >= 7) {
    for (const Move move : LegalMoves(position)) {
      if (line.WouldHaveOccurred(move, 3))
        claims.push_back({Termination::kThreefoldRepetition, move});
    }
  }
  if (rules.fifty_moves != DrawRule::kOff && QuietPlies(position) >= 100) {
    claims.push_back({Termination::kFiftyMoves});
  } else if (MayDeclare(rules.fifty_moves) && QuietPlies(position) == 99) {
    for (const Move move : LegalMoves(position)) {
      const Situation next = position.After(move);
      if (next.halfmove_clock() > 0 && HasLegalMove(next))
        claims.push_back({Termination::kFiftyMoves, move});
    }
  }
  return claims;
}

}  // namespace arbiter
