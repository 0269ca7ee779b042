#include "absl/strings/str_split.h"
#include "core/board/legal_moves.h"
#include "core/board/violation.h"
#include "core/notation/fen.h"
#include "core/notation/move_reader.h"
#include "tests/fuzz/fuzz.h"

namespace arbiter {

// The input is a FEN, a language and moves, between commas.
void Fuzz(std::string_view input) {
  const std::vector<std::string_view> parts = absl::StrSplit(input, ',');
  if (parts.size() < 3) return;
  const Situation start = Situation::Start(VariantFor(input));
  Situation position = Situation::Parse(parts[0], start.variant()).value_or(start);
  const Language language = Language::Find(parts[1]).value_or(Language());
  for (const std::string_view text : parts) {
    const std::optional<Attempt> attempt = ReadMove(position, text, language);
    ARBITER_DCHECK(attempt.has_value() == ReadMove(start, text, language).has_value());
    if (!attempt) continue;
    if (const std::optional<Move> move = Resolve(position, *attempt)) {
      ARBITER_DCHECK(IsLegal(position, *move));
      position.Play(*move);
    } else {
      ARBITER_DCHECK(!Explain(position, *attempt).squares.empty() || position.is_variant());
    }
  }
}

}  // namespace arbiter
