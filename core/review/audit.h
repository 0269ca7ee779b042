#ifndef CORE_REVIEW_AUDIT_H_
#define CORE_REVIEW_AUDIT_H_

#include <string>
#include <utility>

#include "core/review/review.h"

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
  // Where the written ply stands, the first being 1; for 0, the game's start.
  const char* Place(int ply) const {
    return ply == 0 ? game.start : game.plies[ply - 1].text.data();
  }
  int written_plies() const { return static_cast<int>(game.plies.size()); }

  const PgnGame& game;
  const ReviewOptions& options;
  PgnReader& reader;
  MateOracle oracle;
  Review review;
  bool draw_is_only_recorded = false;  // Nothing on the board bears out the outcome's draw.
};

// "12. " or "12... ".
inline std::string MoveLabel(const Situation& position) {
  return std::to_string(position.fullmove_number()) +
         (position.side_to_move() == Color::kWhite ? ". " : "... ");
}

// Reports `text`, which names no legal move in `position`. `context` opens the message.
Finding& ReportBadMove(Audit& audit, const Situation& position, std::string_view text, int ply,
                       std::string_view context = "");

}  // namespace arbiter

#endif  // CORE_REVIEW_AUDIT_H_
