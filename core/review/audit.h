#ifndef CORE_REVIEW_AUDIT_H_
#define CORE_REVIEW_AUDIT_H_

#include <algorithm>
#include <string>
#include <utility>

#include "core/review/review.h"
#include "core/review/stated_ending.h"

namespace arbiter {

// The review of one game as it is being made, which each check adds to.
struct Audit {
  Finding& Error(Finding::Kind kind, int ply, const char* where, std::string message) {
    return review.findings.emplace_back(
        Finding{kind, ply, reader.LineOf(where), std::move(message)});
  }
  void Warn(Finding::Kind kind, int ply, const char* where, std::string message) {
    Error(kind, ply, where, std::move(message)).severity = Finding::Severity::kWarning;
  }
  void Note(std::string_view note) { review.notes.emplace_back(note); }
  bool Has(Finding::Kind kind) const {
    return std::ranges::find(review.findings, kind, &Finding::kind) != review.findings.end();
  }
  // Where the written ply stands, the first being 1; for 0, the game's start.
  const char* Place(int ply) const {
    return ply == 0 ? game.start : game.plies[ply - 1].text.data();
  }
  // That were played, going by the record.
  int written_plies() const {
    return static_cast<int>(game.plies.size()) - (last_was_unplayed ? 1 : 0);
  }

  const PgnGame& game;
  const ReviewOptions& options;
  PgnReader& reader;
  ReviewBudget& budget;
  const Ruleset rules;  // As they stood on the game's date.
  const StatedEnding stated;
  const bool mends;  // It is false with `repair` too, once a mended game could not be given back.
  MateOracle oracle;
  Review review;
  bool draw_is_only_recorded = false;  // Nothing on the board bears out the outcome's draw.
  bool last_was_unplayed = false;  // The last move written lost the game, as late or as illegal.
};

// "12. " or "12... ".
inline std::string MoveLabel(const Situation& position) {
  return std::to_string(position.fullmove_number()) +
         (position.side_to_move() == Color::kWhite ? ". " : "... ");
}

// Whether a capital that English takes for a pawn's file, as in "Cxd4", may be another language's
// piece.
inline bool MayBeForeign(std::string_view text, Language language) {
  return language.is_english() && text.size() > 2 && text.find_first_of("ACDFGH") == 0 &&
         text[1] >= 'a';
}

// The legal move that `text` names, if there is one.
std::optional<Move> LegalMoveIn(const Situation& position, std::string_view text,
                                Language language);

// Reports `text`, which names no legal move in `position`. `context` opens the message.
Finding& ReportBadMove(Audit& audit, const Situation& position, std::string_view text, int ply,
                       std::string_view context = "");

}  // namespace arbiter

#endif  // CORE_REVIEW_AUDIT_H_
