#include "core/base/transcoder.h"

#include <iconv.h>

#include <algorithm>
#include <cerrno>

#include "absl/strings/ascii.h"
#include "absl/strings/str_cat.h"
#include "core/base/text.h"

namespace arbiter {

void Transcoder::Closer::operator()(void* converter) const { iconv_close(converter); }

absl::StatusOr<Transcoder> Transcoder::For(const std::string& encoding) {
  Transcoder transcoder;
  if (encoding.empty()) return transcoder;
  // Other characters would be options to iconv.
  const bool is_name = std::ranges::all_of(
      encoding, [](char c) { return absl::ascii_isalnum(c) || c == '-' || c == '_'; });
  iconv_t converter = is_name ? iconv_open("UTF-8", encoding.c_str()) : nullptr;
  if (converter == nullptr || reinterpret_cast<intptr_t>(converter) == -1)
    return absl::InvalidArgumentError(absl::StrCat(
        "unknown encoding ", Quoted(encoding), "; name one such as windows-1251, koi8-r or gbk"));
  transcoder.converter_.reset(converter);
  return transcoder;
}

std::string_view Transcoder::Convert(std::string_view bytes) {
  if (!converter_) return bytes;
  unfinished_ += bytes;
  if (!has_begun_) {
    constexpr std::string_view kUtf8Mark = "\xEF\xBB\xBF";
    if (unfinished_.size() < kUtf8Mark.size() && kUtf8Mark.starts_with(unfinished_)) return "";
    has_begun_ = true;
    if (unfinished_.starts_with(kUtf8Mark)) {
      converter_.reset();
      return unfinished_;
    }
  }
  text_.clear();
  char* in = unfinished_.data();
  size_t left = unfinished_.size();
  while (left > 0) {
    char buffer[4096];
    char* out = buffer;
    size_t room = sizeof(buffer);
    const int error =
        iconv(converter_.get(), &in, &left, &out, &room) == static_cast<size_t>(-1) ? errno : 0;
    text_.append(buffer, out);
    if (error == EINVAL) break;
    if (error != EILSEQ) continue;
    text_ += "\uFFFD";
    lost_bytes_ = true;
    ++in;
    --left;
  }
  unfinished_.erase(0, unfinished_.size() - left);
  return text_;
}

}  // namespace arbiter
