#include "core/variants/chances.h"
#include "tests/fuzz/fuzz.h"

namespace arbiter {

void Fuzz(std::string_view input) {
  const Variant variant = VariantFor(input);
  std::vector<std::string> notes;
  const absl::StatusOr<Situation> position = Situation::Parse(input, variant, &notes);
  if (!position.ok()) return;
  ARBITER_DCHECK(*Situation::Parse(ToFen(*position), variant) == *position);
  for (const Move move : LegalMoves(*position)) {
    ARBITER_DCHECK(Resolve(*position, *ReadMove(*position, ToSan(*position, move))) == move);
    ARBITER_DCHECK(Resolve(*position, *ReadMove(*position, ToUci(move, variant))) == move);
    const Situation next = position->After(move);
    ARBITER_DCHECK(Situation::Create(next.setup(), next.extras()).ok());
  }
  const Winnability analysis = AnalyzeChances(*position, Color::kWhite, 3000, [] { return false; });
  Situation end = *position;
  for (const Move move : analysis.mate_line) end.Play(move);
  ARBITER_DCHECK(analysis.verdict != Verdict::kWinnable || WinnerOnBoard(end) == Color::kWhite);
}

}  // namespace arbiter
