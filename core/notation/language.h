#ifndef CORE_NOTATION_LANGUAGE_H_
#define CORE_NOTATION_LANGUAGE_H_

#include <string>
#include <string_view>

#include "absl/status/statusor.h"

namespace arbiter {

// The piece letters of a language (FIDE C.3).
class Language {
 public:
  // English.
  constexpr Language() = default;

  // Accepts a code or an English name in any case: "de", "de-CH", "German". Empty is English.
  static absl::StatusOr<Language> Find(std::string_view name);

  bool is_english() const { return letters_.empty(); }

  // `move` with this language's piece letters replaced by the English ones.
  std::string ToEnglish(std::string_view move) const;
  // The other way round, for SAN.
  std::string FromEnglish(std::string_view san) const;

 private:
  explicit constexpr Language(std::string_view letters) : letters_(letters) {}

  std::string_view letters_;  // King, queen, rook, bishop and knight, between spaces.
};

}  // namespace arbiter

#endif  // CORE_NOTATION_LANGUAGE_H_
