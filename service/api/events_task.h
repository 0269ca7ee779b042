#ifndef SERVICE_API_EVENTS_TASK_H_
#define SERVICE_API_EVENTS_TASK_H_

#include <optional>
#include <string>

#include "arbiter/v1/game.pb.h"
#include "core/game/game.h"
#include "service/api/game_codec.h"
#include "service/api/task.h"

namespace arbiter {

// ApplyEvents: opens the token, rules on the events, and writes the new token and the game.
class EventsTask final : public Task {
 public:
  // `request` must outlive it.
  explicit EventsTask(const v1::ApplyEventsRequest& request) : request_(request) {}

  void Prepare(const Call& call) override;
  absl::Status Rule(Call& call) override;
  void Write(const Call& call, WireWriter& out) override;

 private:
  const v1::ApplyEventsRequest& request_;
  absl::Status opened_;
  std::optional<Game> game_;
  std::string rulings_;  // As fields of the response.
  bool keeps_token_ = false;
  Showing showing_;
};

}  // namespace arbiter

#endif  // SERVICE_API_EVENTS_TASK_H_
