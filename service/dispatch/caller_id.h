// Who a call is from, as far as fair shares go.

#ifndef SERVICE_DISPATCH_CALLER_ID_H_
#define SERVICE_DISPATCH_CALLER_ID_H_

#include <cstdint>
#include <map>
#include <mutex>
#include <string_view>

#include "service/dispatch/caller.h"

namespace arbiter {

// Parties get equal shares, so that opening more connections gains nothing. Then a party's
// connections share equally, as several programs may have one address.
struct CallerId {
  uint64_t party = 0;
  uint64_t connection = 0;
};

// The last value of the header `header`, as a proxy adds its word after any that the client sent.
std::string_view NameByProxy(const Caller& caller, std::string_view header);

// The party is named by that, unless it is empty; else by the client's certificate; else by its
// address.
CallerId Identify(const Caller& caller, std::string_view header);

// Whether a caller is new among those who have some of a resource. The newer it is, the further it
// may go, so that there is always some left for a newcomer.
enum class Novelty : uint8_t { kNone, kNewConnection, kNewParty };
inline constexpr int kNovelties = 3;

inline Novelty NoveltyOf(int by_party, int by_connection) {
  if (by_party == 0) return Novelty::kNewParty;
  return by_connection == 0 ? Novelty::kNewConnection : Novelty::kNone;
}

// How many of something each caller holds. Thread-safe.
class Holders {
 public:
  // Counts one more, and says how new the caller was.
  Novelty Add(CallerId caller);
  void Remove(CallerId caller);
  // Whether its party holds no more than an equal share of `total`.
  bool IsWithinShare(CallerId caller, int total);

 private:
  std::mutex mutex_;
  std::map<uint64_t, int> parties_, connections_;
};

}  // namespace arbiter

#endif  // SERVICE_DISPATCH_CALLER_ID_H_
