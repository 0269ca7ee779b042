#include "core/wording/wording.h"

#include "absl/strings/ascii.h"
#include "core/wording/catalogue.h"

namespace arbiter {

Wording::Wording(const PhraseOf<0>& phrase) : Wording(Of(phrase)) {}

Wording& Wording::operator+=(const Wording& next) {
  if (next.empty()) return *this;
  for (Node node : next.nodes_) {
    node.text_start += static_cast<uint32_t>(texts_.size());
    nodes_.push_back(node);
  }
  texts_ += next.texts_;
  return *this;
}

void Wording::AddArgument(const Wording& argument) {
  nodes_.push_back({.size = 1 + static_cast<uint32_t>(argument.nodes_.size())});
  *this += argument;
}

const Wording::Node& Wording::ArgumentOf(const Node& phrase, int index) {
  const Node* argument = &phrase + 1;
  for (; index > 0; --index) argument += argument->size;
  return *argument;
}

void Wording::AppendArgument(const Node& argument, std::string& out) const {
  out.append(texts_.data() + argument.text_start, argument.text_size);
  if (argument.size > 1) AppendPhrases(&argument + 1, &argument + argument.size, out);
}

void Wording::AppendPhrases(const Node* first, const Node* end, std::string& out) const {
  for (const Node* node = first; node != end; node += node->size) {
    if (node != first) out += ' ';
    const Phrase& phrase = *node->phrase;
    const size_t start = out.size();
    size_t done = 0;
    for (int i = 0; i < phrase.slot_count; ++i) {
      const Phrase::Slot slot = phrase.slots[i];
      if (slot.start > done) out.append(phrase.english.data() + done, slot.start - done);
      AppendArgument(ArgumentOf(*node, slot.argument), out);
      done = slot.end;
    }
    out += phrase.english.substr(done);
    if (phrase.capitalizes()) out[start] = absl::ascii_toupper(out[start]);
  }
}

std::string Wording::English() const {
  std::string text;
  text.reserve(nodes_.size() > kFewNodes ? 128 : 64);
  AppendPhrases(nodes_.data(), nodes_.data() + nodes_.size(), text);
  return text;
}

Wording::View Wording::view() const {
  return {*this, nodes_.data(), nodes_.data() + nodes_.size()};
}

std::string_view Wording::View::id() const {
  return is_several() ? words::kThen.id : first_->phrase->id;
}

const Wording::Node* Wording::View::Middle() const {
  int sentences = 0;
  for (const Node* node = first_; node != end_; node += node->size) ++sentences;
  const Node* middle = first_;
  for (int i = 0; i < sentences / 2; ++i) middle += middle->size;
  return middle;
}

std::string Wording::View::English() const {
  std::string text;
  whole_->AppendPhrases(first_, end_, text);
  return text;
}

Wording Linked(const PhraseOf<2>& link, std::span<const Wording> items) {
  if (items.size() < 2) return items.empty() ? Wording() : items[0];
  const size_t half = (items.size() + 1) / 2;
  return link(Linked(link, items.first(half)), Linked(link, items.subspan(half)));
}

}  // namespace arbiter
