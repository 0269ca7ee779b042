#include <iostream>
#include <iterator>
#include <string>

#include "absl/strings/ascii.h"
#include "absl/strings/escaping.h"
#include "absl/strings/str_cat.h"
#include "absl/strings/str_format.h"
#include "absl/strings/strip.h"
#include "clients/cli/backend.h"
#include "clients/cli/commands.h"
#include "clients/cli/input_file.h"
#include "clients/cli/output.h"
#include "core/base/status_macros.h"
#include "core/clock/time_control_text.h"
#include "service/api/clock_codec.h"
#include "service/api/time_codec.h"

namespace arbiter::cli {
namespace {

// The token in `text`, as JSON and databases print one. Anything else is taken for the bytes.
std::string Unprinted(const std::string& text) {
  std::string compact = text;
  std::erase_if(compact, [](char c) { return absl::ascii_isspace(c) || c == '"'; });
  std::string_view hex = compact;
  if (!absl::ConsumePrefix(&hex, "\\x")) absl::ConsumePrefix(&hex, "0x");
  std::string bytes;
  const bool printed = absl::HexStringToBytes(hex, &bytes) ||
                       absl::Base64Unescape(compact, &bytes) ||
                       absl::WebSafeBase64Unescape(compact, &bytes);
  return printed ? bytes : text;
}

absl::StatusOr<std::string> ReadToken(const std::string& operand) {
  const absl::StatusOr<std::unique_ptr<InputFile>> file = InputFile::Open(operand);
  if (!file.ok()) return Unprinted(operand);
  std::string text;
  while (std::ssize(text) <= 3 * int64_t{Limits().request_bytes}) {
    ARBITER_ASSIGN_OR_RETURN(const std::string_view chunk, (*file)->Read());
    if (chunk.empty()) return Unprinted(text);
    text += chunk;
  }
  return absl::InvalidArgumentError("the file is too large to be a token");
}

std::string SecondsOf(const google::protobuf::Duration& duration) {
  return FormatSeconds(DecodeDuration(duration, "").value_or(kNoTime)) + " s";
}

std::string InstantOf(const google::protobuf::Timestamp& time) {
  return absl::FormatTime("%E4Y-%m-%d %H:%M:%E*S UTC",
                          DecodeTime(time, "").value_or(absl::UnixEpoch()), absl::UTCTimeZone());
}

std::string_view SideOf(v1::Color color) { return color == v1::COLOR_WHITE ? "White" : "Black"; }

std::string ControlOf(const v1::Game& game) {
  if (!game.has_clock()) return "untimed";
  const absl::StatusOr<TimeControl> control =
      DecodeTimeControl(game.clock().time_control(),
                        {.time_control = {.max_periods = 1 << 20, .max_total = Clock::kMostTime}});
  if (!control.ok()) return "timed";
  const auto& [white, black] = control->periods.values;
  std::string text = ToPgnTimeControl(white);
  if (black != white) absl::StrAppend(&text, " against ", ToPgnTimeControl(black));
  const auto add = [&text](std::string_view name, absl::Duration amount) {
    if (amount > kNoTime) absl::StrAppend(&text, ", ", name, " ", FormatSeconds(amount), " s");
  };
  add("margin", control->margin);
  add("lag for a move", control->lag.per_move);
  add("lag for the game", control->lag.per_game);
  add("lag quota gaining", control->lag.quota_gain);
  return text + (control->lag.saves_flag ? ", lag saves a flag" : "");
}

void TellPlies(const v1::Game& game) {
  auto incident = game.incidents().begin();
  const auto tell_incidents = [&](int ply) {
    for (; incident != game.incidents().end() && incident->ply() <= ply; ++incident)
      std::cout << "      " << InstantOf(incident->time()) << ": " << incident->message() << '\n';
  };
  tell_incidents(0);
  for (const v1::PlayedMove& move : game.moves()) {
    const std::string line = absl::StrFormat(
        "%4d%-4s%-9s%-12s%s", move.number(), move.player() == v1::COLOR_WHITE ? "." : "...",
        move.illegal() ? move.uci() : move.san(),
        move.has_remaining() ? SecondsOf(move.remaining()) : "",
        absl::StrCat(move.illegal() ? "Illegal. " : "", move.comment()));
    std::cout << absl::StripTrailingAsciiWhitespace(line) << '\n';
    tell_incidents(move.ply());
  }
}

void TellStanding(const v1::Game& game) {
  std::cout << DrawBoard(game.fen()) << game.fen() << '\n';
  if (game.has_clock()) {
    std::cout << "At " << InstantOf(game.time()) << " White has "
              << SecondsOf(game.clock().white().remaining()) << " and Black "
              << SecondsOf(game.clock().black().remaining()) << ".\n";
    for (const int color : game.flagged()) {
      const v1::ClockFace& face =
          color == v1::COLOR_WHITE ? game.clock().white() : game.clock().black();
      std::cout << SideOf(static_cast<v1::Color>(color)) << "'s flag fell at "
                << InstantOf(face.flag_fell_time()) << ".\n";
    }
  }
  if (game.outcome().result() != v1::RESULT_ONGOING) {
    std::cout << DescribeOutcome(game.outcome());
    return;
  }
  std::cout << "The game goes on, with " << SideOf(game.side_to_move()) << " to move"
            << (game.stopped() ? " and the clocks stopped" : "") << ".\n";
  if (game.draw_offer() != v1::COLOR_UNSPECIFIED)
    std::cout << SideOf(game.draw_offer()) << " has offered a draw.\n";
  if (game.takeback_offer() != v1::COLOR_UNSPECIFIED)
    std::cout << SideOf(game.takeback_offer()) << " has asked for a takeback.\n";
  if (game.has_waiting()) std::cout << game.waiting().message() << '\n';
}

absl::StatusOr<ExitCode> TellGame(const Arguments& arguments) {
  if (arguments.operands().size() != 1)
    return absl::InvalidArgumentError("give one token, or the file that holds it");
  v1::ApplyEventsRequest request;
  ARBITER_ASSIGN_OR_RETURN(*request.mutable_state(), ReadToken(arguments.operands()[0]));
  request.mutable_include()->set_moves(true);
  request.mutable_include()->set_pgn(arguments.Has("pgn"));
  ARBITER_ASSIGN_OR_RETURN(const auto response, Ask<v1::ApplyEventsResponse>(arguments, request));
  const v1::Game& game = response.game();
  if (arguments.Has("json") || arguments.Has("pgn")) {
    std::cout << (arguments.Has("json") ? ToJson(response) : game.pgn());
    return 0;
  }
  std::cout << "Rules: " << game.ruleset() << ", " << InWords(v1::Variant_Name(game.variant()))
            << ". Time control: " << ControlOf(game) << ".\n";
  if (game.draw_odds() != v1::COLOR_UNSPECIFIED)
    std::cout << SideOf(game.draw_odds()) << " has draw odds.\n";
  std::cout << "Started"
            << (game.start_time().seconds() == 0 ? "" : " at " + InstantOf(game.start_time()))
            << " from " << game.start_fen() << '\n';
  TellPlies(game);
  TellStanding(game);
  return 0;
}

}  // namespace

Command GameCommand() {
  return {
      "game",
      "TOKEN",
      "Tell the story of a game from its state token",
      "TOKEN is in base64 or hex, or a file that holds it so or as bytes; \"-\" is standard "
      "input.\nA signed token needs --server or --token-keys.",
      {{"pgn", "", "print the game as PGN"}, {"token-keys", "FILE", "the server's token key file"}},
      TellGame};
}

}  // namespace arbiter::cli
