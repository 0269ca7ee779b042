#include "core/base/text.h"

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <cstring>

#include "absl/strings/escaping.h"
#include "absl/strings/str_cat.h"

namespace arbiter {
namespace {

constexpr char32_t kReplacement = 0xFFFD;

// What Windows-1252 puts at 0x80 to 0x9F.
constexpr std::u32string_view kWindows1252 =
    U"€\uFFFD‚ƒ„…†‡ˆ‰Š‹Œ\uFFFDŽ\uFFFD\uFFFD‘’“”•–—˜™š›œ\uFFFDžŸ";
static_assert(kWindows1252.size() == 32);

// The length of the valid multi-byte sequence that `text` starts with, or 0.
size_t DecodeSequence(std::string_view text, char32_t& character) {
  const auto lead = static_cast<unsigned char>(text[0]);
  if (lead < 0xC2 || lead > 0xF4) return 0;
  const size_t length = lead < 0xE0 ? 2 : (lead < 0xF0 ? 3 : 4);
  if (text.size() < length) return 0;
  character = lead & (0xFF >> (length + 1));
  for (size_t i = 1; i < length; ++i) {
    if ((text[i] & 0xC0) != 0x80) return 0;
    character = character << 6 | (text[i] & 0x3F);
  }
  constexpr char32_t kSmallest[] = {0, 0, 0x80, 0x800, 0x10000};
  const bool surrogate = character >= 0xD800 && character <= 0xDFFF;
  return character < kSmallest[length] || character > 0x10FFFF || surrogate ? 0 : length;
}

bool IsControl(char32_t c) {
  return c < 0x20 || (c >= 0x7F && c <= 0x9F) || (c >= 0x2028 && c <= 0x202E) ||
         (c >= 0x2066 && c <= 0x2069);
}

}  // namespace

char32_t TakeCharacter(std::string_view& text) {
  const auto byte = static_cast<unsigned char>(text[0]);
  char32_t character = 0;
  if (const size_t length = DecodeSequence(text, character)) {
    text.remove_prefix(length);
    return character;
  }
  text.remove_prefix(1);
  return byte >= 0x80 && byte < 0xA0 ? kWindows1252[byte - 0x80] : byte;
}

void AppendUtf8(char32_t character, std::string& out) {
  if (character < 0x80) {
    out.push_back(static_cast<char>(character));
    return;
  }
  const int trailing = character < 0x800 ? 1 : (character < 0x10000 ? 2 : 3);
  out.push_back(static_cast<char>((0xFF80 >> trailing) | (character >> (6 * trailing))));
  for (int i = trailing - 1; i >= 0; --i) {
    out.push_back(static_cast<char>(0x80 | ((character >> (6 * i)) & 0x3F)));
  }
}

std::string Printable(std::string_view text) {
  if (std::all_of(text.begin(), text.end(), [](char c) { return c >= ' ' && c <= '~'; })) {
    return std::string(text);
  }
  std::string out;
  while (!text.empty()) {
    char32_t c = TakeCharacter(text);
    if (c == '\t' || c == '\n' || c == '\r') c = ' ';
    AppendUtf8(IsControl(c) ? kReplacement : c, out);
  }
  return out;
}

std::string PrintableLines(std::string_view text) {
  std::string out;
  out.reserve(text.size());
  while (!text.empty()) {
    const char32_t c = TakeCharacter(text);
    AppendUtf8(IsControl(c) && c != '\n' && c != '\t' ? kReplacement : c, out);
  }
  return out;
}

bool HasWordInUnknownEncoding(std::string_view text) {
  int run = 0;  // Of bytes that would be accented letters.
  bool has_plain_letter = false;
  while (true) {
    const size_t size = text.size();
    const char32_t c = text.empty() ? 0 : TakeCharacter(text);
    if (c >= 0x80 && text.size() + 1 == size) {
      run = c >= 0xC0 && c <= 0xFF ? run + 1 : 0;
      if (run == 4) return true;
      continue;
    }
    const bool plain = (c | 0x20) >= 'a' && (c | 0x20) <= 'z';
    if (run == 3 && !plain && !has_plain_letter) return true;
    if (size == 0) return false;
    run = 0;
    has_plain_letter = plain;
  }
}

void AppendJsonString(std::string_view text, std::string& out) {
  out += '"';
  if (std::all_of(text.begin(), text.end(),
                  [](char c) { return c >= ' ' && c <= '~' && c != '"' && c != '\\'; })) {
    out += text;
  } else {
    for (const char c : Printable(text)) {
      if (c == '"' || c == '\\') out += '\\';
      out += c;
    }
  }
  out += '"';
}

std::string Quoted(std::string_view text) {
  std::string_view rest = text;
  for (int i = 0; i < 40 && !rest.empty(); ++i) TakeCharacter(rest);
  text.remove_suffix(rest.size());
  return absl::StrCat("\"", Printable(text), rest.empty() ? "\"" : "...\"");
}

std::string FoldTypography(std::string_view text) {
  std::string out;
  while (!text.empty()) {
    const char32_t c = TakeCharacter(text);
    if (c == 0xA0 || (c >= 0x2000 && c <= 0x200B) || c == 0x202F || c == 0x3000 || c == 0xFEFF) {
      out += ' ';
    } else if ((c >= 0x2010 && c <= 0x2015) || c == U'−') {
      out += '-';
    } else if (c == U'…') {
      out += "...";
    } else if (c == U'½') {
      out += "1/2";
    } else if (c == U'¼') {
      out += "1/4";
    } else if (c == U'¾') {
      out += "3/4";
    } else if (c == U'×') {
      out += 'x';
    } else if (c == U'†' || c == U'‡') {
      out += '+';
    } else if (c != 0xFE0E && c != 0xFE0F) {  // Emoji selectors follow some figurines.
      AppendUtf8(c, out);
    }
  }
  return out;
}

bool IsAscii(std::string_view text) {
  uint64_t all = 0;
  for (uint64_t word = 0; text.size() >= sizeof(word);
       text.remove_prefix(sizeof(word)), all |= word)
    std::memcpy(&word, text.data(), sizeof(word));
  for (const char c : text) all |= static_cast<uint8_t>(c);
  return (all & 0x8080808080808080ULL) == 0;
}

std::string PercentDecoded(std::string_view text) {
  std::string plain;
  for (size_t i = 0; i < text.size(); ++i) {
    std::string byte;
    if (text[i] == '%' && i + 2 < text.size() &&
        absl::HexStringToBytes(text.substr(i + 1, 2), &byte)) {
      plain += byte;
      i += 2;
    } else {
      plain += text[i];
    }
  }
  return plain;
}

}  // namespace arbiter
