// A writer and a reader with the same calls, so that one listing of fields defines a format.

#ifndef SERVICE_TOKEN_FROZEN_ARCHIVE_H_
#define SERVICE_TOKEN_FROZEN_ARCHIVE_H_

#include <algorithm>
#include <bit>
#include <cstdint>
#include <cstring>
#include <string>
#include <string_view>
#include <type_traits>
#include <utility>

#include "absl/time/time.h"
#include "core/base/varint.h"
#include "service/token/numbers.h"

namespace arbiter {

static_assert(std::endian::native == std::endian::little, "Tokens hold little-endian words.");

class ArchiveWriter {
 public:
  static constexpr bool kReads = false;
  template <typename T>
  using Ref = const T&;

  // Appends to `out`, which is complete once the writer is gone.
  explicit ArchiveWriter(std::string& out) : out_(out) {}
  ~ArchiveWriter() { Flush(); }

  // An integer or bool from 0 to `most`.
  template <typename T>
  void Number(T value, T /*most*/) {
    Put(static_cast<uint64_t>(value));
  }

  template <typename Enum>
  void Value(Enum value) {
    Put(TokenNumber(value));
  }

  void Duration(absl::Duration value) {
    const timespec parts = value == absl::ZeroDuration() ? timespec() : absl::ToTimespec(value);
    Put(static_cast<uint64_t>(parts.tv_sec) * 2 + (parts.tv_nsec != 0 ? 1 : 0));
    if (parts.tv_nsec != 0) Put(parts.tv_nsec);
  }

  // A string or vector of plain values, copied whole.
  template <typename Container>
  void Raw(const Container& values) {
    Put(values.size());
    Flush();
    if (!values.empty())
      out_.append(reinterpret_cast<const char*>(values.data()), values.size() * sizeof(values[0]));
  }

  template <typename Container, typename Each>
  void List(const Container& values, Each each, uint64_t /*most*/ = 0) {
    Put(values.size());
    for (const auto& value : values) each(value);
  }

  template <typename Optional, typename Each>
  void Maybe(const Optional& value, Each each) {
    Number(value.has_value(), true);
    if (value) each(*value);
  }

 private:
  [[gnu::always_inline]] void Put(uint64_t value) {
    if (value < 0x80 && end_ != std::end(buffer_)) [[likely]] {
      *end_++ = static_cast<char>(value);
    } else {
      PutLong(value);
    }
  }
  [[gnu::noinline]] void PutLong(uint64_t value) {
    if (std::end(buffer_) - end_ < std::ptrdiff_t{kLongestVarint}) Flush();
    end_ = WriteVarint(value, end_);
  }
  [[gnu::noinline]] void Flush() { out_.append(buffer_, std::exchange(end_, buffer_)); }

  std::string& out_;
  char buffer_[256];
  char* end_ = buffer_;
};

// After a failure every call still yields something in range; check `ok` at the end.
class ArchiveReader {
 public:
  static constexpr bool kReads = true;
  template <typename T>
  using Ref = T&;

  explicit ArchiveReader(std::string_view bytes) : rest_(bytes) {}

  bool ok() const { return ok_; }
  bool done() const { return rest_.empty(); }
  void Require(bool condition) { ok_ = ok_ && condition; }

  template <typename T>
  void Number(T& value, T most) {
    value = static_cast<T>(Take(static_cast<uint64_t>(most)));
  }

  template <typename Enum>
  void Value(Enum& value) {
    const std::optional<Enum> known =
        WithNumber<Enum, TokenNumber>(static_cast<int64_t>(Take(0x7F)));
    Require(known.has_value());
    if (known) value = *known;
  }

  // The next `size` bytes, unread.
  std::string_view Bytes(size_t size) {
    Require(size <= rest_.size());
    const std::string_view bytes = rest_.substr(0, size);
    rest_.remove_prefix(bytes.size());
    return bytes;
  }

  void Duration(absl::Duration& value) {
    const uint64_t head = Take(kLongestSeconds * 2);
    const auto seconds = static_cast<time_t>(head / 2);
    value = head % 2 == 0
                ? absl::Seconds(seconds)
                : absl::DurationFromTimespec({seconds, static_cast<int32_t>(Take(999'999'999))});
  }

  template <typename Container>
  void Raw(Container& values) {
    constexpr size_t kWidth = sizeof(values[0]);
    const size_t count = Take(rest_.size());
    Require(count * kWidth <= rest_.size());
    if (!ok_ || count == 0) return;
    values.reserve(count + 8);  // The next move should not have to copy it again.
    if constexpr (std::is_same_v<Container, std::string>) {
      values.assign(rest_.data(), count);
    } else {
      values.resize(count);
      std::memcpy(static_cast<void*>(values.data()), rest_.data(), count * kWidth);
    }
    rest_.remove_prefix(count * kWidth);
  }

  template <typename Container, typename Each>
  void List(Container& values, Each each, uint64_t most = kLongestList) {
    for (uint64_t count = Take(most); count > 0 && ok_; --count) each(values.emplace_back());
  }

  template <typename Optional, typename Each>
  void Maybe(Optional& value, Each each) {
    if (Take(1) == 1) each(value.emplace());
  }

 private:
  static constexpr uint64_t kLongestSeconds = 10'000ULL * 366 * 86'400;
  static constexpr uint64_t kLongestList = 4096;

  [[gnu::always_inline]] uint64_t Take(uint64_t most) {
    if (rest_.empty() || static_cast<uint8_t>(rest_[0]) > std::min<uint64_t>(most, 0x7F))
      return TakeLong(most);
    const auto value = static_cast<uint8_t>(rest_[0]);
    rest_.remove_prefix(1);
    return value;
  }
  [[gnu::noinline]] uint64_t TakeLong(uint64_t most) {
    std::string_view rest = rest_;  // A copy can stay in registers.
    const std::optional<uint64_t> value = TakeVarint(rest);
    rest_ = rest;
    Require(value && *value <= most);
    return ok_ ? *value : 0;
  }

  std::string_view rest_;
  bool ok_ = true;
};

}  // namespace arbiter

#endif  // SERVICE_TOKEN_FROZEN_ARCHIVE_H_
