// Changes any request a little. It knows enough chess that the result often gets past the checks.

#ifndef TESTS_FUZZ_WORK_MUTATOR_H_
#define TESTS_FUZZ_WORK_MUTATOR_H_

#include <random>
#include <string>

#include "core/variants/situation.h"
#include "google/protobuf/message.h"

namespace arbiter {

class Mutator {
 public:
  explicit Mutator(std::mt19937& random) : random_(random) {}

  void Mutate(google::protobuf::Message& request);

 private:
  using Field = google::protobuf::FieldDescriptor;
  using Message = google::protobuf::Message;

  int Below(size_t bound) { return static_cast<int>(random_() % bound); }
  // From 1 to `most`, as often small as large.
  int Size(int most);

  // Notes the position that `message` is about, if it has one.
  void Orient(const Message& message);
  // Replaces the moves or the events with a series that can be played.
  void PlayOn(Message& message);
  void ChangeSomeField(Message& message, int depth);
  void ChangeList(Message& message, const Field& field, int depth);
  std::string TextFor(const Field& field, std::string text);

  Situation Nearby();
  std::string TakeSomeMove();
  std::string SomeToken();
  std::string SomePgn();

  std::mt19937& random_;
  Situation position_;
};

}  // namespace arbiter

#endif  // TESTS_FUZZ_WORK_MUTATOR_H_
