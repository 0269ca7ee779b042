#include "core/rules/outcome.h"

#include <tuple>
#include <utility>

#include "core/wording/catalogue.h"
#include "core/wording/stored_words.h"

namespace arbiter {

Wording Outcome::words() const {
  return wording.empty() && !message.empty() ? WordsStoredAs(message) : wording;
}

bool operator==(const Outcome& a, const Outcome& b) {
  return std::tie(a.result, a.termination, a.article, a.message, a.ply, a.provisional,
                  a.mate_line) ==
         std::tie(b.result, b.termination, b.article, b.message, b.ply, b.provisional, b.mate_line);
}

Outcome MakeOutcome(Result result, Termination termination, std::string_view article,
                    Wording wording, int ply) {
  return {result, termination, std::string(article), wording.English(), ply,
          false,  {},          std::move(wording)};
}

Wording ApplyDrawOdds(std::optional<Color> odds, Outcome& outcome) {
  if (!odds || outcome.result != Result::kDraw) return {};
  Wording sentence = words::kDrawOdds(Name(*odds));
  outcome.result = WinFor(*odds);
  outcome.wording = outcome.words() + sentence;
  outcome.message = outcome.wording.English();
  return sentence;
}

}  // namespace arbiter
