#include "core/notation/placement.h"

#include <algorithm>
#include <array>
#include <bit>
#include <cstring>
#include <string>

#include "absl/strings/str_cat.h"
#include "core/base/text.h"

namespace arbiter {
namespace {

// What one character means. A rank is counted as nine squares, the last being its slash.
struct Symbol {
  uint8_t width = 0;  // 0 if it means nothing.
  uint8_t set = 0;    // The role, plus 1 for Black or 7 for White; 0 for a digit.
};
constexpr int kSlashes = 13;

constexpr std::array<Symbol, 256> kSymbols = [] {
  std::array<Symbol, 256> symbols{};
  for (uint8_t width = 1; width <= 8; ++width) symbols['0' + width].width = width;
  for (uint8_t i = 1; i <= kSlashes; ++i)
    symbols[static_cast<uint8_t>(" pnbrqkPNBRQK/"[i])] = {1, i};
  return symbols;
}();

// The square at each such count; none where a slash belongs.
constexpr std::array<uint64_t, 128> kSquareAt = [] {
  std::array<uint64_t, 128> squares{};
  for (int i = 0; i < 71; ++i) {
    if (i % 9 < 8) squares[i] = SquareSet(Square(i % 9, 7 - i / 9)).bits();
  }
  return squares;
}();

// A rank is written by tables, as branches on its squares would be mispredicted. Each character is
// picked from the rank's eight letters, which are followed by the digits 1 to 8.
struct RankLayout {
  std::array<uint8_t, 8> picks{};
  uint8_t size = 0;
};

// By the set of occupied files.
constexpr std::array<RankLayout, 256> kLayouts = [] {
  std::array<RankLayout, 256> layouts{};
  for (unsigned files = 0; files < layouts.size(); ++files) {
    RankLayout& layout = layouts[files];
    for (int file = 0; file < 8;) {
      const int empty = std::countr_zero((files | 0x100) >> file);
      layout.picks[layout.size++] = empty == 0 ? file : 7 + empty;
      file += std::max(empty, 1);
    }
  }
  return layouts;
}();

// A word with a 1 in the byte of each of those files.
constexpr std::array<uint64_t, 256> kOnes = [] {
  static_assert(std::endian::native == std::endian::little);
  std::array<uint64_t, 256> ones{};
  for (unsigned files = 1; files < ones.size(); ++files)
    ones[files] = ones[files / 2] << 8 | files % 2;
  return ones;
}();

uint8_t FilesOn(int rank, SquareSet squares) { return squares.bits() >> 8 * rank; }

std::string FaultIn(std::string_view text) {
  if (const auto ranks = std::count(text.begin(), text.end(), '/') + 1; ranks != 8) {
    return absl::StrCat("the piece placement ", Quoted(text), " has ", ranks,
                        ranks == 1 ? " rank" : " ranks", ", not 8");
  }
  for (int rank = 8;; --rank) {
    const std::string_view row = text.substr(0, text.find('/'));
    int squares = 0;
    for (const char c : row) {
      if (c == '9') return absl::StrCat("rank ", rank, " has 9 or more squares, not 8");
      if (kSymbols[static_cast<uint8_t>(c)].width == 0)
        return absl::StrCat("rank ", rank, " has ", Quoted({&c, 1}),
                            ", which is neither a piece nor a count of squares");
      squares += kSymbols[static_cast<uint8_t>(c)].width;
    }
    if (squares != 8 || rank == 1)
      return absl::StrCat("rank ", rank, " has ", squares, " squares, not 8");
    text.remove_prefix(row.size() + 1);
  }
}

}  // namespace

absl::Status ParsePlacement(std::string_view text, Board& board) {
  if (text.empty()) return absl::InvalidArgumentError("the FEN is empty");
  if (text.back() == '/') text.remove_suffix(1);
  std::array<uint64_t, kSlashes + 1> sets{};
  size_t count = 0;
  int slashes = 0;
  bool meaningless = false;
  for (const char c : text) {
    const Symbol symbol = kSymbols[static_cast<uint8_t>(c)];
    sets[symbol.set] |= kSquareAt[count % kSquareAt.size()];
    count += symbol.width;
    slashes += c == '/' ? 1 : 0;
    meaningless |= symbol.width == 0;
  }
  // Seven slashes, none of them on a square, leave eight ranks of eight.
  if (meaningless || count != 71 || slashes != 7 || sets[kSlashes] != 0)
    return absl::InvalidArgumentError(FaultIn(text));
  std::array<SquareSet, 6> by_role;
  SquareSet white;
  for (int role = 0; role < 6; ++role) {
    by_role[role] = SquareSet(sets[role + 1] | sets[role + 7]);
    white |= SquareSet(sets[role + 7]);
  }
  board = Board(by_role, white);
  return absl::OkStatus();
}

char* WritePlacement(const Board& board, char* out) {
  char symbols[] = "........12345678";
  for (int rank = 7; rank >= 0; --rank) {
    uint64_t letters = kOnes[FilesOn(rank, board.pieces(Color::kBlack))] * ('a' - 'A');
    for (const Role role : kRoles)
      letters |= kOnes[FilesOn(rank, board.pieces(role))] * Letter(Piece{Color::kWhite, role});
    std::memcpy(symbols, &letters, sizeof(letters));
    const RankLayout& layout = kLayouts[FilesOn(rank, board.occupied())];
    for (size_t i = 0; i < layout.picks.size(); ++i) out[i] = symbols[layout.picks[i]];
    out += layout.size;
    *out++ = rank > 0 ? '/' : ' ';
  }
  return out;
}

}  // namespace arbiter
