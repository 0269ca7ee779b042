// Three processes of a backend share one row. Their clocks disagree, and each event takes a while
// from being received to being stored by compare-and-swap. All times are in milliseconds.

#include <algorithm>
#include <functional>
#include <iostream>
#include <map>
#include <random>

#include "core/notation/fen.h"
#include "gmock/gmock.h"
#include "google/protobuf/util/time_util.h"
#include "service/api/enums.h"
#include "tests/referee/ask.h"

namespace arbiter {
namespace {

using google::protobuf::util::TimeUtil;

constexpr int kProcesses = 3;
constexpr int kMostSkew = 100;
constexpr int kMostDelay = 280;  // A few retries come on top.
constexpr int kWindow = 500;
constexpr int kBase = 3000;
constexpr int kReconnectTime = 1500;

// How often each thing happened.
using Tally = std::map<std::string, int>;

class Table {
 public:
  // With no window an event is timed again if it is too early, as a backend then must.
  Table(uint32_t seed, int window, Tally& tally) : random_(seed), window_(window), tally_(tally) {
    for (int& skew : skews_) skew = Between(-kMostSkew, kMostSkew);
    for (const Color color : kColors) sockets_[color] = Between(0, kProcesses - 1);
    v1::StartGameRequest request;
    request.mutable_ruleset()->set_name(std::array{"online", "lichess", "chesscom"}[seed % 3]);
    premove_cost_ = seed % 3 == 2 ? 100 : 0;
    request.mutable_time_control()->set_pgn("3");
    *request.mutable_time() = TimeUtil::MillisecondsToTimestamp(0);
    *request.mutable_reorder_window() = TimeUtil::MillisecondsToDuration(window);
    *request.mutable_reconnect_time() = TimeUtil::MillisecondsToDuration(kReconnectTime);
    const auto started = Ask<v1::StartGameResponse>(request);
    token_ = started.state();
    game_ = started.game();
  }

  void Play() {
    Prompt();
    for (const Color color : kColors) {
      if (OneIn(3)) At(Between(0, 4000), [this, color] { Leave(color); });
    }
    if (OneIn(10)) At(Between(0, 6000), [this] { Adjourn(); });
    while (!agenda_.empty()) {
      const auto next = agenda_.extract(agenda_.begin());
      now_ = next.key();
      next.mapped()();
    }
    ++tally_[announcements_ == 1 ? "games announced once" : "games not announced once"];
    ++tally_[v1::Termination_Name(game_.outcome().termination())];
    if (game_.outcome().termination() == v1::TERMINATION_ABANDONED &&
        std::ranges::none_of(kColors, [this](Color color) { return stayed_away_[color]; }))
      ++tally_["players who lost though back in time"];
  }

 private:
  struct Job {
    v1::Event event;
    std::optional<Color> from_player;
    int64_t stamp = 0;
  };

  int Between(int least, int most) {
    return least + static_cast<int>(random_() % (most - least + 1));
  }
  bool OneIn(int odds) { return Between(1, odds) == 1; }
  int AnyProcess() { return Between(0, kProcesses - 1); }
  void At(int64_t time, std::function<void()> work) {
    agenda_.emplace(std::max(time, now_), std::move(work));
  }
  bool over() const { return game_.outcome().result() != v1::RESULT_ONGOING; }
  Color mover() const { return game_.ply() % 2 == 0 ? Color::kWhite : Color::kBlack; }

  // `process` receives the event when its own clock shows `stamp`.
  void Receive(int process, int64_t stamp, const v1::Event& event,
               std::optional<Color> from_player = {}) {
    At(stamp - skews_[process], [=, this] {
      const Job job{event, from_player, now_ + skews_[process]};
      const int delay = Between(0, kMostDelay);
      const int loaded = Between(0, delay);
      At(now_ + loaded, [=, this] { Try(job, delay - loaded); });
    });
  }

  void Try(const Job& job, int until_saved) {
    v1::ApplyEventsRequest request;
    request.set_state(token_);
    v1::Event& event = *request.add_events() = job.event;
    const int64_t earliest = TimeUtil::TimestampToMilliseconds(game_.time());
    *event.mutable_time() =
        TimeUtil::MillisecondsToTimestamp(window_ > 0 ? job.stamp : std::max(job.stamp, earliest));
    if (job.from_player) {
      request.mutable_from_player()->set_player(Encode(*job.from_player));
      *request.mutable_from_player()->mutable_time() = event.time();
    }
    At(now_ + until_saved,
       [this, job, loaded = game_.sequence(), answer = Ask<v1::ApplyEventsResponse>(request)] {
         if (game_.sequence() == loaded) return Store(job, answer);
         ++tally_["conflicts"];
         Try(job, Between(0, 1));
       });
  }

  void Store(const Job& job, const v1::ApplyEventsResponse& answer) {
    const v1::Ruling& ruling = answer.rulings(0);
    const v1::Game& game = answer.game();
    const Color player = mover();
    announcements_ += ruling.ended_game() ? 1 : 0;
    if (over() && game.outcome().message() != game_.outcome().message()) ++tally_["endings undone"];
    const bool in_time = job.stamp - turn_began_ < remaining_[player];
    if (job.event.move().ply() == game_.ply() + 1 && in_time) {
      if (game.outcome().termination() == v1::TERMINATION_TIMEOUT && !ruling.has_move())
        ++tally_["moves that lost though in time"];
      if (ruling.has_move() &&
          TimeUtil::TimestampToMilliseconds(game_.time()) >= turn_began_ + remaining_[player])
        ++tally_["moves that counted after a later event"];
    }
    if (ruling.code() == v1::RULING_CODE_PREMOVE_SET) premoved_at_ = job.stamp;
    if (ruling.has_move()) {
      if (!in_time) ++tally_["moves that counted though late"];
      remaining_[player] -= std::max<int64_t>(job.stamp - turn_began_, 0);
      turn_began_ = std::max(turn_began_, job.stamp);
      if (ruling.has_reply()) {
        const int64_t thought = premoved_at_ - turn_began_;
        remaining_[Opponent(player)] -= thought > 0 ? thought : premove_cost_;
        turn_began_ = std::max(turn_began_, premoved_at_);
      }
      const Color last = ruling.has_reply() ? Opponent(player) : player;
      if (TimeUtil::DurationToMilliseconds(game.last_move().remaining()) != remaining_[last])
        ++tally_["moves charged wrongly"];
    }
    const bool timer_changed = game.flag_time() != game_.flag_time();
    token_ = answer.state();
    game_ = game;
    if (over()) return;
    if (ruling.has_move()) {
      Prompt();
    } else if (timer_changed) {
      SetTimers();
    }
  }

  // No timer is ever cancelled.
  void SetTimers() {
    v1::Event tick;
    tick.mutable_tick();
    for (int process = 0; process < kProcesses; ++process)
      Receive(process, TimeUtil::TimestampToMilliseconds(game_.flag_time()), tick);
  }

  std::string AnyMove(const Position& position) {
    const MoveList moves = LegalMoves(position);
    return moves.empty() ? "" : ToUci(moves[random_() % moves.size()], Variant::kStandard);
  }

  // A new turn has been stored, and both browsers act on it.
  void Prompt() {
    SetTimers();
    const Color player = mover();
    const Color other = Opponent(player);
    const Position position = *ParseFen(game_.fen());
    const int64_t deadline = turn_began_ + remaining_[player];
    v1::Event event;
    event.mutable_move()->set_text(AnyMove(position));
    event.mutable_move()->set_ply(game_.ply() + 1);
    const int64_t stamp = OneIn(5) ? deadline + Between(-300, 60) : turn_began_ + Between(0, 300);
    Receive(sockets_[player], stamp, event, player);
    if (OneIn(4)) {
      const Move expected = *Resolve(position, *ReadMove(position, event.move().text()));
      event.mutable_premove()->set_text(AnyMove(position.After(expected)));
      event.mutable_premove()->set_ply(game_.ply() + 2);
      Receive(sockets_[other], now_ + skews_[sockets_[other]], event, other);
    }
    if (stamp < deadline - 300) return;
    event.mutable_claim_flag();
    Receive(sockets_[other], deadline + Between(0, 50), event, other);
  }

  void Leave(Color color) {
    v1::Event event;
    event.set_player(Encode(color));
    event.mutable_disconnect();
    const int64_t left = now_ + skews_[sockets_[color]];
    Receive(sockets_[color], left, event);
    const int away = kReconnectTime + Between(-300, 900);
    stayed_away_[color] = away >= kReconnectTime;
    event.mutable_reconnect();
    Receive(AnyProcess(), left + away, event);
    event.mutable_claim_abandonment();
    for (const int wait : {kReconnectTime, kReconnectTime + window_})
      Receive(sockets_[Opponent(color)], left + wait, event, Opponent(color));
  }

  void Adjourn() {
    v1::Event event;
    event.set_only_if_ongoing(true);
    event.mutable_declare_result()->set_result(v1::RESULT_CANCELLED);
    Receive(AnyProcess(), now_, event);
  }

  std::mt19937 random_;
  int window_;
  Tally& tally_;
  std::array<int, kProcesses> skews_{};
  ByColor<int> sockets_;  // The process that each player is connected to.
  std::multimap<int64_t, std::function<void()>> agenda_;
  int64_t now_ = kMostSkew;
  // The row.
  std::string token_;
  v1::Game game_;
  // The test's own account, by the times at which events were received.
  ByColor<int64_t> remaining_ = {{kBase, kBase}};
  int64_t turn_began_ = 0;
  int64_t premoved_at_ = 0;
  int premove_cost_ = 0;
  ByColor<bool> stayed_away_;
  int announcements_ = 0;
};

Tally Simulate(int games, int window) {
  Tally tally;
  for (int seed = 0; seed < games; ++seed) Table(seed, window, tally).Play();
  for (const auto& [what, count] : tally) std::cout << count << " " << what << "\n";
  return tally;
}

TEST(SimulationTest, NoMoveInTimeLosesAndEachEndingIsAnnouncedOnce) {
  Tally tally = Simulate(10'000, kWindow);
  EXPECT_EQ(tally["games announced once"], 10'000);
  for (const char* fault :
       {"moves that lost though in time", "moves that counted though late", "moves charged wrongly",
        "players who lost though back in time", "endings undone"})
    EXPECT_EQ(tally[fault], 0) << fault;
  for (const char* hazard :
       {"conflicts", "moves that counted after a later event", "TERMINATION_TIMEOUT",
        "TERMINATION_ABANDONED", "TERMINATION_DECLARED"})
    EXPECT_GT(tally[hazard], 100) << hazard;
}

TEST(SimulationTest, WithNoWindowTheyDo) {
  Tally tally = Simulate(1000, 0);
  EXPECT_GT(tally["moves that lost though in time"], 0);
  EXPECT_GT(tally["players who lost though back in time"], 0);
  EXPECT_EQ(tally["games announced once"], 1000);
}

}  // namespace
}  // namespace arbiter
