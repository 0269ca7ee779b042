// What a ruling, an outcome or a violation says, as data: phrases of the catalogue, each with its
// named arguments. It is not one of the public types, and may change between releases.

#ifndef CORE_WORDING_WORDING_H_
#define CORE_WORDING_WORDING_H_

#include <array>
#include <cstdint>
#include <string>
#include <string_view>
#include <type_traits>
#include <utility>
#include <vector>

#include "absl/strings/str_cat.h"

namespace arbiter {

// A sentence, or part of one. "{player}" in its English stands for the argument of that name.
// Arguments count in the order in which they first appear.
struct Phrase {
  struct Slot {
    uint16_t start = 0;  // Of the opening brace.
    uint16_t end = 0;    // Just past the closing one.
    uint8_t argument = 0;
  };

  consteval Phrase(std::string_view id, std::string_view english) : id(id), english(english) {
    for (size_t at = 0; (at = english.find('{', at)) != std::string_view::npos; ++at) {
      Slot& slot = slots.at(slot_count);
      slot = {static_cast<uint16_t>(at), static_cast<uint16_t>(english.find('}', at) + 1), arity};
      for (int i = 0; i < slot_count; ++i) {
        if (NameIn(slots[i]) == NameIn(slot)) slot.argument = slots[i].argument;
      }
      if (slot.argument == arity) ++arity;
      ++slot_count;
    }
  }

  constexpr std::string_view NameIn(Slot slot) const {
    return english.substr(slot.start + 1, slot.end - slot.start - 2);
  }

  std::string_view id;
  std::string_view english;
  std::array<Slot, 5> slots{};
  uint8_t slot_count = 0;
  uint8_t arity = 0;
};

template <int kArity>
struct PhraseOf;

// Sentences in a row, or a phrase to be the argument of another.
class Wording {
 public:
  struct Part {
    friend bool operator==(const Part&, const Part&) = default;

    std::string_view id;
    std::vector<std::pair<std::string_view, std::string>> arguments;  // By name, in English.
  };

  Wording() = default;
  // NOLINTNEXTLINE(google-explicit-constructor): a phrase with no arguments is complete.
  Wording(const PhraseOf<0>& phrase);

  // Each argument is text, a number or a `Wording`. There must be as many as the phrase takes.
  template <typename... Values>
  static Wording Of(const Phrase& phrase, Values&&... arguments) {
    Wording wording;
    wording.nodes_.reserve(1 + sizeof...(arguments));
    wording.nodes_.push_back({&phrase});
    (wording.AddArgument(std::forward<Values>(arguments)), ...);
    wording.nodes_[0].size = wording.nodes_.size();
    return wording;
  }

  bool empty() const { return nodes_.empty(); }
  Wording& operator+=(const Wording& next);

  std::string English() const;
  std::vector<Part> Parts() const;

 private:
  // A tree, laid out with each node before those under it. Under a phrase are its arguments. Any
  // other node is an argument: its text, or else the phrases under it.
  struct Node {
    const Phrase* phrase = nullptr;
    size_t size = 1;  // With those under it.
    std::string text;
  };

  template <typename Value>
  void AddArgument(Value&& value) {
    if constexpr (std::is_convertible_v<Value, Wording>) {
      AddPhrases(value);
    } else if constexpr (std::is_constructible_v<std::string, Value>) {
      nodes_.push_back({.text = std::string(std::forward<Value>(value))});
    } else {
      nodes_.push_back({.text = absl::StrCat(value)});
    }
  }
  void AddPhrases(const Wording& argument);
  static const Node& ArgumentOf(const Node& phrase, int index);
  static void AppendArgument(const Node& argument, std::string& out);
  static void AppendPhrases(const Node* first, const Node* end, std::string& out);

  std::vector<Node> nodes_;
};

// A phrase that is called with its arguments, so that the compiler counts them.
template <int kArity>
struct PhraseOf : Phrase {
  using Phrase::Phrase;

  template <typename... Values>
    requires(sizeof...(Values) == kArity)
  Wording operator()(Values&&... arguments) const {
    return Wording::Of(*this, std::forward<Values>(arguments)...);
  }
};

inline Wording SaidIf(bool condition, const PhraseOf<0>& phrase) {
  return condition ? phrase : Wording();
}

inline Wording operator+(Wording first, const Wording& next) { return std::move(first += next); }

}  // namespace arbiter

#endif  // CORE_WORDING_WORDING_H_
