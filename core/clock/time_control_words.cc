#include "core/clock/time_control_words.h"

#include <algorithm>
#include <utility>
#include <vector>

#include "core/clock/time_scanner.h"

namespace arbiter {
namespace {

// One thing that the text says, or the mark between two.
struct Term {
  enum class Kind : uint8_t {
    kTime,
    kMoves,
    kFromMove,
    kPerMove,
    kIncrement,
    kDelay,
    kBronstein,
    kRest,
    kPlus,
    kSlash,
    kBreak
  };

  Kind kind;
  Decimal number;
  std::optional<absl::Duration> unit;
};
using Terms = std::vector<Term>;
using TermKind = Term::Kind;

// Bronstein is first, as "Bronstein delay" has two of these words.
constexpr TermKind kBonusKinds[] = {TermKind::kBronstein, TermKind::kDelay, TermKind::kIncrement};

std::optional<Decimal> TakeAmount(TimeScanner& scanner) {
  static constexpr std::pair<std::string_view, int> kWords[] = {
      {"one", 1},     {"two", 2},     {"three", 3},       {"four", 4},     {"five", 5},
      {"six", 6},     {"seven", 7},   {"ten", 10},        {"fifteen", 15}, {"twenty-five", 25},
      {"twenty", 20}, {"thirty", 30}, {"forty-five", 45}, {"forty", 40},   {"fifty", 50},
      {"sixty", 60},  {"ninety", 90}};
  for (const auto& [word, value] : kWords) {
    if (scanner.Take({word})) return Decimal{value};
  }
  return scanner.TakeNumber(/*comma_is_decimal=*/false);
}

// Takes a number with what it counts, if one comes next.
std::optional<Term> TakeQuantity(TimeScanner& scanner) {
  TimeScanner ahead = scanner;
  const bool after = ahead.Take({"after"});
  ahead.Take({"the"});
  const bool names_move = ahead.Take({"move"});
  ahead.Take({"number", "no.", "#"});
  std::optional<Decimal> number =
      ahead.Take({"first move"}) ? Decimal{1} : std::optional<Decimal>();
  const bool first = number.has_value();
  if (!first) number = TakeAmount(ahead);
  if (!number) return std::nullopt;
  scanner = ahead;
  if (names_move || first || scanner.Take({"st move", "nd move", "rd move", "th move"}))
    return Term{TermKind::kFromMove, {number->whole + (after ? 1 : 0)}};
  scanner.Take({"-"});
  if (scanner.Take({"moves", "move", "züge", "zuege", "coups", "jugadas"}))
    return after ? Term{TermKind::kFromMove, {number->whole + 1}} : Term{TermKind::kMoves, *number};
  return Term{TermKind::kTime, *number, scanner.TakeUnit()};
}

std::optional<TermKind> TakeMark(TimeScanner& scanner) {
  if (scanner.Take({"/move", "/ move", "per move", "a move", "each move", "every move", "/zug",
                    "pro zug", "/coup", "par coup", "spm"}))
    return TermKind::kPerMove;
  if (scanner.Take({"increments", "increment", "incr", "inc", "bonus", "fischer"}))
    return TermKind::kIncrement;
  if (scanner.Take({"delay", "d"})) return TermKind::kDelay;
  if (scanner.Take({"bronstein"})) return TermKind::kBronstein;
  if (scanner.Take({"end", "rest", "remainder", "remaining moves", "all moves", "game", "finish",
                    "sudden death", "sd", "g", "all", "ko"}))
    return TermKind::kRest;
  if (scanner.Take({"+", "plus"})) return TermKind::kPlus;
  if (scanner.Take({"/"})) return TermKind::kSlash;
  if (scanner.Take({",", ";", ":", "then", "followed by", "and", "&", "with"}))
    return TermKind::kBreak;
  return std::nullopt;
}

bool TakeFiller(TimeScanner& scanner) {
  return scanner.Take(
      {"for",     "the",    "first",     "next",     "following",  "of",         "in",      "to",
       "an",      "a",      "from",      "starting", "starts",     "beginning",  "start",   "at",
       "on",      "each",   "per",       "player",   "players",    "side",       "has",     "have",
       "gets",    "is",     "will",      "be",       "additional", "addition",   "added",   "extra",
       "another", "whole",  "entire",    "complete", "until",      "throughout", "onwards", "time",
       "control", "simple", "classical", "standard", "rapid",      "blitz",      "fide",    "für",
       "ab",      ".",      "(",         ")",        "-"});
}

std::optional<Terms> ReadTerms(std::string_view text) {
  // A dash is mostly punctuation, but in "-5+3" and "5+-3" it is a minus sign.
  if (text.starts_with('-')) return std::nullopt;
  Terms terms;
  for (TimeScanner scanner(text); !scanner.AtEnd();) {
    if (const std::optional<Term> quantity = TakeQuantity(scanner)) {
      terms.push_back(*quantity);
    } else if (const std::optional<TermKind> mark = TakeMark(scanner)) {
      if (mark == TermKind::kPlus && scanner.Take({"-"})) return std::nullopt;
      terms.push_back({*mark});
    } else if (!TakeFiller(scanner) && !scanner.Take({"after"})) {
      return std::nullopt;
    }
  }
  return terms;
}

// Reads the terms from left to right, into periods and what is added to each move.
class Sentence {
 public:
  explicit Sentence(Terms terms) : terms_(std::move(terms)) {}

  std::optional<TimeControlReading> Read() && {
    for (; at_ < std::ssize(terms_); ++at_) {
      const Term& term = terms_[at_];
      if ((term.kind == TermKind::kTime && !ReadTime(term)) ||
          (term.kind == TermKind::kMoves && !CountMoves(term.number)) ||
          (term.kind == TermKind::kFromMove && !ReadStart(term.number.whole)))
        return std::nullopt;
    }
    if (periods_.empty() || waiting_moves_ != 0 || LacksAnAmount() || !AddBonuses())
      return std::nullopt;
    std::string assumed;
    if (periods_.size() == 2 && periods_[0].moves == 0 && periods_[1].moves == 0 &&
        periods_[0].time >= absl::Hours(1)) {
      periods_[0].moves = 40;
      assumed =
          "The time control does not say how long its first period is; 40 moves were assumed.";
    }
    if (std::any_of(periods_.begin(), periods_.end() - 1,
                    [](const Period& period) { return period.moves == 0; }))
      return std::nullopt;
    return TimeControlReading{{{periods_, periods_}}, assumed};
  }

 private:
  struct Bonus {
    size_t period = 0;
    absl::Duration amount;
    TermKind kind = TermKind::kIncrement;
    int64_t from_move = 1;
  };

  bool Is(int offset, TermKind kind) const {
    return at_ + offset >= 0 && at_ + offset < std::ssize(terms_) &&
           terms_[at_ + offset].kind == kind;
  }
  bool IsBare(int offset) const {
    return Is(offset, TermKind::kTime) && !terms_[at_ + offset].unit;
  }

  // "3d" and "5 min with increment" speak of a bonus, and do not say how much.
  bool LacksAnAmount() const {
    return bonuses_.empty() && std::ranges::any_of(terms_, [](const Term& term) {
             return std::ranges::count(kBonusKinds, term.kind) > 0;
           });
  }

  // "Increment" or "delay", if such a word stands beside this time and no nearer to another.
  std::optional<TermKind> NamedKind(bool short_enough) const {
    for (const TermKind kind : kBonusKinds) {
      const bool before =
          Is(-1, kind) || (Is(-2, kind) && (Is(-1, TermKind::kDelay) || Is(-1, TermKind::kSlash) ||
                                            Is(-1, TermKind::kBreak)));
      const bool behind = Is(1, kind) || (Is(1, TermKind::kPerMove) && Is(2, kind));
      if (short_enough && (before || behind) && !periods_.empty()) return kind;
    }
    return std::nullopt;
  }

  bool ReadTime(const Term& term) {
    const bool in_minutes = term.unit > absl::Seconds(1);
    const bool per_move =
        Is(1, TermKind::kPerMove) || (Is(1, TermKind::kIncrement) && Is(2, TermKind::kPerMove));
    if (!IsInSeconds(term) && Is(-1, TermKind::kTime) && terms_[at_ - 1].unit == absl::Hours(1) &&
        !periods_.empty()) {  // "1 hour 30 minutes"
      periods_.back().time += term.number.Times(absl::Minutes(1));
      return true;
    }
    if (!term.unit && Is(-1, TermKind::kSlash) && Is(-2, TermKind::kTime) && !periods_.empty() &&
        waiting_moves_ == 0) {
      // "100'/40" counts moves, but "90+30/30" ends in the increment.
      if (periods_.size() == 2 && periods_[0].moves == 0 && IsBare(-2) &&
          at_ + 1 == std::ssize(terms_)) {
        bonuses_.push_back({1, term.number.Times(absl::Seconds(1))});
        return true;
      }
      return CountMoves(term.number);
    }
    // "40/90'" counts moves too.
    if (!term.unit && Is(1, TermKind::kSlash) && Is(2, TermKind::kTime) &&
        (periods_.empty() ? !IsBare(2) || term.number.whole < kFewestMinutesBeforeMoves
                          : moves_come_first_))
      return CountMoves(term.number);
    const bool has_span = Is(1, TermKind::kRest) || Is(1, TermKind::kMoves) ||
                          (Is(1, TermKind::kSlash) && !IsInSeconds(term)) || waiting_moves_ != 0;
    const bool is_last_time =
        std::none_of(terms_.begin() + at_ + 1, terms_.end(),
                     [](const Term& later) { return later.kind == TermKind::kTime; });
    const std::optional<TermKind> named = NamedKind(!in_minutes || per_move);
    const bool added =
        IsInSeconds(term) || (!term.unit && Is(-1, TermKind::kPlus) && !has_span && is_last_time);
    if (!periods_.empty() && (named || per_move || (added && waiting_moves_ == 0))) {
      bonuses_.push_back({periods_.size() - 1,
                          term.number.Times(term.unit.value_or(absl::Seconds(1))),
                          named.value_or(TermKind::kIncrement)});
      last_was_bonus_ = true;
      return true;
    }
    // With no unit it is minutes, unless it is large enough to be seconds.
    if (!term.unit && (per_move || term.number.whole >= 180)) return false;
    periods_.push_back({.moves = std::exchange(waiting_moves_, 0),
                        .time = term.number.Times(term.unit.value_or(absl::Minutes(1))),
                        .per_move = per_move});
    last_was_bonus_ = false;
    return true;
  }

  static bool IsInSeconds(const Term& term) { return term.unit == absl::Seconds(1); }

  bool CountMoves(const Decimal& number) {
    if (number.billionths != 0 || number.whole < 1 || number.whole > 100'000) return false;
    if (periods_.empty()) moves_come_first_ = true;
    int32_t& moves = moves_come_first_ ? waiting_moves_ : periods_.back().moves;
    return std::exchange(moves, static_cast<int32_t>(number.whole)) == 0;
  }

  // "From move 61" dates an increment, and "after move 40" a period.
  bool ReadStart(int64_t move) {
    if (last_was_bonus_) {
      bonuses_.back().from_move = move;
      return true;
    }
    if (periods_.size() < 2) return move == 1;
    for (size_t i = 0; i + 2 < periods_.size(); ++i) move -= periods_[i].moves;
    int32_t& moves = periods_[periods_.size() - 2].moves;
    // People say "at move 40" too.
    if (moves == 0 && move > 1 && move <= 100'000)
      moves = static_cast<int32_t>(move % 10 == 0 ? move : move - 1);
    return moves != 0 && (moves == move || moves == move - 1);
  }

  // One that is named once holds throughout, or from its move. Others go with their periods.
  bool AddBonuses() {
    for (const Bonus& bonus : bonuses_) {
      int64_t first_move = 1;
      bool begins = bonus.from_move <= 1;
      for (size_t i = 0; i < periods_.size(); first_move += periods_[i++].moves) {
        begins |= first_move == bonus.from_move || first_move == bonus.from_move + 1;
        if (!begins || (bonuses_.size() > 1 && i != bonus.period)) continue;
        absl::Duration& amount =
            bonus.kind == TermKind::kIncrement ? periods_[i].increment : periods_[i].delay;
        if (std::exchange(amount, bonus.amount) != kNoTime) return false;
        if (bonus.kind == TermKind::kBronstein) periods_[i].delay_kind = DelayKind::kBronstein;
      }
      if (!begins) return false;
    }
    return true;
  }

  Terms terms_;
  int at_ = 0;
  Periods periods_;
  std::vector<Bonus> bonuses_;
  int32_t waiting_moves_ = 0;  // For the time that comes next.
  bool moves_come_first_ = false;
  bool last_was_bonus_ = false;
};

}  // namespace

std::optional<TimeControlReading> ReadTimeControlInWords(std::string_view text) {
  std::optional<Terms> terms = ReadTerms(text);
  // Two bare numbers side by side, as in "5 3", could mean anything.
  const auto both_bare = [](const Term& a, const Term& b) {
    return a.kind == TermKind::kTime && b.kind == TermKind::kTime && !a.unit && !b.unit;
  };
  if (!terms || terms->empty() || terms->back().kind == TermKind::kPlus ||
      terms->back().kind == TermKind::kSlash ||
      std::ranges::adjacent_find(*terms, both_bare) != terms->end())
    return std::nullopt;
  return Sentence(*std::move(terms)).Read();
}

}  // namespace arbiter
