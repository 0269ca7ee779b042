#include "core/review/audit.h"

#include "absl/strings/str_cat.h"
#include "core/base/text.h"
#include "core/notation/move_reader.h"
#include "core/notation/move_writer.h"

namespace arbiter {

Finding& ReportBadMove(Audit& audit, const Situation& position, std::string_view text, int ply,
                       std::string_view context) {
  const auto report = [&](Finding::Kind kind, const auto&... parts) -> Finding& {
    return audit.Error(kind, ply, text.data(),
                       absl::StrCat(context, MoveLabel(position), Quoted(text), parts...));
  };
  if (IsNullMove(text))
    return report(Finding::Kind::kIllegalMove, " is a null move; a player cannot pass.");
  const std::optional<Attempt> attempt = ReadMove(position, text, audit.options.language);
  if (!attempt)
    return report(Finding::Kind::kSyntax,
                  " is not a move. If the piece letters are not English, name the language.");
  const Violation violation = Explain(position, *attempt);
  const bool ambiguous = violation.reason == Reason::kAmbiguous;
  return report(ambiguous ? Finding::Kind::kAmbiguousMove : Finding::Kind::kIllegalMove,
                ambiguous ? " is ambiguous. " : " is illegal. ",
                MessageWithCandidates(position, violation), " (", violation.article, ")");
}

}  // namespace arbiter
