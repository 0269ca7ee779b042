// Timings taken inside one process, printed as JSON for the benchmark's driver.
//   measure perft|list FEN DEPTH      the last ply counted, or listed
//   measure quick|full FILE BUDGET
//   measure METHOD REQUEST_FILE...    the handler alone: parse, answer, serialise

#include <algorithm>
#include <chrono>
#include <fstream>
#include <numeric>
#include <sstream>

#include "absl/strings/str_format.h"
#include "absl/strings/str_join.h"
#include "core/board/legal_moves.h"
#include "core/notation/fen.h"
#include "service/api/methods.h"
#include "service/server/process_metrics.h"
#include "tests/support/support.h"

namespace arbiter {
namespace {

template <typename Work>
double Seconds(Work work) {
  const auto start = std::chrono::steady_clock::now();
  work();
  return std::chrono::duration<double>(std::chrono::steady_clock::now() - start).count();
}

uint64_t PerftByListing(const Position& position, int depth) {
  const MoveList moves = LegalMoves(position);
  if (depth == 1) return moves.size();
  uint64_t leaves = 0;
  for (const Move move : moves) leaves += PerftByListing(position.After(move), depth - 1);
  return leaves;
}

void MeasurePerft(bool lists, const Position& position, int depth) {
  uint64_t leaves = 0;
  const double seconds =
      Seconds([&] { leaves = (lists ? PerftByListing : Perft)(position, depth); });
  absl::PrintF(R"({"leaves": %d, "seconds": %g})", leaves, seconds);
}

void MeasureWinnability(bool quick, const std::string& file, int64_t budget) {
  const std::vector<LabelledQuestion> questions = WinnabilityQuestions(file);
  std::vector<double> costs;
  std::vector<std::string> open;
  int wrong = 0;
  int unwinnable = 0;
  for (const LabelledQuestion& question : questions) {
    Winnability analysis;
    costs.push_back(Seconds([&] {
      analysis = (quick ? QuickWinnability(question.position, question.winner)
                        : AnalyzeWinnability(question.position, question.winner, budget));
    }));
    const bool winnable = analysis.verdict == Verdict::kWinnable;
    if (analysis.verdict == Verdict::kUndetermined) {
      if (!quick)
        open.push_back(
            absl::StrFormat("\"%s in %s\"", Name(question.winner), ToFen(question.position)));
      continue;
    }
    unwinnable += winnable ? 0 : 1;
    const bool proved =
        !winnable || EndsInMateBy(question.position, analysis.mate_line, question.winner);
    wrong += proved && question.winnable.value_or(winnable) == winnable ? 0 : 1;
  }
  double total = std::accumulate(costs.begin(), costs.end(), 0.0);
  if (quick) {  // Reading the clock around each question would be a good part of the mean.
    total = Seconds([&] {
      unwinnable = static_cast<int>(std::ranges::count_if(questions, [](const LabelledQuestion& q) {
        return QuickUnwinnable(q.position, q.winner).has_value();
      }));
    });
  }
  std::ranges::sort(costs);
  absl::PrintF(
      R"({"questions": %d, "wrong": %d, "unwinnable": %d, "mean": %g, "p99": %g, "worst": %g, "open": [%s]})",
      costs.size(), wrong, unwinnable, total / static_cast<double>(costs.size()),
      costs[costs.size() * 99 / 100], costs.back(), absl::StrJoin(open, ","));
}

void MeasureHandler(const Method& method, std::span<const std::string> paths) {
  TuneAllocator();
  const Limits limits;
  const Keyring keys;
  std::vector<double> costs;
  for (const std::string& path : paths) {
    const std::string bytes = (std::ostringstream() << std::ifstream(path).rdbuf()).str();
    const auto once = [&] {
      Call call(limits, keys);
      std::string answer;
      if (!AnswerCall(method, bytes, call, answer).ok() || answer.empty()) std::abort();
    };
    double total = 0;
    int runs = 0;
    for (; total < 0.2; ++runs) total += Seconds(once);
    costs.push_back(total / runs);
  }
  absl::PrintF("[%s]", absl::StrJoin(costs, ","));
}

}  // namespace
}  // namespace arbiter

int main(int argc, char** argv) {
  const std::vector<std::string> words(argv + 1, argv + argc);
  if (words.size() < 3) return 2;
  const auto files = std::span(words).subspan(1);
  if (words[0] == "perft" || words[0] == "list")
    arbiter::MeasurePerft(words[0] == "list", arbiter::Fen(words[1]), std::stoi(words[2]));
  if (words[0] == "quick" || words[0] == "full")
    arbiter::MeasureWinnability(words[0] == "quick", words[1], std::stoll(words[2]));
  if (const arbiter::Method* method = arbiter::FindMethod(words[0]))
    arbiter::MeasureHandler(*method, files);
}
