// Each target defines `Fuzz`, and checks more than that nothing crashes.

#ifndef TESTS_FUZZ_FUZZ_H_
#define TESTS_FUZZ_FUZZ_H_

#include <string_view>

#include "core/base/check.h"
#include "core/variants/variant_rules.h"

namespace arbiter {

// Chess for half of all inputs, and each other variant for some.
inline Variant VariantFor(std::string_view input) {
  const size_t pick = input.size() / 2 % (AllVariants().size() + 1);
  if (input.size() % 2 == 0) return Variant::kStandard;
  return pick == AllVariants().size() ? Variant::kChess960 : AllVariants()[pick]->facts().variant;
}

void Fuzz(std::string_view input);

}  // namespace arbiter

#endif  // TESTS_FUZZ_FUZZ_H_
