#include "core/notation/language.h"

#include <array>

#include "absl/strings/ascii.h"
#include "absl/strings/match.h"
#include "absl/strings/str_cat.h"
#include "absl/strings/str_replace.h"
#include "absl/strings/str_split.h"
#include "core/base/text.h"

namespace arbiter {
namespace {

struct Entry {
  std::string_view code, name, letters;
};

constexpr Entry kLanguages[] = {
    {"en", "english", ""},
    {"cs", "czech", "K D V S J"},
    {"da", "danish", "K D T L S"},
    {"de", "german", "K D T L S"},
    {"es", "spanish", "R D T A C"},
    {"et", "estonian", "K L V O R"},
    {"fi", "finnish", "K D T L R"},
    {"fr", "french", "R D T F C"},
    {"hu", "hungarian", "K V B F H"},
    {"is", "icelandic", "K D H B R"},
    {"it", "italian", "R D T A C"},
    {"nl", "dutch", "K D T L P"},
    {"no", "norwegian", "K D T L S"},
    {"pl", "polish", "K H W G S"},
    {"pt", "portuguese", "R D T B C"},
    {"ro", "romanian", "R D T N C"},
    {"ru", "russian", "Кр Ф Л С К"},
    {"sv", "swedish", "K D T L S"},
    {"tr", "turkish", "Ş V K F A"},
};

}  // namespace

absl::StatusOr<Language> Language::Find(std::string_view name) {
  if (name.empty()) return Language();
  const std::string wanted = absl::AsciiStrToLower(name.substr(0, name.find_first_of("-_")));
  for (const Entry& entry : kLanguages) {
    if (wanted == entry.code || wanted == entry.name) return Language(entry.letters);
  }
  std::string known;
  for (const Entry& entry : kLanguages)
    absl::StrAppend(&known, known.empty() ? "" : ", ", entry.code);
  return absl::InvalidArgumentError(
      absl::StrCat("unknown language ", Quoted(name), "; use one of ", known));
}

std::string Language::ToEnglish(std::string_view move) const {
  std::string english;
  while (!move.empty()) {
    // A small letter is a piece only where it cannot be a file or the "p" of "e.p.".
    const bool may_be_small = move[0] > 'h' && (english.empty() || english.back() == '=');
    const char* role = "KQRBN";
    size_t length = 0;
    for (const std::string_view letter : absl::StrSplit(letters_, ' ', absl::SkipEmpty())) {
      if (absl::StartsWith(move, letter) ||
          (may_be_small && absl::StartsWithIgnoreCase(move, letter))) {
        length = letter.size();
        break;
      }
      ++role;
    }
    english += length > 0 ? *role : move[0];
    move.remove_prefix(length > 0 ? length : 1);
  }
  return english;
}

std::string Language::FromEnglish(std::string_view san) const {
  if (is_english()) return std::string(san);
  const std::array<std::string_view, 5> letters = absl::StrSplit(letters_, ' ');
  return absl::StrReplaceAll(san, {{"K", letters[0]},
                                   {"Q", letters[1]},
                                   {"R", letters[2]},
                                   {"B", letters[3]},
                                   {"N", letters[4]}});
}

}  // namespace arbiter
