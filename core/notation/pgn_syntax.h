// The pieces of PGN that both the splitter and the reader must recognise alike.

#ifndef CORE_NOTATION_PGN_SYNTAX_H_
#define CORE_NOTATION_PGN_SYNTAX_H_

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>

namespace arbiter {

// The seven tags that every game should have, in their order.
inline constexpr std::string_view kTagRoster[] = {"Event", "Site",  "Date",  "Round",
                                                  "White", "Black", "Result"};

struct PgnTag {
  // The value with its escapes undone, as printable UTF-8.
  std::string Value() const;

  std::string_view name;
  std::string_view raw_value;
  size_t length = 0;  // Of the whole pair, brackets included.
};

// The tag pair that `text` starts with. Where `starts_line`, missing or curly quotes are forgiven.
std::optional<PgnTag> MatchTag(std::string_view text, bool starts_line);

// The two halves of a tag that is broken over two lines.
bool OpensTag(std::string_view line);
bool ClosesTag(std::string_view line);

// The length of the brackets that `text` starts with, as in "[]"; 0 unless they close on their
// line. Among the tags they are passed over, even if they hold none.
size_t LengthOfBrackets(std::string_view text);

enum class PgnResult : uint8_t {
  kUnknown,
  kWhiteWins,
  kBlackWins,
  kDraw,
  kBothLose,
  kHalfToWhite,
  kHalfToBlack
};

// Reads "1-0", "1:0", "1/2", "*" and their like, once typography is folded. Never castling's "0-0".
std::optional<PgnResult> MatchResult(std::string_view text);

// Reads "+/-", "1-0 ff" and their like.
std::optional<PgnResult> MatchForfeit(std::string_view text);
std::string_view ToText(PgnResult result);

// Whether the standard lets a game's moves end with `result`. The others stand in the tag alone.
bool EndsMovetext(PgnResult result);

// A letter, then letters, digits and underscores, 255 at most.
bool IsTagName(std::string_view name);

}  // namespace arbiter

#endif  // CORE_NOTATION_PGN_SYNTAX_H_
