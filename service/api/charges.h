// What a handler's work costs, other than its searches, in units about as long as a search node.
// Each is an upper bound that `./dev fuzz SECONDS work` tries to break.

#ifndef SERVICE_API_CHARGES_H_
#define SERVICE_API_CHARGES_H_

#include <bit>
#include <cstdint>
#include <string_view>

#include "arbiter/v1/game.pb.h"
#include "core/variants/situation.h"

namespace arbiter::charges {

// In a variant, playing or writing a move lists all the legal ones.
inline int64_t PerMove(bool is_variant) { return is_variant ? 24 : 3; }

// Writing an answer as JSON takes several times as long as finding it.
inline constexpr int kFactorForJson = 4;

// Parsing it, opening its tokens, and what every answer has.
inline int64_t ForRequest(std::string_view bytes, int items) {
  return 60LL * items + std::ssize(bytes) / 4;
}

inline int64_t ForMovesOf(const v1::Position& position) {
  return position.moves_size() * PerMove(position.variant() > v1::VARIANT_CHESS960);
}

// The variant is not known until it has been read, and a move can take as few as three bytes.
inline int64_t ForPgn(std::string_view text) { return std::ssize(text) * PerMove(true) / 3; }

inline int64_t ForListing(const Situation& position) {
  return std::ssize(LegalMoves(position)) * PerMove(position.is_variant());
}

inline int64_t ForReplay(const Situation& position, int64_t plies) {
  return plies * PerMove(position.is_variant()) / 3;
}

// Its words list each move that could have been meant, once at each level of their nesting.
inline int64_t ForViolation(const Situation& position, const Violation& violation) {
  const auto levels = static_cast<int64_t>(std::bit_width(violation.candidates.size()));
  return std::ssize(violation.candidates) * (PerMove(position.is_variant()) + 16 * levels);
}

inline int64_t ForTimeControl(const v1::TimeControl& control) {
  return 6 * (std::ssize(control.shorthand()) + std::ssize(control.black_shorthand()) +
              std::ssize(control.pgn()) + std::ssize(control.black_pgn()));
}

inline constexpr int64_t kRuleset = 100;

// A move, and the ruling on it. The board follower and the searches add their own nodes.
inline constexpr int64_t kEvent = 60;

// The parts of a `Game` that are asked for, but for the actions, which count as searches.
inline int64_t ForShowing(const v1::Include& include, const Situation& position, int64_t plies) {
  const int64_t per_ply = (include.pgn() ? 3 : 0) + (include.moves() ? 5 : 0) + include.board();
  const int64_t lists = include.legal_moves() + include.board() + include.premove_targets();
  const int64_t work = plies * per_ply * PerMove(position.is_variant()) +
                       (lists > 0 ? lists * (100 + ForListing(position)) : 0);
  return include.language().empty() ? work : 2 * work;
}

}  // namespace arbiter::charges

#endif  // SERVICE_API_CHARGES_H_
