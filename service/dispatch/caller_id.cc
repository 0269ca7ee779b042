#include "service/dispatch/caller_id.h"

#include <string>

#include "absl/hash/hash.h"
#include "absl/strings/ascii.h"

namespace arbiter {

CallerId Identify(const Caller& caller, std::string_view header) {
  const std::string peer = caller.Peer();
  // A proxy adds its word after any that the client sent.
  const std::string_view values = header.empty() ? "" : caller.Header(header);
  std::string name(absl::StripAsciiWhitespace(values.substr(values.rfind(',') + 1)));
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

}  // namespace arbiter
