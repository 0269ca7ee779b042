// Runs a unary call where it will delay no other, and where its memory is allowed for.
//
// A tiny ruling is tried at once, on the transport's thread, with a small allowance for its
// searches and its other work: an ordinary flag fall fits it. Whatever outgrows an allowance starts
// again on a later rung. Handlers are pure, so the answer is the same wherever it is reached.

#ifndef SERVICE_DISPATCH_UNARY_EXCHANGE_H_
#define SERVICE_DISPATCH_UNARY_EXCHANGE_H_

#include <string>

#include "service/dispatch/exchange.h"

namespace arbiter {

class UnaryExchange final : public Exchange {
 public:
  using Exchange::Exchange;

 private:
  enum class Rung : uint8_t {
    kAtOnce,
    kRulingPool,
    kBatchPool,
    kShortSearch,    // It fits in memory beside any other.
    kDefaultSearch,  // A ruling's searches at the default budget. Analysis gives way to it.
    kFullSearch,
  };

  void Received(std::string message, bool compressed) override;
  void InputEnded() override;

  void DecodeOnAPool(bool compressed);
  void DecodeAndAdmit(bool compressed);
  void Admit();
  void Enqueue(Rung rung, bool may_be_shed);
  void Run(Rung rung, const std::atomic<bool>* give_way);
  Rung After(Rung rung, const Call& call) const;
  int64_t NodesOn(Rung rung) const;
  bool is_ruling() const { return method_.work == Method::Work::kRuling; }

  std::string request_;
  Cost cost_;
};

}  // namespace arbiter

#endif  // SERVICE_DISPATCH_UNARY_EXCHANGE_H_
