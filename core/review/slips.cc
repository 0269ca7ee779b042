#include "core/review/slips.h"

#include <algorithm>
#include <set>
#include <utility>

#include "absl/strings/match.h"
#include "absl/strings/str_cat.h"
#include "absl/strings/str_replace.h"
#include "core/base/text.h"
#include "core/board/legal_moves.h"
#include "core/notation/move_reader.h"
#include "core/notation/move_writer.h"
#include "core/review/move_numbers.h"

namespace arbiter {
namespace {

bool DiffersByOneCharacter(std::string_view a, std::string_view b) {
  if (a.size() < b.size()) std::swap(a, b);
  if (a.size() - b.size() > 1) return false;
  const auto same = static_cast<size_t>(std::ranges::mismatch(a, b).in2 - b.begin());
  return same == a.size() ||
         a.substr(same + 1) == b.substr(std::min(same + 1 - (a.size() - b.size()), b.size()));
}

std::string Without(std::string_view text, std::string_view characters) {
  std::string rest(text);
  std::erase_if(rest, [characters](char c) { return absl::StrContains(characters, c); });
  return rest;
}

// With its squares named as if the board were the other way round, as Black may write them.
std::string Turned(std::string san) {
  for (char& c : san) {
    if (c >= 'a' && c <= 'h') c = static_cast<char>('a' + 'h' - c);
    if (c >= '1' && c <= '8') c = static_cast<char>('1' + '8' - c);
  }
  return san;
}

// Whether one slip of the pen makes `written` of `move`.
bool IsNear(const std::string& written, const Situation& position, Move move) {
  const std::string san = ToSan(position, move);
  const std::string bare = Without(written, "+#-=");
  const std::string bare_san = Without(san, "+#-=");
  if (DiffersByOneCharacter(written, san) || DiffersByOneCharacter(bare, bare_san)) return true;
  if (bare == Turned(bare_san)) return true;
  if (move.is_castling())
    return DiffersByOneCharacter(absl::StrReplaceAll(written, {{"0", "O"}}), san);
  // A scoresheet may leave out the "x", or name the whole origin.
  const std::string uci = ToUci(move, position.variant());
  const std::string piece = move.role() == Role::kPawn ? "" : std::string(1, Letter(move.role()));
  const std::string plain = Without(bare, "x");
  return (plain == bare && plain.size() + 1 == bare_san.size() && plain.size() > 2 &&
          DiffersByOneCharacter(plain, Without(bare_san, "x"))) ||
         (plain.size() == uci.size() && DiffersByOneCharacter(plain, uci) &&
          Square::Parse(plain.substr(0, 2))) ||
         (plain.size() == piece.size() + uci.size() && DiffersByOneCharacter(plain, piece + uci) &&
          Square::Parse(plain.substr(piece.size(), 2)));
}

// The marks that a game's writer gives so regularly that the lack of one says something too.
struct Habits {
  bool marks_captures = false;
  bool marks_checks = false;
  bool spares_origins = false;  // It writes "Nbd2" only where another knight bears on d2.
};

bool NamesOrigin(const std::optional<Attempt>& attempt) {
  return attempt && !attempt->castling && attempt->role != Role::kPawn &&
         attempt->origins != SquareSet::All();
}

// A pinned one counts, as it does for some programs.
bool HasRival(const Situation& before, Move move) {
  const Board& board = before.board();
  const Color mover = before.side_to_move();
  return (board.AttackersOf(move.to(), mover, board.occupied()) & board.pieces(mover, move.role()))
      .several();
}

// `positions` has the one before each of `legal`, and after the last.
Habits HabitsOf(std::span<const std::string_view> texts, std::span<const Situation> positions,
                std::span<const Move> legal, Language language) {
  const auto is_habit = [&](std::string_view marks, auto is_due) {
    const auto has_mark = [marks](std::string_view text) {
      return text.find_first_of(marks) != kNotFound;
    };
    int lapses = 0;  // One slip may cause a few.
    for (size_t i = 0; i < legal.size(); ++i) lapses += is_due(i) && !has_mark(texts[i]) ? 1 : 0;
    return std::ranges::count_if(texts, has_mark) >= 3 * (lapses + 1);
  };
  size_t origins = 0;
  size_t needless = 0;
  for (size_t i = 0; i < texts.size(); ++i) {
    if (!NamesOrigin(ReadMove(positions[std::min(i, legal.size())], texts[i], language))) continue;
    ++origins;
    needless += i < legal.size() && !HasRival(positions[i], legal[i]) ? 1 : 0;
  }
  return {is_habit("x", [&](size_t i) { return positions[i].IsCapture(legal[i]); }),
          is_habit("+#", [&](size_t i) { return positions[i + 1].InCheck(); }),
          positions[0].chess() != nullptr && needless <= 2 && 6 * origins < texts.size()};
}

bool BeliesMarks(std::string_view text, const Situation& before, Move move, Habits habits) {
  if (absl::StrContains(text, 'x') ? !before.IsCapture(move)
                                   : habits.marks_captures && before.IsCapture(move))
    return true;
  text = text.substr(0, text.find_last_not_of("!?") + 1);
  if (text.ends_with('#')) return !WinnerOnBoard(before.After(move));
  if (text.ends_with('+')) return !before.After(move).InCheck();
  return habits.marks_checks && before.After(move).InCheck();
}

class SlipFinder {
 public:
  SlipFinder(const PgnGame& game, std::span<const PgnGame::Ply> plies, const Situation& start,
             std::span<const Move> legal, Language language, NodeCounter& nodes)
      : game_(game), legal_(legal), language_(language), nodes_(nodes), positions_{start} {
    for (const PgnGame::Ply& ply : plies) texts_.push_back(ply.text);
    for (const Move move : legal) positions_.push_back(positions_.back().After(move));
    habits_ = HabitsOf(texts_, positions_, legal, language);
  }

  SlipSearch Run() && {
    // A slip may show first in a mark that is false, and cannot come after that.
    int failed = 0;
    while (failed < std::ssize(legal_) &&
           !HasFalseMark(texts_[failed], positions_[failed], legal_[failed]))
      ++failed;
    const auto unreadable = std::ranges::find_if(texts_, [this](std::string_view text) {
      return !ReadMove(positions_[0], text, language_);
    });
    if (const std::optional<Gap> gap = GapInNumbers()) {
      if (gap->moves == 1) TryPairsLeftOut(gap->index);
    } else if (unreadable != texts_.end()) {
      if (unreadable - texts_.begin() == failed) TryOtherMoves(failed);  // Nothing else cures it.
    } else {
      for (const auto attempt :
           {&SlipFinder::TryOtherMoves, &SlipFinder::TrySwaps, &SlipFinder::TryPairsLeftOut}) {
        for (int ply = failed; ply >= 0 && IsOpen(); --ply) (this->*attempt)(ply);
      }
    }
    return {std::move(fits_), !nodes_.exhausted()};
  }

 private:
  bool IsOpen() const { return fits_.size() <= SlipSearch::kMostListed && !nodes_.exhausted(); }

  // Where the numbers skip moves, or go back.
  struct Gap {
    int index;  // Of the ply after it.
    int moves;
  };
  std::optional<Gap> GapInNumbers() const {
    std::optional<int> last;
    for (int index = 0; index < std::ssize(positions_); ++index) {
      const std::optional<int> ahead = NumberAhead(game_, positions_[0], index);
      if (last && ahead && ahead != last) return Gap{index, *ahead - *last};
      if (ahead) last = ahead;
    }
    return std::nullopt;
  }

  // Plays the written moves at the indexes from `from` up to `to`, and adds them to `line_`.
  bool PlayWritten(Situation& position, int from, int to) {
    for (int i = from; i < to; ++i) {
      const std::optional<Attempt> attempt = ReadMove(position, texts_[i], language_);
      const Move move = attempt && nodes_.Spend(1) ? ResolveOrNoMove(position, *attempt) : kNoMove;
      if (move == kNoMove || BeliesMarks(texts_[i], position, move, habits_) ||
          (habits_.spares_origins && NamesOrigin(attempt) && !HasRival(position, move)))
        return false;
      position.Play(move);
      line_.push_back(move);
    }
    return true;
  }

  // Plays `changed` at index `ply`, and then the written moves from `resume` on. True if they fit.
  template <typename Describe>
  bool Try(int ply, std::initializer_list<Move> changed, int resume, Describe describe) {
    Situation position = positions_[ply];
    line_.assign(changed);
    for (const Move move : changed) position.Play(move);
    if (!PlayWritten(position, resume, std::ssize(texts_))) return false;
    line_.insert(line_.begin(), legal_.begin(), legal_.begin() + ply);
    if (IsOpen() && std::ranges::find(fits_, line_, &Mending::moves) == fits_.end())
      fits_.push_back({describe(), ply + 1, static_cast<int>(line_.size() - texts_.size()), line_});
    return true;
  }

  void TryOtherMoves(int ply) {
    const Situation& position = positions_[ply];
    const std::string written =
        Without(NumericToUci(texts_[ply])
                    .value_or(NeedsNoLanguage(texts_[ply]) ? std::string(texts_[ply])
                                                           : language_.ToEnglish(texts_[ply])),
                "!?");
    // Text that fits several moves lacks only its origin.
    const std::optional<Attempt> attempt = ReadMove(position, texts_[ply], language_);
    const bool failed = ply == std::ssize(legal_) && attempt;
    const std::vector<Move> meant =
        failed ? Explain(position, *attempt).candidates : std::vector<Move>();
    for (const Move move : LegalMoves(position)) {
      if (!nodes_.Spend(4)) return;
      const bool fits_text =
          std::ranges::find(meant, move) != meant.end() && move.to() == attempt->to;
      if ((ply < std::ssize(legal_) && move == legal_[ply]) ||
          (!fits_text && !IsNear(written, position, move)))
        continue;
      // The slip may be in a mark, but not in a mark and elsewhere.
      if (BeliesMarks(written, position, move, habits_) &&
          !DiffersByOneCharacter(written, ToSan(position, move)))
        continue;
      Try(ply, {move}, ply + 1, [&] {
        return absl::StrCat(MoveLabel(position), Quoted(texts_[ply]), " should be ",
                            ToSan(position, move));
      });
    }
  }

  // With the reply, with the same side's next move, or the two with the next two.
  void TrySwaps(int ply) {
    for (const auto& [distance, width] : {std::pair(1, 1), {2, 1}, {2, 2}}) {
      if (ply + distance + width > std::ssize(texts_)) continue;
      const auto first = texts_.begin() + ply;
      const auto quoted = [width](auto text) {
        return width == 1 ? Quoted(*text) : absl::StrCat(Quoted(text[0]), " ", Quoted(text[1]));
      };
      std::swap_ranges(first, first + width, first + distance);
      Try(ply, {}, ply, [&] {
        return absl::StrCat(MoveLabel(positions_[ply]), quoted(first + distance),
                            " should change places with ", quoted(first));
      });
      std::swap_ranges(first, first + width, first + distance);
    }
  }

  // Whether the pair, played at index `ply`, fails within two plies, or comes to the position from
  // which it has already failed. That rules most pairs out without playing the game to its end.
  bool FailsAsItDidLater(int ply, Move move, Move reply, Situation position) {
    if (!pairs_tried_at_.contains(ply + 2)) return false;
    line_.clear();
    if (!PlayWritten(position, ply, ply + 2)) return true;
    Situation later = positions_[ply + 2];
    for (const Move each : {move, reply}) {
      if (!later.Admits(each)) return false;
      later.Play(each);
    }
    return later.Repeats(position) && !fitting_pairs_.contains({move.bits(), reply.bits()});
  }

  void TryPairsLeftOut(int ply) {
    const Situation& position = positions_[ply];
    for (const Move move : LegalMoves(position)) {
      const Situation next = position.After(move);
      for (const Move reply : LegalMoves(next)) {
        if (!IsOpen() || !nodes_.Spend(1)) return;
        if (FailsAsItDidLater(ply, move, reply, next.After(reply))) continue;
        const auto describe = [&] {
          return absl::StrCat(MoveLabel(position), ToSan(position, move), " ", ToSan(next, reply),
                              " should come before ", Quoted(texts_[ply]));
        };
        if (Try(ply, {move, reply}, ply, describe))
          fitting_pairs_.emplace(move.bits(), reply.bits());
      }
    }
    pairs_tried_at_.insert(ply);
  }

  const PgnGame& game_;
  std::span<const Move> legal_;
  Language language_;
  NodeCounter& nodes_;
  std::vector<std::string_view> texts_;
  std::vector<Situation> positions_;  // Before each legal ply, and the one that is not.
  Habits habits_;
  std::vector<Move> line_;
  std::vector<Mending> fits_;
  std::set<int> pairs_tried_at_;  // By index.
  std::set<std::pair<uint16_t, uint16_t>> fitting_pairs_;
};

}  // namespace

bool HasFalseMark(std::string_view text, const Situation& before, Move move) {
  return BeliesMarks(text, before, move, Habits());
}

SlipSearch SearchForSlips(const PgnGame& game, std::span<const PgnGame::Ply> plies,
                          const Situation& start, std::span<const Move> legal, Language language,
                          NodeCounter& nodes) {
  return SlipFinder(game, plies, start, legal, language, nodes).Run();
}

}  // namespace arbiter
