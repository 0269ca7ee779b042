// What the follower of an electronic board keeps from one frame to the next. The follower
// trusts none of it. Tokens rest on the layout.

#ifndef CORE_GAME_STATE_BOARD_MEMORY_H_
#define CORE_GAME_STATE_BOARD_MEMORY_H_

#include <array>
#include <cstdint>
#include <tuple>
#include <vector>

#include "absl/time/time.h"

namespace arbiter {

struct BoardMemory {
  // Three bits of each square's role, and then the white pieces.
  using Placement = std::array<int64_t, 4>;

  // The position after the last ply that is final.
  struct Anchor {
    friend bool operator==(const Anchor&, const Anchor&) = default;
    static auto Members(auto& self) {
      return std::tie(self.ply, self.placement, self.castling_rooks, self.en_passant,
                      self.black_to_move, self.halfmove_clock, self.fullmove_number);
    }

    int32_t ply = 0;
    Placement placement{};
    int64_t castling_rooks = 0;
    uint8_t en_passant = 0;  // The square's index, or 0 for none.
    bool black_to_move = false;
    int32_t halfmove_clock = 0;
    int32_t fullmove_number = 0;
  };

  // See follower/account.h.
  struct Account {
    friend bool operator==(const Account&, const Account&) = default;
    static auto Members(auto& self) {
      return std::tie(self.cost, self.movable, self.plies, self.is_far_fetched, self.changes,
                      self.excused);
    }

    uint8_t cost = 0;
    uint8_t movable = 0;
    uint8_t plies = 0;
    bool is_far_fetched = false;
    // The plies in which it differs from the first account: the index, a bit for doubt, the move.
    std::vector<int32_t> changes;
    std::vector<uint8_t> excused;
  };

  friend bool operator==(const BoardMemory&, const BoardMemory&) = default;
  static auto Members(auto& self) {
    return std::tie(self.anchor, self.frame, self.landed_at, self.to_put_back, self.touched,
                    self.touched_at, self.plies, self.in_step, self.is_exact, self.is_ahead,
                    self.accounts);
  }

  Anchor anchor;
  Placement frame{};
  absl::Time landed_at;
  int64_t to_put_back = 0;
  std::vector<uint8_t> touched;
  int32_t touched_at = 0;
  int32_t plies = 0;      // The game's, after that frame.
  bool in_step = false;   // They were all that it showed.
  bool is_exact = false;  // And no piece was missing.
  bool is_ahead = false;  // It showed more than one move that the game lacks.
  std::vector<Account> accounts;
};

}  // namespace arbiter

#endif  // CORE_GAME_STATE_BOARD_MEMORY_H_
