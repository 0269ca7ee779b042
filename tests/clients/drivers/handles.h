// The driver's `Handle` lines.

#ifndef TESTS_CLIENTS_DRIVERS_HANDLES_H_
#define TESTS_CLIENTS_DRIVERS_HANDLES_H_

#include <cstdlib>
#include <iostream>
#include <map>
#include <mutex>
#include <string>
#include <vector>

#include "absl/strings/str_format.h"
#include "absl/strings/str_split.h"
#include "absl/time/clock.h"
#include "clients/cpp/client.h"
#include "clients/cpp/game_handle.h"
#include "google/protobuf/json/json.h"

namespace arbiter::client {

template <typename Message>
Message Parsed(const std::string& text) {
  Message message;
  if (!google::protobuf::json::JsonStringToMessage(text, &message).ok()) std::abort();
  return message;
}

inline std::string Printed(const google::protobuf::Message& message) {
  std::string text;
  google::protobuf::json::MessageToJsonString(message, &text).IgnoreError();
  return text;
}

inline absl::Duration Millis(const std::string& text) {
  return absl::Milliseconds(std::stoll(text));
}

struct Row final : GameHandle::Store {
  absl::StatusOr<std::string> Load() override {
    const std::scoped_lock lock(mutex);
    return state;
  }
  absl::StatusOr<bool> Save(const std::string& new_state, const v1::Game& game,
                            int64_t expected) override {
    absl::SleepFor(delay);
    const std::scoped_lock lock(mutex);
    if (delay < absl::ZeroDuration() || expected != sequence) return false;
    state = new_state;
    sequence = game.sequence();
    return true;
  }

  std::mutex mutex;
  std::string state;
  int64_t sequence = 0;
  absl::Duration delay;
};

struct Scene {
  bool SetUp(const std::string& address, const std::string& name, const std::string& method,
             const std::string& rest) {
    if (method == "new") {
      stub = Connect(address);
      tables.insert_or_assign(name,
                              GameHandle::New(*stub, Parsed<v1::StartGameRequest>(rest)).value());
      row = std::make_unique<Row>();
      row->state = tables.at(name).state();
    } else if (method == "open") {
      tables.insert_or_assign(name, GameHandle::Open(*stub, row->state, {}, row.get()).value());
    } else if (method == "stored") {
      tables.insert_or_assign(name, GameHandle::Stored(*stub, *row));
    } else if (method == "store") {
      row->delay = Millis(rest);
    } else {
      return false;
    }
    return true;
  }

  std::unique_ptr<v1::ArbiterService::Stub> stub;
  std::unique_ptr<Row> row;
  std::map<std::string, GameHandle> tables;
};

inline GameHandle::Ruled Play(GameHandle& table, const std::string& method, v1::Color player,
                              const std::string& rest, const CallOptions& options) {
  const std::vector<std::string> words = absl::StrSplit(rest, ' ', absl::SkipEmpty());
  if (method == "move" && words.size() == 1) return table.Move(player, rest, options);
  if (method == "move") return table.MoveWithLag(player, words[0], Millis(words[1]), options);
  if (method == "excuse") return table.Excuse(*options.received);
  if (method == "forward") return table.Forward(player, rest, options);
  if (method == "premove") return table.Premove(player, words, options);
  if (method == "giveTime") return table.GiveTime(player, Millis(rest), options);
  if (method == "claimAbandonment") return table.ClaimAbandonment(player, rest == "draw", options);
  if (method == "declareResult") return table.DeclareResult(v1::RESULT_DRAW, rest, options);
  if (method == "tick") return table.Tick(options);
  if (method == "stopClocks") return table.StopClocks(options);
  if (method == "resumeClocks") return table.ResumeClocks(options);
  if (method == "send") {
    const auto rulings = table.Send({Parsed<v1::Event>(rest)}, options);
    return rulings.ok() ? GameHandle::Ruled(rulings->at(0)) : rulings.status();
  }
  const std::map<std::string, decltype(&GameHandle::Resign)> plain = {
      {"resign", &GameHandle::Resign},
      {"abort", &GameHandle::Abort},
      {"abandon", &GameHandle::Abandon},
      {"berserk", &GameHandle::Berserk},
      {"offerDraw", &GameHandle::OfferDraw},
      {"acceptDraw", &GameHandle::AcceptDraw},
      {"declineDraw", &GameHandle::DeclineDraw},
      {"claimDraw", &GameHandle::ClaimDraw},
      {"offerTakeback", &GameHandle::OfferTakeback},
      {"acceptTakeback", &GameHandle::AcceptTakeback},
      {"declineTakeback", &GameHandle::DeclineTakeback},
      {"pressClock", &GameHandle::PressClock},
      {"claimFlag", &GameHandle::ClaimFlag},
      {"disconnect", &GameHandle::Disconnect},
      {"reconnect", &GameHandle::Reconnect},
  };
  return (table.*plain.at(method))(player, options);
}

inline void RunHandle(const std::string& address, const std::string& text) {
  static Scene& scene = *new Scene;
  const std::vector<std::string> words = absl::StrSplit(text.substr(1), absl::MaxSplits(' ', 6));
  const std::string &name = words[1], &method = words[2], &rest = words[6];
  const auto player = static_cast<v1::Color>(std::stoi(words[3]));
  CallOptions options;
  if (words[4] != "0") options.received = absl::UnixEpoch() + Millis(words[4]);
  if (words[5] != "0") options.deadline = absl::Now() + Millis(words[5]);
  absl::StatusOr<std::string> answer = "null";
  if (method == "view") {
    answer = scene.tables.at(name).View(player);
  } else if (!scene.SetUp(address, name, method, rest)) {
    const GameHandle::Ruled ruled = Play(scene.tables.at(name), method, player, rest, options);
    answer = ruled.ok() ? absl::StatusOr<std::string>(Printed(*ruled)) : ruled.status();
  }
  const GameHandle& table = scene.tables.at(name);
  const auto left = [&](v1::Color color) {
    return absl::ToInt64Milliseconds(table.TimeLeft(color).value_or(absl::ZeroDuration()));
  };
  const std::string outcome =
      answer.ok()
          ? absl::StrFormat(R"({"answer": %s, "game": %s, "flagTime": %d, "left": [%d, %d]})",
                            *answer, table.Json().value(),
                            absl::ToUnixMillis(table.flag_time().value_or(absl::UnixEpoch())),
                            left(v1::COLOR_WHITE), left(v1::COLOR_BLACK))
          : absl::StrFormat(R"({"error": %s})", Printed(ErrorOf(answer.status())));
  std::cout << absl::StrFormat("[%s, %s]\n", words[0], outcome);
}

}  // namespace arbiter::client

#endif  // TESTS_CLIENTS_DRIVERS_HANDLES_H_
