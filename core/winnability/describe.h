// The verdicts of winnability.h, in words.

#ifndef CORE_WINNABILITY_DESCRIBE_H_
#define CORE_WINNABILITY_DESCRIBE_H_

#include "core/winnability/winnability.h"
#include "core/wording/wording.h"

namespace arbiter {

// What `Describe` gives the English of.
Wording WordsFor(const Winnability& analysis, const Position& position, Color winner);

}  // namespace arbiter

#endif  // CORE_WINNABILITY_DESCRIBE_H_
