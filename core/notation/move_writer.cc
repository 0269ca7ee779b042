#include "core/notation/move_writer.h"

#include "absl/strings/str_cat.h"
#include "core/board/attempt.h"
#include "core/board/legal_moves.h"
#include "core/wording/catalogue.h"

namespace arbiter {
namespace {

// Appends as much of the origin as tells it from its rivals.
void AppendOrigin(Square from, SquareSet rivals, std::string& san) {
  if (!rivals) return;
  const bool file_shared = !(rivals & SquareSet::File(from.file())).empty();
  if (!file_shared || rivals & SquareSet::Rank(from.rank())) san += from.file_letter();
  if (file_shared) san += from.rank_digit();
}

}  // namespace

std::string ToUci(Move move, Variant variant) {
  if (move.is_drop())
    return {Letter(move.role()), '@', move.to().file_letter(), move.to().rank_digit()};
  const bool usual_castling = move.is_castling() && variant != Variant::kChess960 &&
                              move.from().file() == 4 && kCorners.contains(move.to());
  const Square to = usual_castling ? move.king_target() : move.to();
  std::string uci = {move.from().file_letter(), move.from().rank_digit(), to.file_letter(),
                     to.rank_digit()};
  if (const std::optional<Role> role = move.promotion()) uci += Letter({Color::kBlack, *role});
  return uci;
}

std::string ToUnmarkedSan(const Position& position, Move move, SquareSet rivals) {
  std::string san;
  if (move.is_castling()) {
    san = move.is_kingside() ? "O-O" : "O-O-O";
  } else {
    const bool captures = position.IsCapture(move);
    if (move.role() != Role::kPawn) {
      san += Letter(move.role());
      AppendOrigin(move.from(), rivals, san);
    } else if (captures) {
      san += move.from().file_letter();
    }
    if (captures) san += 'x';
    san += move.to().file_letter();
    san += move.to().rank_digit();
    if (const std::optional<Role> role = move.promotion()) san += {'=', Letter(*role)};
  }
  return san;
}

std::string ToSan(const Position& position, Move move) {
  const bool may_have_rival = (Range(move.role(), move.to()) &
                               position.board().pieces(position.side_to_move(), move.role()))
                                  .several();
  std::string san = ToUnmarkedSan(
      position, move,
      may_have_rival ? LegalOrigins(position, {.role = move.role(), .to = move.to()}) - move.from()
                     : SquareSet());
  const Position after = position.After(move);
  if (after.InCheck()) san += HasLegalMove(after) ? '+' : '#';
  return san;
}

std::string MessageWithCandidates(const Position& position, const Violation& violation) {
  return WithChoices(violation, [&position](Move move) { return ToSan(position, move); });
}

std::string WithChoices(const Violation& violation, absl::FunctionRef<std::string(Move)> write) {
  if (violation.candidates.empty()) return violation.message;
  return (words::kStored(violation.message) + Choices(violation, write)).English();
}

Wording Choices(const Violation& violation, absl::FunctionRef<std::string(Move)> write) {
  std::vector<Wording> moves;
  moves.reserve(violation.candidates.size());
  for (const Move move : violation.candidates) moves.push_back(words::kMove(write(move)));
  return moves.empty() ? Wording() : words::kWriteOneOf(Linked(words::kEither, moves));
}

}  // namespace arbiter
