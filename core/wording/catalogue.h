// The phrases of catalogue.inc, as constants: `words::kPlays("White", "e4")` is a `Wording`.

#ifndef CORE_WORDING_CATALOGUE_H_
#define CORE_WORDING_CATALOGUE_H_

#include "core/wording/wording.h"

namespace arbiter::words {

// A phrase's id is its constant's name without the "k".
#define ARBITER_PHRASE(name, english)                                                          \
  inline constexpr PhraseOf<Phrase("", english).arity> name(std::string_view(#name).substr(1), \
                                                            english);
#include "core/wording/catalogue.inc"

}  // namespace arbiter::words

namespace arbiter {

// "1 move", "2 moves".
inline Wording CountOfMoves(int count) {
  return (count == 1 ? words::kOneMove : words::kSeveralMoves)(count);
}

}  // namespace arbiter

#endif  // CORE_WORDING_CATALOGUE_H_
