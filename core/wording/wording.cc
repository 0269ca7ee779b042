#include "core/wording/wording.h"

#include "absl/strings/ascii.h"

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
    // A sentence may begin with an argument such as "the rook on a1".
    if (phrase.english.starts_with('{') && phrase.english.ends_with('.'))
      out[start] = absl::ascii_toupper(out[start]);
  }
}

std::string Wording::English() const {
  std::string text;
  if (nodes_.size() > kFewNodes) text.reserve(128);
  AppendPhrases(nodes_.data(), nodes_.data() + nodes_.size(), text);
  return text;
}

std::vector<Wording::Part> Wording::Parts() const {
  std::vector<Part> parts;
  for (size_t at = 0; at < nodes_.size(); at += nodes_[at].size) {
    const Phrase& phrase = *nodes_[at].phrase;
    Part& part = parts.emplace_back(Part{phrase.id});
    for (int i = 0; i < phrase.slot_count; ++i) {
      const Phrase::Slot slot = phrase.slots[i];
      if (slot.argument < part.arguments.size()) continue;
      AppendArgument(ArgumentOf(nodes_[at], slot.argument),
                     part.arguments.emplace_back(phrase.NameIn(slot), "").second);
    }
  }
  return parts;
}

}  // namespace arbiter
