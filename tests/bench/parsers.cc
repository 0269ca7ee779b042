// Each parser on runs of everything that it treats specially, at two sizes. Prints, as JSON, the
// worst ratio of the times for each parser, and the input that gave it.

#include <algorithm>
#include <chrono>
#include <functional>

#include "absl/strings/escaping.h"
#include "absl/strings/str_cat.h"
#include "absl/strings/str_format.h"
#include "core/clock/time_control_text.h"
#include "core/notation/fen.h"
#include "core/notation/move_reader.h"
#include "core/review/review.h"
#include "service/api/methods.h"
#include "service/token/state_format.h"

namespace arbiter {
namespace {

constexpr size_t kSmall = 20'000;

struct Parser {
  const char* name;
  std::function<void(std::string_view)> parse;
  std::vector<std::string> openings;
  std::vector<std::string> tokens;  // Besides every single byte.
};

void ReviewAll(std::string_view pgn, size_t chunk) {
  PgnSplitter splitter;
  Reviewer reviewer({.check_clocks = true});
  for (size_t at = 0; at < pgn.size() + chunk; at += chunk) {
    at < pgn.size() ? splitter.Feed(pgn.substr(at, chunk)) : splitter.Finish();
    while (const std::optional<PgnSection> section = splitter.Next()) {
      reviewer.Open(*section);
      while (reviewer.Next()) {
      }
    }
  }
}

void Request(const char* method, std::string_view bytes) {
  const Limits limits;
  const Keyring keys;
  Call call(limits, keys);
  std::string answer;
  AnswerCall(*FindMethod(method), bytes, call, answer).IgnoreError();
}

std::vector<Parser> Parsers() {
  const std::vector<std::string> pgn_openings = {"",       "[Event \"a\"]\n", "[Event \"",
                                                 "1. e4 ", "1. e4 {",         "1. e4 {[%clk "};
  const std::vector<std::string> pgn_tokens = {"{}",          "()",
                                               "{ ",          "( ",
                                               "\n\n",        "\r\n",
                                               "[a \"b\"]",   "[Event \"b\"]",
                                               "[a \"b\"]\n", "[a \"",
                                               "[A ",         "\\\"",
                                               "\" ",         "{\n[a \"b\"]\n",
                                               "{e4 {",       "1. ",
                                               "1. e4 * ",    "1. e4\n\n",
                                               "e4 ",         "Nf3 Nf6 Ng1 Ng8 ",
                                               "N ",          "$1",
                                               "1-0 ",        "1 - ",
                                               "-- ",         "; \n",
                                               "%\n",         "0:",
                                               "[%clk ",      "…",
                                               "♘",           "\xEF\xBB\xBF"};
  return {
      {"PGN", [](std::string_view text) { ReviewAll(text, 1 << 20); }, pgn_openings, pgn_tokens},
      {"PGN in 16-byte chunks",
       [](std::string_view text) { ReviewAll(text, 16); },
       {"", "1. e4 {"},
       pgn_tokens},
      {"FEN",
       [](std::string_view text) { ParseFen(text).IgnoreError(); },
       {"", "4k3/8/8/8/8/8/8/4K3 w ", "4k3/8/8/8/8/8/8/4K3 w - - "},
       {"8/", "hmvc 1; ", "a ", "; "}},
      {"moves",
       [](std::string_view text) { ReadMove(Position(), text, *Language::Find("de")); },
       {"", "e4"},
       {"♘", "O-", "e.p."}},
      {"time controls",
       [](std::string_view text) {
         ParseShorthand(text).IgnoreError();
         ParsePgnTimeControl(text).IgnoreError();
       },
       {"", "5"},
       {"1/1,", "+1"}},
      {"tokens", [](std::string_view text) { ReadState(2, text).IgnoreError(); }, {""}, {}},
      {"requests",
       [](std::string_view text) {
         Request("ApplyEvents", text);
         Request("BatchValidateMove", text);
       },
       {""},
       {{"\x0A\0", 2}, {"\x12\0", 2}, {"\x7A\0", 2}, "\x7B\x7C"}},
  };
}

double BestSeconds(const Parser& parser, std::string text, std::string_view token, size_t size,
                   int tries) {
  while (text.size() < size) text += token;
  double best = 1e9;
  for (int i = 0; i < tries; ++i) {
    const auto start = std::chrono::steady_clock::now();
    parser.parse(text);
    best = std::min(
        best, std::chrono::duration<double>(std::chrono::steady_clock::now() - start).count());
  }
  return best;
}

void Measure(Parser parser) {
  for (int byte = 0; byte < 256; ++byte) parser.tokens.emplace_back(1, static_cast<char>(byte));
  double worst = 0;
  double slowest = 0;
  std::string culprit;
  for (const std::string& opening : parser.openings) {
    for (const std::string& token : parser.tokens) {
      // Times of a few microseconds are mostly the caches'.
      const auto ratio = [&](size_t size, int tries) {
        const double large = BestSeconds(parser, opening, token, 10 * size, tries);
        slowest = std::max(slowest, large / static_cast<double>(10 * size));
        return large / std::max(BestSeconds(parser, opening, token, size, tries), 50e-6);
      };
      if (ratio(kSmall, 1) <= worst) continue;
      // Again, without the noise, and with both sizes past the 64 KiB at which a line is cut up.
      if (const double checked = ratio(10 * kSmall, 5); checked > worst) {
        worst = checked;
        culprit = absl::StrCat(opening, "|", token);
      }
    }
  }
  absl::PrintF("{\"name\": \"%s\", \"ratio\": %g, \"input\": \"%s\", \"slowest\": %g}\n",
               parser.name, worst, absl::BytesToHexString(culprit), slowest);
}

}  // namespace
}  // namespace arbiter

int main() {
  for (const arbiter::Parser& parser : arbiter::Parsers()) arbiter::Measure(parser);
}
