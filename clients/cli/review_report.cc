#include "clients/cli/review_report.h"

#include "absl/strings/str_cat.h"
#include "clients/cli/output.h"
#include "core/base/text.h"

namespace arbiter::cli {
namespace {

constexpr size_t kMostNotes = 20;

std::string Counted(int64_t count, std::string_view noun) {
  return absl::StrCat(count, " ", noun, count == 1 ? "" : "s");
}

}  // namespace

void Totals::Count(const v1::ReviewGamesResponse& review) {
  ++games;
  plies += review.plies();
  games_with_findings += review.findings().empty() ? 0 : 1;
  games_mended += review.repaired() ? 1 : 0;
  for (const v1::Finding& finding : review.findings()) {
    // A server of the first release names no severity.
    ++findings[{
        finding.severity() == v1::SEVERITY_WARNING ? v1::SEVERITY_WARNING : v1::SEVERITY_ERROR,
        finding.kind()}];
  }
  for (const std::string& note : review.notes()) ++notes[note];
}

void Totals::Add(const Totals& more) {
  games += more.games;
  plies += more.plies;
  games_with_findings += more.games_with_findings;
  games_mended += more.games_mended;
  skipped_lines += more.skipped_lines;
  for (const auto& [kind, count] : more.findings) findings[kind] += count;
  for (const auto& [note, count] : more.notes) notes[note] += count;
  while (notes.size() > kMostNotes + 1) notes.erase(std::prev(notes.end()));
}

int64_t Totals::Findings(v1::Severity severity) const {
  int64_t sum = 0;
  for (const auto& [kind, count] : findings) sum += kind.first == severity ? count : 0;
  return sum;
}

std::string Totals::Summary() const {
  std::string text;
  size_t listed = 0;
  for (const auto& [note, count] : notes) {
    absl::StrAppend(&text, ++listed > kMostNotes ? "There are more notes; --json shows them all.\n"
                                                 : absl::StrCat("Note on ", Counted(count, "game"),
                                                                ": ", Printable(note), "\n"));
  }
  if (skipped_lines > 0)
    absl::StrAppend(&text, "Skipped ", Counted(skipped_lines, "line"),
                    " of text outside any game.\n");
  for (const v1::Severity severity : {v1::SEVERITY_ERROR, v1::SEVERITY_WARNING}) {
    std::string kinds;
    for (const auto& [kind, count] : findings) {
      if (kind.first == severity)
        absl::StrAppend(&kinds, kinds.empty() ? ": " : ", ", count, " ",
                        InWords(v1::Finding::Kind_Name(kind.second)));
    }
    if (!kinds.empty())
      absl::StrAppend(&text, Counted(Findings(severity), InWords(v1::Severity_Name(severity))),
                      kinds, ".\n");
  }
  if (games_mended > 0) absl::StrAppend(&text, "Mended ", Counted(games_mended, "game"), ".\n");
  return absl::StrCat(text, Counted(games, "game"), ", ", plies,
                      " plies: ", games - games_with_findings, " sound, ", games_with_findings,
                      " with findings.\n");
}

}  // namespace arbiter::cli
