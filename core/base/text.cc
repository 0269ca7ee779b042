#include "core/base/text.h"

#include <algorithm>
#include <array>
#include <span>
#include <tuple>

#include "absl/strings/escaping.h"
#include "absl/strings/str_cat.h"
#include "core/base/transcoder.h"
#include "simdutf.h"

namespace arbiter {
namespace {

constexpr char32_t kReplacement = 0xFFFD;

char32_t InWindows1252(char byte) {
  static const auto kCharacters = [] {
    std::string bytes;
    for (int value = 0; value < 256; ++value) bytes += static_cast<char>(value);
    const std::string text(Transcoder::For("windows-1252")->Convert(bytes));
    std::array<char32_t, 256> characters{};
    std::ignore = simdutf::convert_valid_utf8_to_utf32(text, characters);
    return characters;
  }();
  return kCharacters[static_cast<unsigned char>(byte)];
}

bool IsControl(char32_t c) {
  return c < 0x20 || (c >= 0x7F && c <= 0x9F) || (c >= 0x2028 && c <= 0x202E) ||
         (c >= 0x2066 && c <= 0x2069);
}

}  // namespace

void ForEachCharacter(std::string_view text, absl::FunctionRef<void(char32_t, bool)> visit) {
  std::array<char32_t, 60> characters;  // A piece at a time, so that memory does not follow size.
  while (!text.empty()) {
    const size_t valid =
        simdutf::validate_utf8_with_errors(text.substr(0, characters.size())).count;
    const size_t count = simdutf::convert_valid_utf8_to_utf32(text.substr(0, valid), characters);
    for (const char32_t character : std::span(characters).first(count)) visit(character, true);
    if (valid == 0) visit(InWindows1252(text[0]), false);
    text.remove_prefix(std::max<size_t>(valid, 1));
  }
}

void AppendUtf8(char32_t character, std::string& out) {
  if (character < 0x80) {
    out.push_back(static_cast<char>(character));
    return;
  }
  std::array<char, 4> bytes;
  out.append(bytes.data(), simdutf::convert_valid_utf32_to_utf8(&character, 1, bytes.data()));
}

std::string ToUtf8(std::string_view text) {
  if (simdutf::validate_utf8(text)) return std::string(text);
  std::string out;
  ForEachCharacter(text, [&out](char32_t c, bool /*is_utf8*/) { AppendUtf8(c, out); });
  return out;
}

std::string Printable(std::string_view text) {
  if (std::all_of(text.begin(), text.end(), [](char c) { return c >= ' ' && c <= '~'; })) {
    return std::string(text);
  }
  std::string out;
  ForEachCharacter(text, [&out](char32_t c, bool /*is_utf8*/) {
    if (c == '\t' || c == '\n' || c == '\r') c = ' ';
    AppendUtf8(IsControl(c) ? kReplacement : c, out);
  });
  return out;
}

std::string PrintableLines(std::string_view text) {
  std::string out;
  out.reserve(text.size());
  ForEachCharacter(text, [&out](char32_t c, bool /*is_utf8*/) {
    AppendUtf8(IsControl(c) && c != '\n' && c != '\t' ? kReplacement : c, out);
  });
  return out;
}

bool HasWordInUnknownEncoding(std::string_view text) {
  if (simdutf::validate_utf8(text)) return false;
  int run = 0;  // Of bytes that would be accented letters or signs.
  bool has_plain_letter = false;
  bool found = false;
  const auto examine = [&](char32_t c, bool is_utf8) {
    if (!is_utf8) {
      run = c > 0xA0 && c <= 0xFF ? run + 1 : 0;
      found |= run == 4 || c == kReplacement;
      return;
    }
    const bool plain = (c | 0x20) >= 'a' && (c | 0x20) <= 'z';
    found |= run == 3 && !plain && !has_plain_letter;
    run = 0;
    has_plain_letter = plain;
  };
  ForEachCharacter(text, examine);
  examine(' ', true);
  return found;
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
  constexpr int kMostCharacters = 40;
  std::string kept;
  int count = 0;
  ForEachCharacter(text.substr(0, 4 * kMostCharacters + 1), [&](char32_t c, bool /*is_utf8*/) {
    if (++count <= kMostCharacters) AppendUtf8(c, kept);
  });
  return absl::StrCat("\"", Printable(kept), count <= kMostCharacters ? "\"" : "...\"");
}

std::string FoldTypography(std::string_view text) {
  std::string out;
  ForEachCharacter(text, [&out](char32_t c, bool /*is_utf8*/) {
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
  });
  return out;
}

bool IsAscii(std::string_view text) { return simdutf::validate_ascii(text); }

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
