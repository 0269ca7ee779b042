// Formats 1 and 2, as released. Nothing in this folder may change what it reads or writes; new
// state needs nothing here.

#ifndef SERVICE_TOKEN_FROZEN_FORMATS_H_
#define SERVICE_TOKEN_FROZEN_FORMATS_H_

#include <string>
#include <string_view>

#include "absl/functional/function_ref.h"
#include "absl/status/status.h"
#include "core/game/state/state.h"

namespace arbiter {

// Appends all of `state` that they can hold. Returns whether that needed a tail.
bool AppendFormats(const GameState& state, std::string& out);

// Adds a record to the tail. Its tag must be above the others.
void AppendRecord(int tag, std::string_view bytes, std::string& out);

// Reads format 1, and for format 2 its tail. A record of any other tag goes to `later`.
absl::Status ReadFormats(int format, std::string_view bytes, GameState& state,
                         absl::FunctionRef<absl::Status(int tag, std::string_view bytes)> later);

}  // namespace arbiter

#endif  // SERVICE_TOKEN_FROZEN_FORMATS_H_
