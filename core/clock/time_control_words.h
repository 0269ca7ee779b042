// Time controls as regulations and broadcasts spell them out.

#ifndef CORE_CLOCK_TIME_CONTROL_WORDS_H_
#define CORE_CLOCK_TIME_CONTROL_WORDS_H_

#include <optional>
#include <string_view>

#include "core/clock/time_control_text.h"

namespace arbiter {

// In "90/40" the first number is minutes: no period has so many moves.
inline constexpr int kFewestMinutesBeforeMoves = 75;

// `text` must be in small letters. Nothing if it has a word, or leaves a doubt, that could change
// the meaning.
std::optional<TimeControlReading> ReadTimeControlInWords(std::string_view text);

}  // namespace arbiter

#endif  // CORE_CLOCK_TIME_CONTROL_WORDS_H_
