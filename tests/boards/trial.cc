#include "tests/boards/trial.h"

#include <algorithm>

#include "absl/strings/str_join.h"
#include "core/notation/pgn_splitter.h"
#include "core/review/review.h"
#include "tests/support/support.h"

namespace arbiter {

std::vector<PlayedGame> GamesIn(std::string_view pgn) {
  PgnSplitter splitter;
  splitter.Feed(pgn);
  splitter.Finish();
  Reviewer reviewer({.keep_moves = true});
  std::vector<PlayedGame> games;
  while (const std::optional<PgnSection> section = splitter.Next()) {
    reviewer.Open(*section);
    while (const std::optional<Review> review = reviewer.Next()) {
      if (review->moves.empty()) continue;
      PlayedGame& game = games.emplace_back(*review->moves[0].before.chess());
      for (const Review::Ply& ply : review->moves) game.moves.push_back(ply.move);
      game.result = review->game->ending.value_or(PgnResult::kUnknown);
    }
  }
  return games;
}

std::vector<PlayedGame> PublicGames(std::string_view path) {
  return GamesIn(absl::StrJoin(DataLines(path), "\n"));
}

Game StartAtBoard(const Position& start) {
  Ruleset rules = FindRuleset("fide").value();
  rules.fivefold = rules.seventy_five_moves = false;
  rules.dead_position = MateTest::kMaterial;
  MateOracle oracle;
  return Game::Start({.rules = rules, .position = start}, oracle);
}

Trial Follow(const PlayedGame& game, const std::vector<Frame>& frames, bool assume) {
  Game referee = StartAtBoard(game.start);
  Trial trial;
  Ruling last;
  for (const Frame& frame : frames) {
    MateOracle oracle;
    last = referee.ApplyUnchecked(EventOf(frame, assume), oracle);
    if (last.code == RulingCode::kResultSignalled)
      trial.says_so |= last.facts.count || last.facts.squares;
  }
  const History& history = referee.state().history;
  std::vector<Move> played = game.moves;
  // Some players go on after the material has gone.
  if (referee.state().outcome.termination == Termination::kInsufficientMaterial)
    played.resize(std::min<size_t>(played.size(), history.plies()));
  const std::vector<Move>& recorded = history.line.moves();
  for (size_t i = 0; i < recorded.size(); ++i) {
    trial.has_wrong_ply |= (i >= played.size() || recorded[i] != played[i]) &&
                           !history.assumed.Has(static_cast<int>(i) + 1);
  }
  Position end = game.start;
  for (const Move move : played) end.Play(move);
  trial.exact = recorded == played;
  trial.marked = !trial.has_wrong_ply && recorded.size() == played.size() &&
                 history.position().board() == end.board();
  trial.says_so |= last.decision == Decision::kRefused;
  return trial;
}

Rates FollowAll(const std::vector<PlayedGame>& games, const Habits& habits, bool assume,
                uint32_t seed) {
  Rates rates;
  for (const PlayedGame& game : games) {
    const uint32_t own_seed = seed * 1'000'003 + rates.games++;
    const Trial trial = Follow(game, PlayOnBoard(game, habits, own_seed), assume);
    rates.exact += trial.exact ? 1 : 0;
    ++(trial.marked          ? rates.marked
       : trial.says_so       ? rates.says_so
       : trial.has_wrong_ply ? rates.wrong_in_silence
                             : rates.short_in_silence);
  }
  return rates;
}

}  // namespace arbiter
