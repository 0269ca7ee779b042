#include "service/dispatch/caller_id.h"

#include <string>

#include "absl/hash/hash.h"
#include "absl/strings/ascii.h"

namespace arbiter {

std::string_view NameByProxy(const Caller& caller, std::string_view header) {
  const std::string_view values = header.empty() ? "" : caller.Header(header);
  return absl::StripAsciiWhitespace(values.substr(values.rfind(',') + 1));
}

CallerId Identify(const Caller& caller, std::string_view header) {
  const std::string peer = caller.Peer();
  std::string name(NameByProxy(caller, header));
  if (name.empty()) name = caller.Certificate();
  if (name.empty()) name = peer.substr(0, peer.rfind(':'));
  return {absl::HashOf(name), absl::HashOf(name, peer)};
}

Novelty Holders::Add(CallerId caller) {
  const std::scoped_lock lock(mutex_);
  return NoveltyOf(parties_[caller.party]++, connections_[caller.connection]++);
}

void Holders::Remove(CallerId caller) {
  const std::scoped_lock lock(mutex_);
  if (--parties_[caller.party] == 0) parties_.erase(caller.party);
  if (--connections_[caller.connection] == 0) connections_.erase(caller.connection);
}

bool Holders::IsWithinShare(CallerId caller, int total) {
  const std::scoped_lock lock(mutex_);
  return parties_.at(caller.party) * std::ssize(parties_) <= total;
}

}  // namespace arbiter
