#include "core/game/follower/memory.h"

#include <algorithm>
#include <utility>

#include "core/variants/situation.h"

namespace arbiter {
namespace {

// With the anchor, the frame and the marks of assumed plies, a token grows by less than 1 KiB.
constexpr int kBytesForAccounts = 640;
constexpr int kBytesForAnAccount = 7;
constexpr int kBytesForAChange = 4;
constexpr int kBytesForASquare = 1;

constexpr int kDoubtBit = 16;
constexpr int kIndexShift = 17;
constexpr int kLargestCounter = 1'000'000'000;

int64_t Signed(SquareSet squares) { return static_cast<int64_t>(squares.bits()); }
SquareSet SquaresIn(int64_t bits) { return SquareSet(static_cast<uint64_t>(bits)); }

// A role is numbered from 1, so that 0 is an empty square.
bool RoleHasBit(Role role, int bit) { return ((static_cast<int>(role) + 1) >> bit & 1) != 0; }

BoardMemory::Placement PackBoard(const Board& board) {
  BoardMemory::Placement planes = {0, 0, 0, Signed(board.pieces(Color::kWhite))};
  for (const Role role : kRoles) {
    for (int bit = 0; bit < 3; ++bit)
      planes[bit] |= RoleHasBit(role, bit) ? Signed(board.pieces(role)) : 0;
  }
  return planes;
}

Board UnpackBoard(const BoardMemory::Placement& planes) {
  std::array<SquareSet, 6> by_role;
  SquareSet occupied;
  for (const Role role : kRoles) {
    SquareSet squares = SquareSet::All();
    for (int bit = 0; bit < 3; ++bit)
      squares &= SquaresIn(RoleHasBit(role, bit) ? planes[bit] : ~planes[bit]);
    occupied |= by_role[static_cast<int>(role)] = squares;
  }
  return {by_role, SquaresIn(planes[3]) & occupied};
}

BoardMemory::Anchor PackAnchor(int ply, const Position& position) {
  return {.ply = ply,
          .placement = PackBoard(position.board()),
          .castling_rooks = Signed(position.castling_rooks()),
          .en_passant = static_cast<uint8_t>(position.en_passant().value_or(Square()).index()),
          .black_to_move = position.side_to_move() == Color::kBlack,
          .halfmove_clock = position.halfmove_clock(),
          .fullmove_number = position.fullmove_number()};
}

std::optional<Position> UnpackAnchor(const BoardMemory::Anchor& anchor, Variant variant) {
  const auto is_count = [](int count) { return count >= 0 && count <= kLargestCounter; };
  if (anchor.en_passant >= 64 || !is_count(anchor.ply) || !is_count(anchor.halfmove_clock) ||
      !is_count(anchor.fullmove_number))
    return std::nullopt;
  const std::optional<Position> position = Position::CreateIrregular(
      {.board = UnpackBoard(anchor.placement),
       .castling_rooks = SquaresIn(anchor.castling_rooks),
       .en_passant =
           anchor.en_passant == 0 ? std::nullopt : std::optional(Square(anchor.en_passant)),
       .side_to_move = anchor.black_to_move ? Color::kBlack : Color::kWhite,
       .variant = variant,
       .halfmove_clock = anchor.halfmove_clock,
       .fullmove_number = anchor.fullmove_number});
  return position && !Situation(*position).IsIllegal() ? position : std::nullopt;
}

// The plies of `account` that cannot be copied from `first`, which is null for the first itself.
PlySet Changes(const Account& account, const Account* first) {
  return first == nullptr
             ? WhereTheyDiffer(account.line, {})
             : WhereTheyDiffer(account.line, first->line) | (account.doubtful ^ first->doubtful);
}

BoardMemory::Account PackAccount(const Account& account, const Account* first) {
  BoardMemory::Account packed{.cost = static_cast<uint8_t>(account.cost),
                              .movable = static_cast<uint8_t>(account.movable),
                              .plies = static_cast<uint8_t>(account.plies()),
                              .is_far_fetched = account.is_far_fetched};
  const PlySet changes = Changes(account, first);
  packed.changes.reserve(changes.count());
  for (int i = 0; i < account.plies(); ++i) {
    if (changes[i])
      packed.changes.push_back(i << kIndexShift | int{account.doubtful[i]} << kDoubtBit |
                               account.line[i].bits());
  }
  for (const Square square : account.excused) packed.excused.push_back(square.index());
  return packed;
}

std::optional<Account> UnpackAccount(const BoardMemory::Account& packed, const Position& anchor,
                                     const Account* first) {
  if (packed.plies > kLongestLine || packed.movable > std::min<int>(packed.plies, kLongestGap))
    return std::nullopt;
  Account account{
      .cost = packed.cost, .movable = packed.movable, .is_far_fetched = packed.is_far_fetched};
  if (first != nullptr) account.line = first->line;
  account.line.resize(packed.plies, Move::FromBits(0));
  if (first != nullptr) account.doubtful = first->doubtful & WhereTheyDiffer(account.line, {});
  for (const int32_t change : packed.changes) {
    const int index = change >> kIndexShift;
    if (index < 0 || index >= account.plies()) return std::nullopt;
    account.line[index] = Move::FromBits(static_cast<uint16_t>(change));
    account.doubtful[index] = (change >> kDoubtBit & 1) != 0;
  }
  for (const uint8_t square : packed.excused) account.excused |= Square(square % 64);
  const std::optional<Position> position = PlayIfLegal(anchor, account.line);
  if (!position) return std::nullopt;
  account.position = *position;
  return account;
}

const Account* FirstOf(const std::vector<Account>& accounts, size_t index) {
  return index == 0 ? nullptr : accounts.data();
}

}  // namespace

int AccountsThatFit(const Following& following) {
  int bytes = 0;
  int count = 0;
  for (const Account& account : following.accounts) {
    const PlySet changes = Changes(account, FirstOf(following.accounts, count));
    bytes += kBytesForAnAccount + kBytesForAChange * static_cast<int>(changes.count()) +
             kBytesForASquare * account.excused.size();
    if (bytes > kBytesForAccounts) break;
    ++count;
  }
  return count;
}

BoardMemory Pack(const Following& following) {
  BoardMemory memory{.anchor = PackAnchor(following.final_plies, following.anchor),
                     .frame = PackBoard(following.frame),
                     .landed_at = following.landed_at,
                     .to_put_back = Signed(following.to_put_back)};
  if (!following.touched.empty()) memory.touched_at = following.touched_at;
  for (const Square square : following.touched) memory.touched.push_back(square.index());
  for (const Account& account : following.accounts)
    memory.accounts.push_back(
        PackAccount(account, FirstOf(following.accounts, memory.accounts.size())));
  return memory;
}

std::optional<Following> Unpack(const BoardMemory& memory, Variant variant, Effort& effort) {
  constexpr int kStepsForAPly = 2;
  const std::optional<Position> anchor = UnpackAnchor(memory.anchor, variant);
  if (!anchor || memory.accounts.empty() || memory.touched.size() > 64 ||
      memory.accounts.size() > kBytesForAccounts / kBytesForAnAccount)
    return std::nullopt;
  Following following{.final_plies = memory.anchor.ply,
                      .anchor = *anchor,
                      .frame = UnpackBoard(memory.frame),
                      .landed_at = memory.landed_at,
                      .to_put_back = SquaresIn(memory.to_put_back),
                      .touched_at = memory.touched_at};
  for (const uint8_t square : memory.touched) following.touched.emplace_back(square % 64);
  for (const BoardMemory::Account& packed : memory.accounts) {
    effort.Spend(kStepsForAPly * packed.plies);
    std::optional<Account> account =
        UnpackAccount(packed, *anchor, FirstOf(following.accounts, following.accounts.size()));
    if (!account) return std::nullopt;
    following.accounts.push_back(*std::move(account));
  }
  return following;
}

}  // namespace arbiter
