#ifndef CORE_REVIEW_BUDGET_H_
#define CORE_REVIEW_BUDGET_H_

#include <algorithm>
#include <cstdint>

namespace arbiter {

// The search nodes that the games of one review share. A file may be of any length, so each game
// earns some back: enough that an archive never runs out, though a run of costly games does.
class ReviewBudget {
 public:
  ReviewBudget(int64_t nodes, int64_t repair_nodes) : all_{nodes}, repair_{repair_nodes} {}

  void EarnFor(int64_t bytes_of_game) {
    constexpr int64_t kBytesThatEarnAll = 4 << 20;
    constexpr int64_t kGamesThatEarnAllRepair = 64;
    all_.Earn((all_.most / kBytesThatEarnAll + 1) * std::min(bytes_of_game, kBytesThatEarnAll / 2));
    repair_.Earn(repair_.most / kGamesThatEarnAllRepair);
  }

  int64_t nodes() const { return all_.left; }
  int64_t repair_nodes() const { return std::min(repair_.left, all_.left); }

  void Spend(int64_t nodes) { all_.Spend(nodes); }
  void SpendOnRepair(int64_t nodes) {
    all_.Spend(nodes);
    repair_.Spend(nodes);
  }

 private:
  struct Purse {
    void Earn(int64_t nodes) { left += std::min(nodes, most - left); }
    void Spend(int64_t nodes) { left -= std::min(nodes, left); }

    int64_t most;
    int64_t left = most;
  };

  Purse all_, repair_;
};

}  // namespace arbiter

#endif  // CORE_REVIEW_BUDGET_H_
