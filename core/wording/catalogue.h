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

#endif  // CORE_WORDING_CATALOGUE_H_
