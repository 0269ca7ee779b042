// Time controls as regulations and broadcasts spell them out.

#ifndef CORE_CLOCK_TIME_CONTROL_WORDS_H_
#define CORE_CLOCK_TIME_CONTROL_WORDS_H_

#include <optional>
#include <string_view>

#include "core/clock/time_control_text.h"

namespace arbiter {

// `text` must be in small letters. Nothing if it has a word, or leaves a doubt, that could change
// the meaning.
std::optional<TimeControlReading> ReadTimeControlInWords(std::string_view text);

}  // namespace arbiter

#endif  // CORE_CLOCK_TIME_CONTROL_WORDS_H_
