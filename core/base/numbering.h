// Core, the API and the token each number their enums for themselves. An exhaustive switch gives a
// value's number, so a new value does not compile until it has one; this reads such a switch
// backwards.

#ifndef CORE_BASE_NUMBERING_H_
#define CORE_BASE_NUMBERING_H_

#include <array>
#include <cstdint>
#include <optional>

namespace arbiter {

// What `kNumberOf` returns for anything that is no value of the enum.
inline constexpr int kNoNumber = -1;

// The value of `Enum`, a one-byte enum, that `kNumberOf` gives `number`, if there is one.
template <typename Enum, int (*kNumberOf)(Enum)>
std::optional<Enum> WithNumber(int64_t number) {
  static_assert(sizeof(Enum) == 1);
  static constexpr auto kValues = [] {
    std::array<std::optional<Enum>, 128> values{};
    for (int bits = 0; bits < 256; ++bits) {
      const auto value = static_cast<Enum>(bits);
      if (kNumberOf(value) != kNoNumber) values.at(kNumberOf(value)) = value;
    }
    return values;
  }();
  return number >= 0 && number < std::ssize(kValues) ? kValues[number] : std::nullopt;
}

}  // namespace arbiter

#endif  // CORE_BASE_NUMBERING_H_
