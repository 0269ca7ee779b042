// What `arbiter review` has to say about a run of games.

#ifndef CLIENTS_CLI_REVIEW_REPORT_H_
#define CLIENTS_CLI_REVIEW_REPORT_H_

#include <cstdint>
#include <map>
#include <string>
#include <utility>

#include "arbiter/v1/review.pb.h"

namespace arbiter::cli {

struct Totals {
  void Count(const v1::ReviewGamesResponse& review);
  void Add(const Totals& more);
  int64_t Findings(v1::Severity severity) const;
  // The games, the findings by kind, and what was skipped or assumed.
  std::string Summary() const;

  int64_t games = 0;
  int64_t plies = 0;
  int64_t games_with_findings = 0;
  int64_t games_mended = 0;
  int64_t skipped_lines = 0;
  std::map<std::pair<v1::Severity, v1::Finding::Kind>, int64_t> findings;
  // With the games that each was said of. Only the first few in order are kept.
  std::map<std::string, int64_t> notes;
};

struct Report {
  std::string text;
  std::string pgn;
  int64_t games_left_out = 0;  // Of `pgn`, as too large to read.
  Totals totals;
};

}  // namespace arbiter::cli

#endif  // CLIENTS_CLI_REVIEW_REPORT_H_
