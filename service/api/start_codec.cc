#include "service/api/start_codec.h"

#include "absl/strings/str_cat.h"
#include "core/base/status_macros.h"
#include "core/review/game_in_progress.h"
#include "service/api/board_codec.h"
#include "service/api/clock_codec.h"
#include "service/api/rules_codec.h"
#include "service/api/terms_codec.h"
#include "service/api/time_codec.h"

namespace arbiter {
namespace {

absl::Status DecodeResumedPgn(const v1::StartGameRequest& request, const Limits& limits,
                              GameOptions& options, v1::StartGameResponse* response) {
  const v1::Position& position = request.position();
  if (!position.fen().empty() || !position.moves().empty() || position.has_chess960_number() ||
      !request.resume().move_times().empty())
    return FieldError("resume.pgn", reasons::kInvalidValue,
                      "give either this, or a position with its moves and times");
  const std::string& pgn = request.resume().pgn();
  if (std::ssize(pgn) > limits.pgn_game_bytes)
    return OverLimit("resume.pgn", std::ssize(pgn), "bytes", limits.pgn_game_bytes,
                     "max_pgn_game_bytes");
  ARBITER_ASSIGN_OR_RETURN(const Language language,
                           In("position.language", Language::Find(position.language())));
  ARBITER_ASSIGN_OR_RETURN(GameInProgress game,
                           In("resume.pgn", ReadGameInProgress(pgn, language, limits.plies)));
  if (!NamesPeriods(request.time_control())) {
    if (!game.time_control.ok())
      return FieldError(
          "resume.pgn", reasons::kInvalidTimeControl,
          absl::StrCat("its TimeControl tag cannot be read (", game.time_control.status().message(),
                       "); give a time_control"));
    options.time_control.periods = game.time_control->periods;
    if (options.rules.pgn_time_is_per_move)
      std::ranges::for_each(options.time_control.periods.values, ReadAsTimePerMove);
    if (!options.time_control.timed())
      response->add_notes("The PGN names no time control, so the game is untimed.");
  }
  options.position = game.start;
  options.resume = std::move(game.resumption);
  if (!options.rules.draw_odds) options.rules.draw_odds = game.draw_odds;
  for (std::string& note : game.notes) response->add_notes(std::move(note));
  response->mutable_pgn_tags()->insert(game.tags.begin(), game.tags.end());
  return absl::OkStatus();
}

absl::Status DecodeResumedMoves(const v1::StartGameRequest& request, const Limits& limits,
                                GameOptions& options, v1::StartGameResponse* response) {
  ARBITER_ASSIGN_OR_RETURN(DecodedPosition decoded,
                           DecodeStart(request.position(), limits, response->mutable_notes()));
  options.position = decoded.position;
  std::vector<Resumption::Ply>& plies = options.resume.emplace().plies;
  ARBITER_RETURN_IF_ERROR(PlayMoves(request.position(), limits, decoded,
                                    [&plies](Move move) { plies.push_back({move}); }));
  const auto& times = request.resume().move_times();
  if (!times.empty() && times.size() != std::ssize(plies))
    return FieldError("resume.move_times", reasons::kInvalidValue,
                      absl::StrCat("there are ", times.size(), " for ", plies.size(), " moves"));
  for (int i = 0; i < times.size(); ++i) {
    ARBITER_ASSIGN_OR_RETURN(const absl::Duration time,
                             DecodeDuration(times[i], Indexed("resume.move_times", i)));
    plies[i].reading = std::min(time, Clock::kMostTime);
  }
  return absl::OkStatus();
}

// What a side has left, going by the clock time after its last move. Unset for its full time.
absl::StatusOr<std::optional<absl::Duration>> RecordedTime(const GameOptions& options,
                                                           const v1::Resume& message, Color color,
                                                           Notes* notes) {
  const std::vector<Resumption::Ply>& plies = options.resume->plies;
  const bool moved_last = (options.position.side_to_move() == color) == (plies.size() % 2 == 1);
  const auto last = std::ssize(plies) - (moved_last ? 1 : 2);
  const bool has_record = !message.pgn().empty() || !message.move_times().empty();
  if (last < 0 && has_record && options.position.fullmove_number() == 1 &&
      !options.resume->berserk[color])
    return std::nullopt;
  if (last < 0 || !plies[last].reading)
    return Missing(color == Color::kWhite ? "resume.white" : "resume.black",
                   "give the time left, as that side's last move has no clock time; for an opening "
                   "book set resume.book");
  if (*plies[last].reading > kNoTime) return plies[last].reading;
  notes->Add(absl::StrCat(
      Name(color),
      "'s last clock time is zero, which was taken as rounded down from half a second."));
  return absl::Milliseconds(500);
}

absl::Status DecodeResumedClocks(const v1::Resume& message, GameOptions& options, Notes* notes) {
  Resumption& game = *options.resume;
  if (options.position.fullmove_number() > Resumption::kLatestMove)
    return FieldError(message.pgn().empty() ? "position.fen" : "resume.pgn",
                      reasons::kLimitExceeded,
                      absl::StrCat("the move number exceeds the limit of ", Resumption::kLatestMove,
                                   " for a resumed game"));
  if (message.book()) {
    for (Resumption::Ply& ply : game.plies) {
      ply.reading.reset();
      if (ply.comment.empty()) ply.comment = "book";
    }
    size_t bytes = 0;
    for (const Resumption::Ply& ply : game.plies) bytes += ply.comment.size();
    ARBITER_RETURN_IF_ERROR(
        CheckSize("resume.book", bytes, "bytes of comments", History::kMostCommentBytes));
  }
  if (!options.time_control.timed()) {
    const bool has_times =
        message.has_white() || message.has_black() || !message.move_times().empty();
    return has_times ? Missing("time_control", "resume gives times, so the game needs one")
                     : absl::OkStatus();
  }
  ARBITER_ASSIGN_OR_RETURN(const ByColor<bool> berserk,
                           DecodeColors(message.berserk(), "resume.berserk"));
  for (const Color color : kColors) {
    const bool white = color == Color::kWhite;
    game.berserk[color] |= berserk[color];
    if (white ? message.has_white() : message.has_black()) {
      ARBITER_ASSIGN_OR_RETURN(game.remaining[color],
                               DecodeDuration(white ? message.white() : message.black(),
                                              white ? "resume.white" : "resume.black"));
    } else if (message.book()) {
      game.remaining[color].reset();
    } else if (!game.remaining[color]) {
      ARBITER_ASSIGN_OR_RETURN(game.remaining[color], RecordedTime(options, message, color, notes));
    }
  }
  return absl::OkStatus();
}

absl::Status DecodeFirstMoveTime(const v1::StartGameRequest& request, const Limits& limits,
                                 GameOptions& options) {
  ARBITER_ASSIGN_OR_RETURN(options.first_move_time,
                           DecodeDuration(request.first_move_time(), "first_move_time"));
  if (options.first_move_time == kNoTime) return absl::OkStatus();
  if (!request.start_clocks_after_first_moves())
    return FieldError("first_move_time", reasons::kInvalidValue,
                      "it goes only with start_clocks_after_first_moves");
  if (options.first_move_time > limits.time_control.max_total)
    return FieldError("first_move_time", reasons::kLimitExceeded,
                      "it is longer than the limit on total time");
  return absl::OkStatus();
}

}  // namespace

absl::StatusOr<GameOptions> DecodeGameOptions(const v1::StartGameRequest& request,
                                              const Limits& limits,
                                              v1::StartGameResponse* response) {
  GameOptions options{.start_clocks_after_first_moves = request.start_clocks_after_first_moves()};
  ARBITER_ASSIGN_OR_RETURN(options.rules, DecodeRuleset(request.ruleset()));
  if (!request.resume().pgn().empty())
    ARBITER_RETURN_IF_ERROR(DecodeResumedPgn(request, limits, options, response));
  ARBITER_ASSIGN_OR_RETURN(options.time_control,
                           DecodeTimeControl(request.time_control(), limits,
                                             response->mutable_notes(), options.time_control));
  ReadPgnFormsBy(options.rules, request.time_control(), options.time_control);
  if (!request.has_resume()) {
    ARBITER_ASSIGN_OR_RETURN(const DecodedPosition decoded,
                             DecodePosition(request.position(), limits, response->mutable_notes()));
    options.position = decoded.position;
  } else {
    if (!options.resume)
      ARBITER_RETURN_IF_ERROR(DecodeResumedMoves(request, limits, options, response));
    ARBITER_RETURN_IF_ERROR(
        DecodeResumedClocks(request.resume(), options, response->mutable_notes()));
  }
  ARBITER_RETURN_IF_ERROR(In(request.resume().pgn().empty() ? "position.variant" : "resume.pgn",
                             CheckPlayable(options.rules, options.position)));
  ARBITER_RETURN_IF_ERROR(DecodeFirstMoveTime(request, limits, options));
  ARBITER_ASSIGN_OR_RETURN(options.terms, DecodeTerms(request, options.rules));
  if (options.terms.adjudication && request.resume().book())
    options.terms.adjudication->book_plies = static_cast<int32_t>(options.resume->plies.size());
  if ((options.time_control.timed() || options.first_move_time > kNoTime) && !request.has_time())
    return Missing("time", "it is required in a timed game");
  ARBITER_ASSIGN_OR_RETURN(options.time, DecodeTime(request.time(), "time"));
  return options;
}

}  // namespace arbiter
