// A `Situation`'s moves as text: reading, matching, explaining and writing them.

#include <algorithm>

#include "absl/strings/ascii.h"
#include "absl/strings/str_cat.h"
#include "core/variants/pieces.h"
#include "core/variants/variant_rules.h"
#include "core/wording/catalogue.h"

namespace arbiter {
namespace {

std::optional<Wing> WingOf(const Situation& at, const Attempt& attempt) {
  const bool may_castle =
      at.rules().facts().castles && at.board().pieces(at.side_to_move(), Role::kKing);
  return may_castle && !attempt.drop ? CastlingWing(at.as_if_chess(), attempt) : attempt.castling;
}

// Those of `moves` that the attempt could mean. A pawn's promotion must be named.
std::vector<Move> Matching(const Situation& at, const Attempt& attempt, const MoveList& moves) {
  const std::optional<Wing> wing = WingOf(at, attempt);
  std::vector<Move> found;
  std::ranges::copy_if(moves, std::back_inserter(found), [&](Move move) {
    if (wing || move.is_castling())
      return wing && move.is_castling() && move.is_kingside() == (wing == Wing::kKingside);
    return move.to() == attempt.to && move.is_drop() == attempt.drop &&
           attempt.origins.contains(move.from()) &&
           attempt.role.value_or(move.role()) == move.role() &&
           attempt.promotion == move.promotion();
  });
  return found;
}

}  // namespace

std::optional<Attempt> Situation::ReadInVariant(std::string_view text, Language language) const {
  const size_t sign = text.find('@');
  if (sign == std::string_view::npos || !rules().facts().has_pockets)
    return ReadMove(as_if_chess(), text, language);
  // The piece is read as in a move to a square that no letter could be mistaken for.
  const std::string_view letter = absl::StripAsciiWhitespace(text.substr(0, sign));
  std::optional<Role> role = Role::kPawn;
  if (letter == "b") {
    role = Role::kBishop;
  } else if (!letter.empty() && letter != "P") {
    const std::optional<Attempt> piece =
        ReadMove(as_if_chess(), absl::StrCat(letter, "h4"), language);
    role = piece && piece->origins == SquareSet::All() ? piece->role : std::nullopt;
  }
  const std::optional<Attempt> square = ReadMove(as_if_chess(), text.substr(sign + 1));
  if (!role || !square || square->role != Role::kPawn || square->promotion ||
      square->origins != SquareSet::File(square->to.file()))
    return std::nullopt;
  return Attempt{.role = role, .to = square->to, .drop = true};
}

Move Situation::ResolveInVariant(const Attempt& attempt) const {
  const std::vector<Move> found = Matching(*this, attempt, VariantMoves());
  return found.size() == 1 ? found[0] : kNoMove;
}

Violation Situation::ExplainInVariant(const Attempt& attempt) const {
  const std::string_view article = rules().facts().article;
  const std::optional<Wing> wing = WingOf(*this, attempt);
  const SquareSet kings = board().pieces(side_to_move(), Role::kKing);
  if (Ending())
    return Violated(Reason::kGameOver, article, wing ? kings : attempt.to, {},
                    words::kNoMoveAfterTheEnd);
  if (wing && (!rules().facts().castles || !kings))
    return Violated(Reason::kNoCastling, article, kings, {},
                    words::kNoCastlingInVariant(Name(side_to_move())));
  if (wing) return Explain(as_if_chess(), attempt);
  if (std::vector<Move> legal = Matching(*this, attempt, VariantMoves()); legal.size() > 1) {
    SquareSet origins;
    for (const Move move : legal) origins |= move.from();
    return Ambiguity(board(), origins, attempt.to, std::move(legal));
  }
  MoveList possible;
  AddPieceMoves(as_if_chess(), SquareSet::All(), possible, rules().facts().promotions);
  if (attempt.drop) possible.push_back(Move::Drop(*attempt.role, attempt.to));
  const std::vector<Move> meant = Matching(*this, attempt, possible);
  if (meant.empty()) {
    Violation violation = ExplainMovement(as_if_chess(), attempt);
    const bool about_piece =
        violation.reason == Reason::kPromotionMissing ||
        (violation.reason == Reason::kPromotionInvalid && attempt.promotion == Role::kPawn);
    if (about_piece && kBackRanks.contains(attempt.to) &&
        rules().facts().promotions.back() == Role::kKing) {
      violation.article = article;
      violation.wording = words::kPromotionToAnyPiece;
      violation.message = violation.wording.English();
    }
    return violation;
  }
  if (std::optional<Violation> objection = rules().Objection(*this, meant[0]))
    return *std::move(objection);
  return Explain(as_if_chess(), AttemptAt(meant[0]));
}

std::string Situation::VariantSan(Move move) const {
  std::string san;
  if (move.is_drop()) {
    san = ToUci(move, variant()).substr(move.role() == Role::kPawn ? 1 : 0);
  } else {
    SquareSet rivals;
    if (move.role() != Role::kPawn && board().pieces(side_to_move(), move.role()).several()) {
      for (const Move other : VariantMoves()) {
        if (other.to() == move.to() && other.role() == move.role() && !other.is_drop() &&
            other != move)
          rivals |= other.from();
      }
    }
    san = ToUnmarkedSan(as_if_chess(), move, rivals);
  }
  const Situation after = After(move);
  return san + (WinnerOnBoard(after) ? "#" : (after.InCheck() ? "+" : ""));
}

}  // namespace arbiter
