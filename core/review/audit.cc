#include "core/review/audit.h"

#include "absl/strings/ascii.h"
#include "absl/strings/match.h"
#include "absl/strings/str_cat.h"
#include "core/base/text.h"
#include "core/board/legal_moves.h"
#include "core/notation/move_reader.h"
#include "core/notation/move_writer.h"

namespace arbiter {
namespace {

std::string CapturesOn(const Situation& position, Square square) {
  std::string captures;
  for (const Move move : LegalMoves(position)) {
    if (move.to() == square && position.IsCapture(move))
      absl::StrAppend(&captures, captures.empty() ? "" : " or ", ToSan(position, move));
  }
  return captures;
}

}  // namespace

std::optional<Move> LegalMoveIn(const Situation& position, std::string_view text,
                                Language language) {
  const std::optional<Attempt> attempt = ReadMove(position, text, language);
  return attempt ? Resolve(position, *attempt) : std::nullopt;
}

Finding& ReportBadMove(Audit& audit, const Situation& position, std::string_view text, int ply,
                       std::string_view context) {
  const auto report = [&](Finding::Kind kind, const auto&... parts) -> Finding& {
    return audit.Error(kind, ply, text.data(),
                       absl::StrCat(context, MoveLabel(position), Quoted(text), parts...));
  };
  if (IsNullMove(text))
    return report(Finding::Kind::kIllegalMove, " is a null move; a player cannot pass.");
  const std::optional<Attempt> attempt = ReadMove(position, text, audit.options.language);
  if (!attempt && absl::StrContains(text, '@'))
    return report(Finding::Kind::kSyntax,
                  " is not a move here. A drop needs the tag Variant \"Crazyhouse\".");
  constexpr std::string_view kNameTheLanguage =
      " If the piece letters are not English, name the language.";
  const bool opens_with_letter = absl::ascii_isalpha(text[0]) || !absl::ascii_isascii(text[0]);
  if (!attempt)
    return report(
        Finding::Kind::kSyntax, " is not a move.",
        opens_with_letter && text.find_first_of("12345678") != kNotFound ? kNameTheLanguage : "");
  if (text[0] == 'x' && attempt->role == Role::kPawn && !attempt->castling) {
    const std::string captures = CapturesOn(position, attempt->to);
    return report(Finding::Kind::kIllegalMove, " does not say what takes on ", attempt->to.name(),
                  ": a pawn's file or a piece's letter is missing. ",
                  captures.empty() ? "Nothing can take there." : "It could be " + captures + ".");
  }
  const Violation violation = Explain(position, *attempt);
  const bool ambiguous = violation.reason == Reason::kAmbiguous;
  return report(ambiguous ? Finding::Kind::kAmbiguousMove : Finding::Kind::kIllegalMove,
                ambiguous ? " is ambiguous. " : " is illegal. ",
                MessageWithCandidates(position, violation), " (", violation.article, ")",
                MayBeForeign(text, audit.options.language) ? kNameTheLanguage : "");
}

}  // namespace arbiter
