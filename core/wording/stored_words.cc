#include "core/wording/stored_words.h"

#include <algorithm>
#include <array>
#include <optional>
#include <utility>

#include "absl/strings/match.h"
#include "core/wording/catalogue.h"

namespace arbiter {
namespace {

// Each look is a pass over the catalogue. No outcome that we write needs half as many.
constexpr int kMostLooks = 40;

constexpr size_t OwnLetters(const Phrase* phrase) {
  size_t letters = phrase->english.size();
  for (int i = 0; i < phrase->slot_count; ++i)
    letters -= phrase->slots[i].end - phrase->slots[i].start;
  return letters;
}

// The most particular first, so that "{player} {deed}." takes only what no other fits.
constexpr auto kPhrases = [] {
  std::array phrases = std::to_array<const Phrase*>({
#define ARBITER_PHRASE(name, english) &words::name,
#include "core/wording/catalogue.inc"
  });
  std::ranges::sort(phrases, std::greater(), OwnLetters);
  return phrases;
}();

// A glance at the two ends, which rules out nearly all.
bool MayFit(std::string_view english, std::string_view text) {
  if (english.front() != '{') return english.front() == text.front();
  const auto differs = std::mismatch(english.rbegin(), english.rend(), text.rbegin(), text.rend());
  return differs.first != english.rend() && *differs.first == '}';
}

class Reader {
 public:
  std::optional<Wording> Sentences(std::string_view text) {
    for (size_t end = 0; looks_ < kMostLooks && (end = text.find(". ", end + 1)) != text.npos;) {
      const std::optional<Wording> first = OnePhrase(text.substr(0, end + 1));
      const std::optional<Wording> rest = first ? Sentences(text.substr(end + 2)) : std::nullopt;
      if (rest) return *first + *rest;
    }
    return OnePhrase(text);
  }

 private:
  std::optional<Wording> OnePhrase(std::string_view text) {
    if (text.empty() || ++looks_ > kMostLooks) return std::nullopt;
    for (const Phrase* phrase : kPhrases) {
      if (!MayFit(phrase->english, text)) continue;
      if (OwnLetters(phrase) <= 1 && phrase->slot_count > 0) break;  // These would fit anything.
      if (std::optional<Wording> wording = As(*phrase, text)) return wording;
    }
    return std::nullopt;
  }

  // The phrase's own words between this slot and the next. They come first for slot -1.
  static std::string_view After(const Phrase& phrase, int slot) {
    const size_t start = slot < 0 ? 0 : phrase.slots[slot].end;
    const size_t end =
        slot + 1 < phrase.slot_count ? phrase.slots[slot + 1].start : phrase.english.size();
    return phrase.english.substr(start, end - start);
  }

  std::optional<Wording> As(const Phrase& phrase, std::string_view text) {
    if (!text.starts_with(After(phrase, -1))) return std::nullopt;
    text.remove_prefix(After(phrase, -1).size());
    std::array<std::string_view, std::tuple_size_v<decltype(phrase.slots)>> values;
    for (int i = 0; i < phrase.slot_count; ++i) {
      const std::string_view next = After(phrase, i);
      const size_t end = i + 1 < phrase.slot_count ? text.find(next) : text.rfind(next);
      if (end == text.npos) return std::nullopt;
      values[i] = text.substr(0, end);
      text.remove_prefix(end + next.size());
    }
    if (!text.empty() || phrase.slot_count != phrase.arity) return std::nullopt;
    Wording wording = Wording::Of(phrase);
    for (int i = 0; i < phrase.slot_count; ++i) {
      if (!Give(wording, phrase.NameIn(phrase.slots[i]), values[i])) return std::nullopt;
    }
    return wording;
  }

  bool Give(Wording& wording, std::string_view name, std::string_view value) {
    const bool is_side = name == "player" || name == "opponent";
    if (is_side && value != words::kWhite.english && value != words::kBlack.english) return false;
    if (is_side || name == "count" || name == "squares" || name == "reason") {
      wording.Give(value);
      return true;
    }
    const std::optional<Wording> phrase = OnePhrase(value);
    if (phrase) wording.Give(*phrase);
    return phrase.has_value();
  }

  int looks_ = 0;
};

}  // namespace

Wording WordsStoredAs(std::string_view english) {
  std::optional<Wording> wording = Reader().Sentences(english);
  return wording ? *std::move(wording) : words::kStored(english);
}

}  // namespace arbiter
