// The frozen formats of a token keep an outcome's English and not its ids. This reads them back,
// and is the only code that looks inside a message.

#ifndef CORE_WORDING_STORED_WORDS_H_
#define CORE_WORDING_STORED_WORDS_H_

#include <string_view>

#include "core/wording/wording.h"

namespace arbiter {

// A wording whose English is `english`. It is `Stored` if the catalogue no longer has those words.
Wording WordsStoredAs(std::string_view english);

}  // namespace arbiter

#endif  // CORE_WORDING_STORED_WORDS_H_
