#include "core/notation/move_reader.h"

#include <algorithm>
#include <array>
#include <string>

#include "absl/strings/ascii.h"
#include "absl/strings/match.h"
#include "absl/strings/str_cat.h"
#include "core/base/text.h"

namespace arbiter {
namespace {

bool IsFile(char c) { return c >= 'a' && c <= 'h'; }
bool IsRank(char c) { return c >= '1' && c <= '8'; }
bool IsMark(char c) { return c == '+' || c == '#' || c == '!' || c == '?'; }

// What a character says as the first or the second of a common move. Sets of files are bit masks.
struct Opening {
  uint8_t role = 0;
  uint8_t lead_files = 0;    // The origin's file, if it comes first; 0 if no such move starts so.
  uint8_t second_files = 0;  // The same if it comes second.
};

constexpr auto kOpenings = [] {
  std::array<Opening, 256> table{};
  for (int file = 0; file < 8; ++file)
    table['a' + file] = {0, static_cast<uint8_t>(1 << file), static_cast<uint8_t>(1 << file)};
  for (uint8_t role = 1; role < 6; ++role)
    table[static_cast<uint8_t>(Letter(static_cast<Role>(role)))] = {role, 0xFF, 0};
  table['x'].second_files = 0xFF;
  return table;
}();

// Built where the caller will read it: copying fields just written one by one would stall.
std::optional<Attempt> InPlace(std::optional<Role> role, SquareSet origins, Square to) {
  std::optional<Attempt> attempt(std::in_place);
  attempt->role = role;
  attempt->origins = origins;
  attempt->to = to;
  return attempt;
}

// Turns figurines into English letters, and drops evaluation signs such as "±".
std::string SpellFigurines(std::string_view text) {
  std::string letters;
  ForEachCharacter(text, [&letters](char32_t c, bool /*is_utf8*/) {
    if (c >= U'♔' && c <= U'♟') {
      letters += "KQRBNP"[(c - U'♔') % 6];
    } else if (c < 0x80 || !IsOpinion(c)) {
      AppendUtf8(c, letters);
    }
  });
  return letters;
}

// The letters and digits that identify a move, with separators and marks taken out.
class Essentials {
 public:
  explicit Essentials(std::string_view text) {
    text = absl::StripAsciiWhitespace(text);
    while (!text.empty() && (IsMark(text.back()) || text.back() == ' ')) text.remove_suffix(1);
    for (const char c : text) {
      if (std::string_view("xX:-=/(). \t+").find(c) != std::string_view::npos) continue;
      if (size_ == letters_.size()) {
        size_ = 0;
        return;
      }
      letters_[size_++] = c;
    }
    if (absl::EndsWithIgnoreCase(view(), "ep") && size_ > 3) size_ -= 2;
  }

  std::string_view view() const { return {letters_.data(), size_}; }

 private:
  std::array<char, 8> letters_{};
  size_t size_ = 0;
};

// Reads what stands before the target square: nothing, a file, a rank or a square.
std::optional<SquareSet> ReadOrigins(std::string_view text) {
  if (text.empty()) return SquareSet::All();
  if (const std::optional<Square> square = Square::Parse(text)) return *square;
  if (text.size() > 1) return std::nullopt;
  if (IsRank(text[0])) return SquareSet::Rank(text[0] - '1');
  const char file = absl::ascii_tolower(text[0]);
  return IsFile(file) ? std::optional(SquareSet::File(file - 'a')) : std::nullopt;
}

// `prefix` read as a piece letter and an origin.
std::optional<Attempt> WithPieceLetter(Attempt attempt, std::string_view prefix) {
  if (prefix.empty()) return std::nullopt;
  attempt.role = RoleOfLetter(prefix[0]);
  const std::optional<SquareSet> origins = ReadOrigins(prefix.substr(1));
  if (!attempt.role || !origins) return std::nullopt;
  attempt.origins = *origins;
  return attempt;
}

// `prefix` read as an origin alone: a pawn's file, or any piece's square.
std::optional<Attempt> WithoutPieceLetter(Attempt attempt, std::string_view prefix) {
  const std::optional<SquareSet> origins = ReadOrigins(prefix);
  if (!origins || (prefix.size() == 1 && IsRank(prefix[0]))) return std::nullopt;
  attempt.origins = prefix.empty() ? SquareSet::File(attempt.to.file()) : *origins;
  if (prefix.size() < 2) attempt.role = Role::kPawn;
  return attempt;
}

// Whether a "b" that could be the file or the bishop is the file.
bool MeansBFile(const Position& position, const Attempt& by_file, bool small_letter,
                bool all_capitals) {
  const SquareSet own = Candidates(position, by_file);
  if (by_file.origins.several()) {
    const bool pawn_could = !(PawnSteps(position.side_to_move(), own) & by_file.to).empty();
    return (small_letter || all_capitals) && pawn_could;
  }
  // "b1c3" is UCI; "B1c3" is the bishop on the first rank; "B1C3" is UCI again.
  return small_letter || all_capitals;
}

bool IsCastling(std::string_view letters) {
  return (letters.size() == 2 || letters.size() == 3) &&
         letters.find_first_not_of("Oo0") == std::string_view::npos;
}

// "e2e4", "E7E8Q"; not "D2d4", where the capital may be a piece.
bool IsUci(std::string_view letters) {
  return (letters.size() == 4 || (letters.size() == 5 && RoleOfLetter(letters[4]))) &&
         Square::Parse(letters.substr(0, 2)) && Square::Parse(letters.substr(2, 2)) &&
         std::ranges::none_of(
             letters, absl::ascii_islower(letters[0]) ? absl::ascii_isupper : absl::ascii_islower);
}

std::optional<Attempt> ReadAnyShape(const Position& position, std::string_view text) {
  const Essentials essentials(text);
  std::string_view rest = essentials.view();
  if (rest.size() < 2) return std::nullopt;
  if (IsCastling(rest)) {
    return Attempt{.castling = rest.size() == 2 ? Wing::kKingside : Wing::kQueenside};
  }
  Attempt attempt;
  attempt.promotion = RoleOfLetter(rest.back());
  if (attempt.promotion) rest.remove_suffix(1);
  if (rest.size() < 2) return std::nullopt;
  const std::string_view target = rest.substr(rest.size() - 2);
  const std::optional<Square> to = Square::Parse(target);
  if (!to) return std::nullopt;
  attempt.to = *to;

  const std::string_view prefix = rest.substr(0, rest.size() - 2);
  const std::optional<Attempt> by_piece = WithPieceLetter(attempt, prefix);
  const std::optional<Attempt> by_origin = WithoutPieceLetter(attempt, prefix);
  // "Cc3" is a knight's move in French, and no pawn's in any language.
  if (prefix.size() == 1 && prefix[0] != target[0] && absl::ascii_tolower(prefix[0]) == target[0])
    return by_piece;
  if (!by_piece || !by_origin) return by_piece ? by_piece : by_origin;
  const bool small_letter = prefix[0] == 'b';
  if (MeansBFile(position, *by_origin, small_letter, absl::ascii_isupper(target[0])))
    return by_origin;
  // With no bishop to mean either, the complaint should be about the pawn.
  return small_letter && !(Diagonals(*to) & Candidates(position, *by_piece)) ? by_origin : by_piece;
}

[[gnu::noinline]] std::optional<Attempt> ReadAnyText(const Position& position,
                                                     std::string_view text, Language language) {
  if (text == "O-O") return Attempt{.castling = Wing::kKingside};
  if (const std::optional<std::string> uci = NumericToUci(text))
    return ReadAnyShape(position, *uci);
  if (language.is_english() && IsAscii(text)) return ReadAnyShape(position, text);
  const std::string folded = FoldTypography(text);
  if (NeedsNoLanguage(folded)) language = Language();
  return ReadAnyShape(position,
                      SpellFigurines(language.ToEnglish(absl::StripAsciiWhitespace(folded))));
}

}  // namespace

// Reads the shapes that make up nearly all SAN and UCI (e4, Nf3, Nxe5, exd5, Nbd7, e2e4) by table,
// with few branches to mispredict. The general reader gives the same attempt for each.
std::optional<Attempt> ReadMove(const Position& position, std::string_view text,
                                Language language) {
  const size_t size = text.size() - static_cast<size_t>(text.ends_with('+'));
  if (!language.is_english() || size < 2 || size > 4 || !IsFile(text[size - 2]) ||
      !IsRank(text[size - 1]))
    return ReadAnyText(position, text, language);
  const Square to(text[size - 2] - 'a', text[size - 1] - '1');
  const Opening lead = kOpenings[static_cast<uint8_t>(text[0])];
  const unsigned second = kOpenings[static_cast<uint8_t>(text[1])].second_files;
  const unsigned files = lead.lead_files & (second | (0xFFU * static_cast<unsigned>(size < 4)));
  // After a file letter only "e4" and "exd5" are common, and "bxc3" may be a bishop's.
  const unsigned shape =
      static_cast<unsigned>(lead.role == 0) | static_cast<unsigned>(size == 2) << 1 |
      static_cast<unsigned>(text[1] == 'x') << 2 | static_cast<unsigned>(text[0] == 'b') << 3;
  constexpr unsigned kCommon = 1 << 0b0000 | 1 << 0b0100 | 1 << 0b0011 | 1 << 0b1011 | 1 << 0b0101;
  if (files != 0 && (kCommon >> shape & 1) != 0)
    return InPlace(static_cast<Role>(lead.role), SquareSet(files * SquareSet::File(0).bits()), to);
  if (size == 4 && IsFile(text[0]) && IsRank(text[1]))
    return InPlace(std::nullopt, Square(text[0] - 'a', text[1] - '1'), to);
  return ReadAnyText(position, text, language);
}

std::optional<std::string> NumericToUci(std::string_view text) {
  while (!text.empty() && IsMark(text.back())) text.remove_suffix(1);
  if ((text.size() != 4 && (text.size() != 5 || text[4] > '4')) ||
      !std::ranges::all_of(text, IsRank))
    return std::nullopt;
  std::string uci(text);
  for (const int i : {0, 2}) uci[i] = static_cast<char>(text[i] - '1' + 'a');
  if (uci.size() == 5) uci[4] = "qrbn"[text[4] - '1'];
  return uci;
}

bool IsOpinion(char32_t character) {
  return std::u32string_view(U"!?±∓⩲⩱∞‼⁇⁈⁉□").find(character) != std::u32string_view::npos;
}

bool NeedsNoLanguage(std::string_view text) {
  const std::string folded = FoldTypography(text);
  const Essentials all(SpellFigurines(folded));
  if (IsCastling(all.view()) || (IsUci(all.view()) && IsAscii(folded))) return true;
  std::string plain = folded;
  std::erase_if(plain, [](char c) { return static_cast<signed char>(c) < 0; });
  const Essentials squares(plain);
  return IsAscii(all.view()) && !all.view().empty() &&
         std::ranges::all_of(squares.view(), [](char c) { return IsFile(c) || IsRank(c); });
}

absl::Status NotAMoveError(std::string_view text) {
  if (absl::StrContains(text, '@'))
    return absl::InvalidArgumentError(absl::StrCat(
        Quoted(text), " is not a move; a drop such as \"N@f3\" needs the variant crazyhouse"));
  return absl::InvalidArgumentError(absl::StrCat(
      text.empty() ? "the move is empty" : absl::StrCat(Quoted(text), " is not a move"),
      "; write SAN such as \"Nf3\" or UCI such as \"g1f3\""));
}

}  // namespace arbiter
