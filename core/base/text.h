// Text from outside: any bytes may come in, and only harmless UTF-8 goes out.

#ifndef CORE_BASE_TEXT_H_
#define CORE_BASE_TEXT_H_

#include <functional>
#include <string>
#include <string_view>

#include "absl/functional/function_ref.h"

namespace arbiter {

inline constexpr size_t kNotFound = std::string_view::npos;

// Visits each character. A byte that does not start valid UTF-8 is read as Windows-1252, the
// superset of Latin-1 that chess programs write; then `is_utf8` is false.
void ForEachCharacter(std::string_view text, absl::FunctionRef<void(char32_t, bool is_utf8)> visit);

void AppendUtf8(char32_t character, std::string& out);

// `text` as valid UTF-8, with every character that it has.
std::string ToUtf8(std::string_view text);

// `text` as valid UTF-8, with control and text-direction characters replaced.
std::string Printable(std::string_view text);

// The same, but line ends and tabs are kept.
std::string PrintableLines(std::string_view text);

// Whether `text` holds a word, in bytes that are not UTF-8, that no language in Latin letters has,
// or a byte that Windows-1252 leaves undefined.
bool HasWordInUnknownEncoding(std::string_view text);

// Appends the printable form of `text` as a JSON string.
void AppendJsonString(std::string_view text, std::string& out);

// `text` in quotes for a message: printable, and cut short if long.
std::string Quoted(std::string_view text);

// `text` with typographic spaces, dashes, dots and halves spelt in ASCII. Any other
// character outside ASCII is kept, as UTF-8.
std::string FoldTypography(std::string_view text);

// Whether `piece` is a view into `text`.
inline bool IsWithin(std::string_view piece, std::string_view text) {
  return std::less_equal()(text.data(), piece.data()) &&
         std::less()(piece.data(), text.data() + text.size());
}

bool IsAscii(std::string_view text);

// "a%20b" becomes "a b". A plus sign stays one.
std::string PercentDecoded(std::string_view text);

}  // namespace arbiter

#endif  // CORE_BASE_TEXT_H_
