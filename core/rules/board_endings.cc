#include "core/rules/board_endings.h"

#include <string>
#include <utility>

#include "core/board/legal_moves.h"
#include "core/winnability/material.h"
#include "core/wording/catalogue.h"

namespace arbiter {
namespace {

// At most a minor piece each, or two knights against a lone king.
bool IsDrawnOnChessCom(const Board& board) {
  const SquareSet pieces = board.occupied() - board.pieces(Role::kKing);
  return (HasAtMostOneMinor(board, Color::kWhite) && HasAtMostOneMinor(board, Color::kBlack)) ||
         (pieces.size() == 2 && pieces == board.pieces(Role::kKnight));
}

bool HasTooFewPieces(const Situation& position, MateTest test) {
  if (test == MateTest::kExact) return IsDeadByMaterial(position);
  const Position* chess = position.chess();
  return IsDrawnByMaterial(position) ||
         (test == MateTest::kChessCom && chess != nullptr && IsDrawnOnChessCom(chess->board()));
}

}  // namespace

Termination BoardEnding(const Line& line, const Ruleset& rules, MateOracle& oracle) {
  const Situation& position = line.position();
  if (position.Ending()) return Termination::kVariantRule;
  if (!HasLegalMove(position))
    return position.InCheck() ? Termination::kCheckmate : Termination::kStalemate;
  if (HasTooFewPieces(position, rules.dead_position)) return Termination::kInsufficientMaterial;
  if (rules.dead_position == MateTest::kExact && oracle.IsDead(position))
    return Termination::kDeadPosition;
  ChargeForRepetition(line, oracle);
  return oracle.cut_short() ? Termination::kNone : CountedEnding(line, rules);
}

Outcome BoardOutcome(Termination termination, const Line& line, const Ruleset& rules) {
  const Color mover = line.position().side_to_move();
  const auto outcome = [&](const Article& article, Wording wording, Result result = Result::kDraw) {
    return MakeOutcome(result, termination, rules.Cite(article), std::move(wording), line.plies());
  };
  switch (termination) {
    case Termination::kCheckmate:
      return outcome(articles::kCheckmate, words::kCheckmated(Name(mover)),
                     WinFor(Opponent(mover)));
    case Termination::kVariantRule: {
      const VariantEnding ending = *line.position().Ending();
      const Article article = {line.position().rules().facts().article};
      if (!ending.winner) return outcome(article, Wording::Of(*ending.sentence));
      return outcome(article, Wording::Of(*ending.sentence, Name(ending.subject)),
                     WinFor(*ending.winner));
    }
    case Termination::kStalemate:
      return outcome(articles::kStalemate, words::kStalemated(Name(mover)));
    case Termination::kInsufficientMaterial:
      if (line.position().board().pieces(Role::kPawn))
        return outcome(articles::kDeadPosition, words::kPawnsBlocked);
      return outcome(articles::kDeadPosition,
                     words::kTooFewPieces(IsDeadByMaterial(line.position()) ||
                                                  IsDrawnByMaterial(line.position())
                                              ? Goal(line.position())
                                              : words::kToForceMate));
    case Termination::kDeadPosition:
      return outcome(articles::kDeadPosition, words::kDeadPosition(Goal(line.position())));
    case Termination::kThreefoldRepetition:
      return outcome(articles::kThreefold, words::kThirdOccurrence);
    case Termination::kFivefoldRepetition:
      return outcome(articles::kFivefold, words::kFifthOccurrence);
    case Termination::kFiftyMoves:
      return outcome(articles::kFiftyMoves, words::kFiftyMoves);
    case Termination::kSeventyFiveMoves:
      return outcome(articles::kSeventyFiveMoves, words::kSeventyFiveMoves);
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
  if (rules.fifty_moves != DrawRule::kOff && position.quiet_plies() >= 100) {
    claims.push_back({Termination::kFiftyMoves});
  } else if (MayDeclare(rules.fifty_moves) && position.quiet_plies() == 99) {
    for (const Move move : LegalMoves(position)) {
      const Situation next = position.After(move);
      if (next.halfmove_clock() > 0 && HasLegalMove(next))
        claims.push_back({Termination::kFiftyMoves, move});
    }
  }
  return claims;
}

}  // namespace arbiter
