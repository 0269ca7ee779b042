#include "core/notation/fen.h"

#include <algorithm>
#include <charconv>
#include <optional>

#include "absl/strings/ascii.h"
#include "absl/strings/match.h"
#include "absl/strings/str_cat.h"
#include "absl/strings/str_replace.h"
#include "core/base/status_macros.h"
#include "core/base/text.h"
#include "core/board/reachability.h"
#include "core/notation/placement.h"
#include "core/notation/scan.h"

namespace arbiter {
namespace {

// Leaves room for the longest game without overflow.
constexpr int kLargestCounter = 1'000'000'000;

template <typename... Parts>
absl::Status Malformed(const Parts&... parts) {
  return absl::InvalidArgumentError(absl::StrCat(parts...));
}

[[gnu::always_inline]] inline std::string_view TakeField(std::string_view& text) {
  static constexpr auto kIsSpace = [](auto c) { return (c == ' ') | ((c >= '\t') & (c <= '\r')); };
  const char* start = text.data();
  const char* limit = start + text.size();
  while (start < limit && kIsSpace(*start)) ++start;
  const char* end = FindIf(start, limit, kIsSpace);
  text = {end, limit};
  return {start, end};
}

// The square of the rook that a valid castling letter names.
Square CastlingRook(const Setup& setup, char letter) {
  const Color color = absl::ascii_isupper(letter) ? Color::kWhite : Color::kBlack;
  const int rank = RelativeRank(color, 0);
  letter = absl::ascii_tolower(letter);
  if (letter <= 'h') return {letter - 'a', rank};
  const SquareSet rooks = setup.board.pieces(color, Role::kRook) & HomeRank(color);
  const SquareSet king = setup.board.pieces(color, Role::kKing) & HomeRank(color);
  if (setup.variant != Variant::kStandard && rooks && king) {
    if (letter == 'k' && rooks.last().file() > king.first().file()) return rooks.last();
    if (letter == 'q' && rooks.first().file() < king.first().file()) return rooks.first();
  }
  return {letter == 'k' ? 7 : 0, rank};
}

absl::Status ParseCastling(std::string_view field, Setup& setup) {
  for (const char letter : field) {
    if (letter == '-') continue;
    const char lower = absl::ascii_tolower(letter);
    if (lower != 'k' && lower != 'q' && (lower < 'a' || lower > 'h')) {
      return Malformed("the castling field ", Quoted(field),
                       " must be \"-\", letters of KQkq, or rook files");
    }
    setup.castling_rooks |= CastlingRook(setup, letter);
  }
  return absl::OkStatus();
}

absl::Status ParseCounter(std::string_view field, std::string_view name, int32_t& counter) {
  if (!field.empty() && field.back() == ';') field.remove_suffix(1);
  const char* end = field.data() + field.size();
  const auto [stop, error] = std::from_chars(field.data(), end, counter);
  if (error == std::errc() && stop == end && counter >= 0 && counter <= kLargestCounter)
    return absl::OkStatus();
  return Malformed("the ", name, " ", Quoted(field), " must be a whole number from 0 to ",
                   kLargestCounter);
}

// Reads what follows the en passant field: the counters, EPD operations, or both.
absl::Status ParseTail(std::string_view tail, Setup& setup) {
  constexpr std::string_view kHalfmove = "halfmove clock";
  constexpr std::string_view kFullmove = "fullmove number";
  int counters = 0;
  std::string_view field = TakeField(tail);
  for (; !field.empty() && !absl::ascii_isalpha(field[0]) && field != ";";
       field = TakeField(tail)) {
    if (++counters > 2)
      return Malformed("unexpected ", Quoted(field), " after the fullmove number");
    ARBITER_RETURN_IF_ERROR(counters == 1 ? ParseCounter(field, kHalfmove, setup.halfmove_clock)
                                          : ParseCounter(field, kFullmove, setup.fullmove_number));
  }
  // An EPD operation ends with a semicolon; other text here, such as moves, would be lost.
  if (!field.empty() && field.back() != ';' && tail.find(';') == std::string_view::npos) {
    return Malformed("unexpected ", Quoted(field),
                     " where a move counter or an EPD operation ending in \";\" belongs");
  }
  bool in_string = false;
  for (bool starts_operation = true; !field.empty(); field = TakeField(tail)) {
    in_string ^= std::ranges::count(field, '"') % 2 == 1;
    if (starts_operation && (field == "hmvc" || field == "fmvn")) {
      const bool half = field == "hmvc";
      field = TakeField(tail);
      ARBITER_RETURN_IF_ERROR(ParseCounter(field, half ? kHalfmove : kFullmove,
                                           half ? setup.halfmove_clock : setup.fullmove_number));
    }
    starts_operation = !in_string && field.ends_with(';');
  }
  setup.fullmove_number = std::max(setup.fullmove_number, 1);
  return absl::OkStatus();
}

void NoteDroppedRights(const Setup& setup, std::string_view castling, const Position& position,
                       std::vector<std::string>& notes) {
  if (position.castling_rooks() != setup.castling_rooks) {
    std::string dropped;
    for (const char letter : castling) {
      if (letter != '-' && !position.castling_rooks().contains(CastlingRook(setup, letter)))
        dropped += letter;
    }
    notes.push_back(
        absl::StrCat("Dropped ", dropped.size(),
                     dropped.size() == 1 ? " castling right (" : " castling rights (", dropped,
                     "): the king or rook is not on its starting square",
                     setup.variant == Variant::kStandard ? " for standard chess." : "."));
  }
  if (setup.en_passant && !position.en_passant()) {
    notes.push_back(absl::StrCat("Dropped the en passant square ", setup.en_passant->name(),
                                 ": no pawn can legally capture there."));
  }
}

char* WriteCastling(const Setup& setup, CastlingStyle style, char* out) {
  const char* start = out;
  for (const Color color : kColors) {
    const SquareSet rooks = setup.board.pieces(color, Role::kRook) & HomeRank(color);
    const SquareSet king = setup.board.pieces(color, Role::kKing);
    for (SquareSet rights = setup.castling_rooks & rooks; rights && king; rights -= rights.last()) {
      const Square rook = rights.last();
      const bool kingside = rook.file() > king.first().file();
      const bool outermost = rook == (kingside ? rooks.last() : rooks.first());
      const char letter =
          style == CastlingStyle::kXFen && outermost ? (kingside ? 'k' : 'q') : rook.file_letter();
      *out++ = color == Color::kWhite ? absl::ascii_toupper(letter) : letter;
    }
  }
  if (out == start) *out++ = '-';
  return out;
}

absl::Status ParseFields(std::string_view text, Setup& setup, std::string& castling) {
  std::string folded;
  if (!IsAscii(text)) text = folded = FoldTypography(text);
  const std::string_view whole = text;
  const std::string_view placement = TakeField(text);
  if (const absl::Status status = ParsePlacement(placement, setup.board); !status.ok()) {
    if (absl::EqualsIgnoreCase(absl::StripAsciiWhitespace(whole), "startpos"))
      return ParseFields(ToFen(Position()), setup, castling);
    if (absl::StrContains(placement, '[')) return Malformed("pockets need the variant crazyhouse");
    const std::string spaced =
        absl::StrReplaceAll(whole, {{"_", " "}, {"%20", " "}});  // As in a link.
    return spaced == whole ? status : ParseFields(spaced, setup, castling);
  }

  const std::string_view side = TakeField(text);
  if (side.empty())
    return Malformed("the side to move is missing: whose move is it? Add \"w\" or \"b\"");
  if (side.size() != 1 || ((side[0] | 0x20) != 'w' && (side[0] | 0x20) != 'b')) {
    return Malformed("the side to move ", Quoted(side), " must be \"w\" or \"b\"");
  }
  setup.side_to_move = (side[0] | 0x20) == 'w' ? Color::kWhite : Color::kBlack;

  castling = TakeField(text);
  ARBITER_RETURN_IF_ERROR(ParseCastling(castling, setup));

  std::string_view passed = TakeField(text);
  if (passed.size() > 1 && passed.back() == ';') passed.remove_suffix(1);
  if (!passed.empty() && passed != "-") {
    setup.en_passant = Square::Parse(passed);
    if (!setup.en_passant)
      return Malformed("the en passant field ", Quoted(passed), " must be \"-\" or a square");
  }
  return ParseTail(text, setup);
}

}  // namespace

absl::StatusOr<Setup> ParseSetup(std::string_view text, Variant variant) {
  Setup setup{.variant = variant};
  std::string castling;
  ARBITER_RETURN_IF_ERROR(ParseFields(text, setup, castling));
  return setup;
}

absl::StatusOr<Position> ParseFen(std::string_view text, Variant variant,
                                  std::vector<std::string>* notes) {
  Setup setup{.variant = variant};
  std::string castling;
  ARBITER_RETURN_IF_ERROR(ParseFields(text, setup, castling));
  absl::StatusOr<Position> position = Position::Create(setup);
  if (!position.ok() || notes == nullptr) return position;
  NoteDroppedRights(setup, castling, *position, *notes);
  for (const std::string& sign : SignsOfUnreachability(*position))
    notes->push_back(absl::StrCat("No game reaches this position: ", sign, " (FIDE 3.10.3)."));
  return position;
}

std::string ToFen(const Setup& setup, CastlingStyle style) {
  char buffer[128];
  char* out = WritePlacement(setup.board, buffer);
  *out++ = setup.side_to_move == Color::kWhite ? 'w' : 'b';
  *out++ = ' ';
  out = WriteCastling(setup, style, out);
  *out++ = ' ';
  if (setup.en_passant) *out++ = setup.en_passant->file_letter();
  *out++ = setup.en_passant ? setup.en_passant->rank_digit() : '-';
  for (const int counter : {setup.halfmove_clock, setup.fullmove_number}) {
    *out++ = ' ';
    out = std::to_chars(out, out + 11, counter).ptr;
  }
  return {buffer, out};
}

}  // namespace arbiter
