// What a ruling, an outcome or a violation says, as data: phrases of the catalogue, each with its
// named arguments. It is not one of the public types, and may change between releases.

#ifndef CORE_WORDING_WORDING_H_
#define CORE_WORDING_WORDING_H_

#include <array>
#include <concepts>
#include <cstdint>
#include <span>
#include <string>
#include <string_view>
#include <utility>

#include "absl/container/inlined_vector.h"
#include "absl/strings/ascii.h"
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

  // A sentence may begin with an argument such as "the rook on a1".
  constexpr bool capitalizes() const { return english.starts_with('{') && english.ends_with('.'); }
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
  class View;

  Wording() = default;
  // NOLINTNEXTLINE(google-explicit-constructor): a phrase with no arguments is complete.
  Wording(const PhraseOf<0>& phrase);

  // Each argument is text, a number or a `Wording`. There must be as many as the phrase takes.
  template <typename... Values>
  static Wording Of(const Phrase& phrase, const Values&... arguments) {
    Wording wording;
    wording.nodes_.push_back({&phrase});
    (wording.AddArgument(arguments), ...);
    wording.nodes_[0].size = static_cast<uint32_t>(wording.nodes_.size());
    return wording;
  }

  // Gives one more argument to a wording that is one phrase.
  template <typename Value>
  void Give(const Value& argument) {
    AddArgument(argument);
    nodes_[0].size = static_cast<uint32_t>(nodes_.size());
  }

  bool empty() const { return nodes_.empty(); }
  Wording& operator+=(const Wording& next);

  std::string English() const;
  View view() const;

 private:
  // A tree, laid out with each node before those under it. Under a phrase are its arguments. Any
  // other node is an argument: its text, or else the phrases under it.
  struct Node {
    const Phrase* phrase = nullptr;
    uint32_t size = 1;  // With those under it.
    uint32_t text_start = 0;
    uint32_t text_size = 0;
  };

  void AddArgument(const Wording& argument);
  void AddArgument(int number) { AddArgument(absl::StrCat(number)); }
  void AddArgument(size_t number) { AddArgument(absl::StrCat(number)); }
  template <std::convertible_to<std::string_view> Text>
  void AddArgument(const Text& argument) {
    const std::string_view text = argument;
    nodes_.push_back({.text_start = static_cast<uint32_t>(texts_.size()),
                      .text_size = static_cast<uint32_t>(text.size())});
    texts_ += text;
  }
  static const Node& ArgumentOf(const Node& phrase, int index);
  void AppendArgument(const Node& argument, std::string& out) const;
  void AppendPhrases(const Node* first, const Node* end, std::string& out) const;

  // The usual sentences, such as those on a move or a resignation, need no allocation.
  static constexpr size_t kFewNodes = 4;
  absl::InlinedVector<Node, kFewNodes> nodes_;
  std::string texts_;
};

// A wording, or one of its arguments, as one phrase. Several sentences are a `Then` of their
// two halves.
class Wording::View {
 public:
  bool empty() const { return first_ == end_; }
  // Not for an empty one.
  std::string_view id() const;
  // Gives each one's name and English, and its own wording, which is empty for plain text.
  void ForEachArgument(const auto& visit) const {
    if (is_several()) {
      const View first(*whole_, first_, Middle());
      const View rest(*whole_, first.end_, end_);
      visit("first", first.English(), first);
      visit("rest", rest.English(), rest);
      return;
    }
    const Phrase& phrase = *first_->phrase;
    const Node* argument = first_ + 1;
    for (int i = 0, visited = 0; i < phrase.slot_count; ++i) {
      if (phrase.slots[i].argument < visited) continue;
      const View nested(*whole_, argument + 1, argument + argument->size);
      std::string_view text(whole_->texts_.data() + argument->text_start, argument->text_size);
      std::string built;
      if (!nested.empty()) text = built = nested.English();
      if (i == 0 && phrase.capitalizes() && !text.empty() && absl::ascii_islower(text[0]))
        text = built = absl::ascii_toupper(text[0]) + std::string(text.substr(1));
      visit(phrase.NameIn(phrase.slots[i]), text, nested);
      argument += argument->size;
      ++visited;
    }
  }

 private:
  friend class Wording;

  View(const Wording& whole, const Node* first, const Node* end)
      : whole_(&whole), first_(first), end_(end) {}
  bool is_several() const { return first_ + first_->size != end_; }
  // Where the second half of several sentences begins.
  const Node* Middle() const;
  std::string English() const;

  const Wording* whole_;
  const Node* first_;
  const Node* end_;
};

// A phrase that is called with its arguments, so that the compiler counts them.
template <int kArity>
struct PhraseOf : Phrase {
  using Phrase::Phrase;

  template <typename... Values>
    requires(sizeof...(Values) == kArity)
  Wording operator()(const Values&... arguments) const {
    return Wording::Of(*this, arguments...);
  }
};

inline Wording SaidIf(bool condition, const PhraseOf<0>& phrase) {
  return condition ? phrase : Wording();
}

// The items with `link`, such as "{first} or {second}", between them. It links halves, so that a
// long list nests only a few levels deep: protobuf parses no message deeper than 100.
Wording Linked(const PhraseOf<2>& link, std::span<const Wording> items);

inline Wording operator+(Wording first, const Wording& next) { return std::move(first += next); }

}  // namespace arbiter

#endif  // CORE_WORDING_WORDING_H_
