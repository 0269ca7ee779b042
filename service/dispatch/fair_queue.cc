#include "service/dispatch/fair_queue.h"

#include <algorithm>
#include <tuple>
#include <utility>

namespace arbiter {

FairQueue::Entries::iterator FairQueue::Add(Job job) {
  Account& party =
      parties_.try_emplace(job.caller.party, Account{.served = newcomers_start_}).first->second;
  Account& connection =
      connections_.try_emplace(job.caller.connection, Account{.served = party.newcomers_start})
          .first->second;
  ++party.waiting;
  ++connection.waiting;
  return waiting_.emplace(waiting_.end(), std::move(job), &party, &connection);
}

FairQueue::Entries::iterator FairQueue::Excess(Entries::iterator newest) {
  const auto load = [](const Entry& entry) {
    return std::pair(entry.party->waiting, entry.connection->waiting);
  };
  auto excess = newest;
  for (auto each = newest; each != waiting_.begin();) {
    --each;
    const bool has_more = each->party == newest->party
                              ? each->connection->waiting > newest->connection->waiting
                              : each->party->waiting > newest->party->waiting;
    if (each->job.shed && has_more && load(*each) > load(*excess)) excess = each;
  }
  return excess;
}

Job FairQueue::Remove(Entries::iterator waiting) {
  --waiting->party->waiting;
  --waiting->connection->waiting;
  CloseIdleAccounts(*waiting);
  Job job = std::move(waiting->job);
  waiting_.erase(waiting);
  return job;
}

FairQueue::Entries::iterator FairQueue::Best(absl::FunctionRef<bool(const Entry&)> eligible) {
  // A job's time counts only once it is over, so those that are running count first.
  const auto rank = [](const Entry& entry) {
    return std::tuple(entry.party->running, entry.party->served, entry.connection->running,
                      entry.connection->served);
  };
  auto best = waiting_.end();
  for (auto each = waiting_.begin(); each != waiting_.end(); ++each) {
    if ((best == waiting_.end() || rank(*each) < rank(*best)) && eligible(*each)) best = each;
  }
  return best;
}

void FairQueue::Start(Entries::iterator waiting) {
  Account& party = *waiting->party;
  for (Account* account : {&party, waiting->connection}) {
    --account->waiting;
    ++account->running;
  }
  newcomers_start_ = std::max(newcomers_start_, party.served);
  party.newcomers_start = std::max(party.newcomers_start, waiting->connection->served);
  waiting->started = Clock::now();
  running_.splice(running_.end(), waiting_, waiting);
}

void FairQueue::Finish(Entries::iterator running) {
  const Clock::duration time = Clock::now() - running->started;
  for (Account* account : {running->party, running->connection}) {
    --account->running;
    account->served += time;
  }
  CloseIdleAccounts(*running);
  running_.erase(running);
}

void FairQueue::CloseIdleAccounts(const Entry& entry) {
  const auto is_idle = [](const Account* account) {
    return account->waiting + account->running == 0;
  };
  if (is_idle(entry.connection)) connections_.erase(entry.job.caller.connection);
  if (is_idle(entry.party)) parties_.erase(entry.job.caller.party);
}

}  // namespace arbiter
