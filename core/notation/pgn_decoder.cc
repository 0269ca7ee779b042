#include "core/notation/pgn_decoder.h"

#include <algorithm>
#include <cstring>
#include <utility>

#include "simdutf.h"

namespace arbiter {

void PgnDecoder::Append(std::string_view bytes, std::string& out) {
  if (encoding_ != Encoding::kUnknown) {
    Convert(bytes, out);
    return;
  }
  held_.append(bytes);
  if (held_.size() >= 4) Finish(out);
}

void PgnDecoder::Finish(std::string& out) {
  if (encoding_ != Encoding::kUnknown) return;
  Detect();
  Convert(std::exchange(held_, {}), out);
}

void PgnDecoder::Detect() {
  // Without a mark, UTF-16 shows by the zero half of each ASCII character.
  const auto zeros_at = [this](size_t i) {
    return held_.size() >= 4 && held_[i] == 0 && held_[i + 2] == 0 && held_[1 - i] != 0;
  };
  const bool little_mark = held_.starts_with("\xFF\xFE");
  const bool big_mark = held_.starts_with("\xFE\xFF");
  encoding_ = Encoding::kBytes;
  if (big_mark || zeros_at(0)) encoding_ = Encoding::kUtf16Big;
  if (little_mark || zeros_at(1)) encoding_ = Encoding::kUtf16Little;
  if (little_mark || big_mark) held_.erase(0, 2);
  if (encoding_ == Encoding::kBytes && held_.starts_with("\xEF\xBB\xBF")) held_.erase(0, 3);
}

void PgnDecoder::Convert(std::string_view bytes, std::string& out) {
  if (encoding_ == Encoding::kBytes) {
    AppendText(bytes, out);
    return;
  }
  held_.append(bytes);
  std::u16string units(held_.size() / 2, 0);
  std::memcpy(units.data(), held_.data(), 2 * units.size());
  if (encoding_ == Encoding::kUtf16Big)
    simdutf::change_endianness_utf16(units.data(), units.size(), units.data());
  units.resize(simdutf::trim_partial_utf16le(units));
  held_.erase(0, 2 * units.size());
  // Half a pair of surrogates is no character. The first half is dropped, and the second replaced.
  for (std::u16string_view rest = units; !rest.empty();) {
    const std::u16string_view valid =
        rest.substr(0, simdutf::validate_utf16le_with_errors(rest).count);
    std::string text(simdutf::utf8_length_from_utf16le(valid), 0);
    text.resize(simdutf::convert_valid_utf16le_to_utf8(valid, text));
    if (valid.size() < rest.size() && rest[valid.size()] >= 0xDC00) text += "\uFFFD";
    AppendText(text, out);
    rest.remove_prefix(std::min(valid.size() + 1, rest.size()));
  }
}

void PgnDecoder::AppendText(std::string_view text, std::string& out) {
  while (!text.empty()) {
    if (std::exchange(after_return_, false) && text.front() == '\n') text.remove_prefix(1);
    const size_t end = text.find('\r');
    out.append(text.substr(0, end));
    if (end == std::string_view::npos) return;
    out.push_back('\n');
    after_return_ = true;
    text.remove_prefix(end + 1);
  }
}

}  // namespace arbiter
