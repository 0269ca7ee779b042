#include "service/dispatch/dispatcher.h"

#include <future>
#include <list>

#include "arbiter/v1/service.pb.h"
#include "gmock/gmock.h"
#include "service/dispatch/inflate.h"
#include "zlib.h"

namespace arbiter {
namespace {

// A call whose transport is the test.
class FakeCall final : public Caller {
 public:
  FakeCall(Dispatcher& dispatcher, std::string_view method)
      : exchange_(dispatcher.Open(*FindMethod(method), *this)) {
    exchange_.Start();
  }
  FakeCall(Dispatcher& dispatcher, std::string_view method, const std::string& request)
      : FakeCall(dispatcher, method) {
    Send(request);
  }
  ~FakeCall() override {
    Cancel();
    exchange_.OnInputEnded();
    exchange_.OnWritten(false);
    Wait();
    exchange_.OnClosed();
  }

  void Send(const std::string& request, bool compressed = false) {
    exchange_.OnMessage(request.size(), compressed, [&request] { return request; });
  }
  void Cancel() { cancelled_ = true; }
  absl::StatusCode Wait() const { return code_.get(); }
  bool done() const { return code_.wait_for(std::chrono::seconds(0)) == std::future_status::ready; }
  bool Cancelled() const override { return cancelled_; }

 private:
  void Read() override {}
  void Write(std::string /*message*/) override {}
  void Finish(const absl::Status& status, std::optional<std::string> /*message*/) override {
    std::promise(std::move(promise_)).set_value(status.code());
  }
  void Abort() override { Cancel(); }
  bool PastDeadline() const override { return false; }
  std::string Peer() const override { return ""; }
  std::string Certificate() const override { return ""; }
  std::string_view Header(std::string_view /*name*/) const override { return ""; }

  std::atomic<bool> cancelled_ = false;
  std::promise<absl::StatusCode> promise_;
  std::shared_future<absl::StatusCode> code_ = promise_.get_future();
  Exchange& exchange_;
};

class DispatcherTest : public testing::Test {
 protected:
  Dispatcher& Make(DispatchOptions options = {}) {
    options.access_log_every = 0;
    return dispatcher_.emplace(
        options, [this]() -> const Keyring& { return keys_; }, [this] { return heap_.load(); });
  }

  static void Until(const std::function<bool()>& condition) {
    while (!condition()) std::this_thread::sleep_for(std::chrono::milliseconds(1));
  }

  // White cannot mate, but there are too many bishops for any proof to follow.
  static std::string EndlessSearch() {
    v1::AnalyzeWinnabilityRequest request;
    request.mutable_position()->set_fen(
        "B1B1B1B1/pBpBpBp1/P1P1P1P1/b1b1b1b1/1b1b1b1b/b1b1b1b1/1b1b1b1b/k1b1b2K w");
    request.set_winner(v1::COLOR_WHITE);
    request.set_node_budget(kNodeBudgetCeiling);
    return request.SerializeAsString();
  }

  static std::string HardFlag() {
    v1::AdjudicateGameRequest request;
    request.mutable_position()->set_fen("3N4/2R5/5b2/8/8/3P4/3k3K/8 w");
    request.add_flagged(v1::COLOR_WHITE);
    return request.SerializeAsString();
  }

  const std::string kMove =
      "\x12\x02"
      "e4";
  const Keyring keys_;
  std::atomic<int64_t> heap_ = 0;
  std::optional<Dispatcher> dispatcher_;
};

TEST_F(DispatcherTest, ATinyRulingIsAnsweredOnTheSpot) {
  const FakeCall call(Make(), "ValidateMove", kMove);
  ASSERT_TRUE(call.done());
  EXPECT_EQ(call.Wait(), absl::StatusCode::kOk);
}

TEST_F(DispatcherTest, ARulingNeverWaitsForAnalysis) {
  Dispatcher& dispatcher = Make({.search_threads = 1});
  const FakeCall first(dispatcher, "AnalyzeWinnability", EndlessSearch());
  const FakeCall second(dispatcher, "AnalyzeWinnability", EndlessSearch());
  Until([&] { return dispatcher.search_pool().bytes_in_use() > dispatcher.shares().search / 2; });
  EXPECT_EQ(FakeCall(dispatcher, "AdjudicateGame", HardFlag()).Wait(), absl::StatusCode::kOk);
  EXPECT_FALSE(first.done() || second.done());
}

TEST_F(DispatcherTest, UnreadAnswersUseUpTheBudgetButNotWhatIsKeptForSmallCalls) {
  Dispatcher& dispatcher = Make({.memory_bytes = 1 << 20});
  std::string batch;
  for (int i = 0; i < 300; ++i) batch.append("\x0A\0", 2);
  std::list<FakeCall> unread;
  while (unread.emplace_back(dispatcher, "BatchListLegalMoves", batch).Wait() ==
         absl::StatusCode::kOk)
    ASSERT_LT(unread.size(), 10);
  ASSERT_GT(unread.size(), 1);
  EXPECT_EQ(unread.back().Wait(), absl::StatusCode::kUnavailable);
  EXPECT_EQ(FakeCall(dispatcher, "ValidateMove", kMove).Wait(), absl::StatusCode::kOk);
  // While others are being shed, those who do not read are cut off.
  Until([&] {
    return FakeCall(dispatcher, "BatchListLegalMoves", batch).Wait() != absl::StatusCode::kOk &&
           unread.front().Cancelled();
  });
}

TEST_F(DispatcherTest, UploadsAreShedWhenTheTransportIsOverItsShare) {
  Dispatcher& dispatcher = Make();
  const FakeCall upload(dispatcher, "BatchValidateMove");
  heap_ = 2 * dispatcher.shares().transport;
  EXPECT_EQ(upload.Wait(), absl::StatusCode::kUnavailable);
}

TEST_F(DispatcherTest, AnIdleStreamTakesNoPlaceAndTimesOut) {
  Dispatcher& dispatcher = Make({.max_review_streams = 1, .idle_timeout = absl::Seconds(1)});
  const FakeCall silent(dispatcher, "ReviewGames");
  const FakeCall started(dispatcher, "ReviewGames", "");
  EXPECT_EQ(FakeCall(dispatcher, "ReviewGames", "").Wait(), absl::StatusCode::kUnavailable);
  EXPECT_EQ(silent.Wait(), absl::StatusCode::kDeadlineExceeded);
  EXPECT_EQ(started.Wait(), absl::StatusCode::kDeadlineExceeded);
}

TEST_F(DispatcherTest, ACancelledCallLeavesTheQueueWhileTheThreadsAreBusy) {
  Dispatcher& dispatcher = Make({.search_threads = 1});
  const FakeCall running(dispatcher, "AnalyzeWinnability", EndlessSearch());
  Until([&] { return dispatcher.search_pool().bytes_in_use() > dispatcher.shares().search / 2; });
  FakeCall waiting(dispatcher, "AnalyzeWinnability", EndlessSearch());
  waiting.Cancel();
  EXPECT_EQ(waiting.Wait(), absl::StatusCode::kCancelled);
  EXPECT_FALSE(running.done());
}

TEST_F(DispatcherTest, ManyCallersAtOnceEachGetAnEnding) {
  Dispatcher& dispatcher = Make({.max_queue = 2});
  std::vector<std::jthread> callers;
  callers.reserve(4);
  for (int caller = 0; caller < 4; ++caller) {
    callers.emplace_back([&] {
      for (int i = 0; i < 40; ++i) {
        const FakeCall search(dispatcher, "AnalyzeWinnability", EndlessSearch());
        const FakeCall flag(dispatcher, "AdjudicateGame", HardFlag());
        const FakeCall review(dispatcher, "ReviewGames",
                              "\x0A\x08"
                              "1. e4 *\n");
        EXPECT_EQ(FakeCall(dispatcher, "ValidateMove", kMove).Wait(), absl::StatusCode::kOk);
        EXPECT_FALSE(dispatcher.CollectMetrics().empty());
      }
    });
  }
}

TEST(InflateTest, ItStopsAtTheLimit) {
  const std::string plain(100'000, 'x');
  std::string packed(1000, '\0');
  uLongf size = packed.size();
  ASSERT_EQ(compress(reinterpret_cast<Bytef*>(packed.data()), &size,
                     reinterpret_cast<const Bytef*>(plain.data()), plain.size()),
            Z_OK);
  packed.resize(size);
  EXPECT_EQ(*Inflate(packed, plain.size()), plain);
  EXPECT_TRUE(absl::IsResourceExhausted(Inflate(packed, plain.size() - 1).status()));
  EXPECT_TRUE(absl::IsInvalidArgument(Inflate(packed.substr(0, size - 1), plain.size()).status()));
}

}  // namespace
}  // namespace arbiter
