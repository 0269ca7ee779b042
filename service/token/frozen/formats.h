// Formats 1 and 2, as released. Nothing in this folder may change what it reads or writes; new
// state needs nothing here.

#ifndef SERVICE_TOKEN_FROZEN_FORMATS_H_
#define SERVICE_TOKEN_FROZEN_FORMATS_H_

#include <string>
#include <string_view>

#include "absl/functional/function_ref.h"
#include "absl/status/statusor.h"
#include "core/game/state/state.h"

namespace arbiter {

// Reads a record, given its tag and its bytes. Returns whether it held more than rules.
using LaterReader = absl::FunctionRef<absl::StatusOr<bool>(int, std::string_view)>;

// Appends all of `state` that they can hold. Returns whether that needed a tail.
// `has_named_rules` says that the game overrides nothing.
bool AppendFormats(const GameState& state, bool has_named_rules, std::string& out);

// Adds a record to the tail. Its tag must be above the others.
void AppendRecord(int tag, std::string_view bytes, std::string& out);

// Reads format 1, and for format 2 its tail. A record of any other tag goes to `later`.
absl::Status ReadFormats(int format, std::string_view bytes, GameState& state, LaterReader later);

}  // namespace arbiter

#endif  // SERVICE_TOKEN_FROZEN_FORMATS_H_
