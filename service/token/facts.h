// Turns a value into the numbers and texts of a `Fact`, and back. Released: the layout of a type
// that is listed here may not change.

#ifndef SERVICE_TOKEN_FACTS_H_
#define SERVICE_TOKEN_FACTS_H_

#include <algorithm>
#include <cstdint>
#include <limits>
#include <optional>
#include <string>
#include <string_view>
#include <tuple>
#include <type_traits>
#include <utility>
#include <vector>

#include "absl/time/time.h"
#include "service/token/numbers.h"
#include "token/later.pb.h"

namespace arbiter {

// Has `io` read or write each plain value in `value`, in order. A struct lists its own, as in
//   static auto Members(auto& self) { return std::tie(self.ply, self.player); }
template <typename Io, typename T>
void Flatten(Io& io, T& value) {
  if constexpr (requires { io.Plain(value); }) {
    io.Plain(value);
  } else if constexpr (requires { value.has_value(); }) {
    if (io.Presence(value)) Flatten(io, *value);
  } else if constexpr (requires { value.begin(); }) {
    if constexpr (requires { value.capacity(); }) io.Length(value);
    for (auto& item : value) Flatten(io, item);
  } else if constexpr (requires { value[Color::kWhite]; }) {
    for (const Color color : kColors) Flatten(io, value[color]);
  } else {
    std::apply([&io](auto&... members) { (Flatten(io, members), ...); }, T::Members(value));
  }
}

// Builds the message. It is called with each name and its value, or with a list and one member of
// its items. A usual value is left out.
class FactWriter {
 public:
  template <typename T>
  void operator()(std::string_view name, const T& value,
                  const std::type_identity_t<T>& usual = {}) {
    if (value == usual) return;
    Begin(name);
    Flatten(*this, value);
  }

  template <typename Item, typename T>
  void operator()(std::string_view name, const std::vector<Item>& items, T Item::* member) {
    for (size_t i = 0; i < items.size(); ++i) {
      if (items[i].*member == T()) continue;
      if (!later_ || fact_->name() != name) Begin(name);
      Plain(static_cast<int64_t>(i));
      Flatten(*this, items[i].*member);
    }
  }

  // Empty if every value was the usual one.
  std::string Finish() const { return later_ ? later_->SerializeAsString() : ""; }

  template <typename T>
    requires std::is_integral_v<T>
  void Plain(T value) {
    fact_->add_numbers(value);
  }
  template <typename T>
    requires std::is_enum_v<T>
  void Plain(T value) {
    Plain(TokenNumber(value));
  }
  void Plain(absl::Duration value) {
    const timespec parts = absl::ToTimespec(value);
    Plain(parts.tv_sec);
    Plain(parts.tv_nsec);
  }
  void Plain(absl::Time value) { Plain(value - absl::UnixEpoch()); }
  void Plain(const std::string& value) { fact_->add_texts(value); }
  bool Presence(const auto& optional) {
    Plain(optional.has_value());
    return optional.has_value();
  }
  void Length(const auto& items) { Plain(std::ssize(items)); }

 private:
  void Begin(std::string_view name) {
    if (!later_) later_.emplace();
    fact_ = later_->add_facts();
    fact_->set_name(name);
  }

  std::optional<token::Later> later_;  // Most games have none, and pay for none.
  token::Fact* fact_ = nullptr;
};

// Is called as the writer is, and sets each value that the message has. After a failure it still
// yields values in range; check `ok` at the end.
class FactReader {
 public:
  explicit FactReader(std::string_view bytes)
      : ok_(bytes.size() <= kMostBytes && later_.ParseFromString(bytes)) {}

  template <typename T>
  void operator()(std::string_view name, T& value, const std::type_identity_t<T>& /*usual*/ = {}) {
    if (!Find(name)) return;
    Flatten(*this, value);
    Require(Done());
  }

  template <typename Item, typename T>
  void operator()(std::string_view name, std::vector<Item>& items, T Item::* member) {
    if (!Find(name)) return;
    while (ok_ && !Done()) {
      const int64_t index = Take(0, std::ssize(items) - 1);
      if (ok_) Flatten(*this, items[index].*member);
    }
  }

  void NewerIf(bool condition) { has_new_value_ |= condition; }
  bool ok() const { return ok_; }
  // Whether it holds a name, an enum's value or a field that only a later release knows.
  bool is_newer() const {
    return has_new_value_ || found_ < later_.facts_size() || !later_.unknown_fields().empty();
  }

  template <typename T>
    requires std::is_integral_v<T>
  void Plain(T& value) {
    value = static_cast<T>(Take(std::numeric_limits<T>::min(), std::numeric_limits<T>::max()));
  }
  template <typename T>
    requires std::is_enum_v<T>
  void Plain(T& value) {
    const std::optional<T> known = WithNumber<T, TokenNumber>(Take(0, kMostBytes));
    has_new_value_ |= ok_ && !known;
    value = known.value_or(value);
  }
  void Plain(absl::Duration& value) {
    const absl::Duration seconds = absl::Seconds(Take(-kLongestSeconds, kLongestSeconds));
    value = seconds + absl::Nanoseconds(Take(0, 999'999'999));
  }
  void Plain(absl::Time& value) {
    absl::Duration since;
    Plain(since);
    value = absl::UnixEpoch() + since;
  }
  void Plain(std::string& value) {
    Require(texts_ < fact_->texts_size());
    if (ok_) value = fact_->texts(texts_++);
  }
  bool Presence(auto& optional) {
    optional.reset();
    if (Take(0, 1) == 1) optional.emplace();
    return optional.has_value();
  }
  // Each item takes a number or a text at least.
  void Length(auto& items) {
    items.resize(Take(0, fact_->numbers_size() - numbers_ + fact_->texts_size() - texts_));
  }

 private:
  // Parsing takes many times the bytes, so they are bounded.
  static constexpr size_t kMostBytes = 64 << 10;
  static constexpr int64_t kLongestSeconds = int64_t{10'000} * 366 * 86'400;

  bool Find(std::string_view name) {
    const auto found = std::ranges::find(later_.facts(), name, &token::Fact::name);
    if (!ok_ || found == later_.facts().end()) return false;
    fact_ = &*found;
    numbers_ = texts_ = 0;
    ++found_;
    return true;
  }
  bool Done() const { return numbers_ == fact_->numbers_size() && texts_ == fact_->texts_size(); }
  void Require(bool condition) { ok_ = ok_ && condition; }
  int64_t Take(int64_t least, int64_t most) {
    Require(numbers_ < fact_->numbers_size());
    const int64_t number = ok_ ? fact_->numbers(numbers_++) : 0;
    Require(number >= least && number <= most);
    return ok_ ? number : 0;
  }

  token::Later later_;
  bool ok_;
  bool has_new_value_ = false;
  int found_ = 0;
  const token::Fact* fact_ = nullptr;
  int numbers_ = 0;  // Of that fact's, how many are read.
  int texts_ = 0;
};

}  // namespace arbiter

#endif  // SERVICE_TOKEN_FACTS_H_
