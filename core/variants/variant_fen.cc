// A `Situation` as FEN: pockets, promoted pieces and counts of checks, in each usual form.

#include <algorithm>

#include "absl/strings/ascii.h"
#include "absl/strings/match.h"
#include "absl/strings/str_cat.h"
#include "absl/strings/str_join.h"
#include "absl/strings/str_replace.h"
#include "absl/strings/str_split.h"
#include "core/base/status_macros.h"
#include "core/base/text.h"
#include "core/variants/variant_rules.h"

namespace arbiter {
namespace {

// Takes "[Qn]", or a ninth rank, off the placement.
absl::Status TakePockets(std::string& placement, Extras& extras) {
  size_t start = placement.find('[');
  if (start != kNotFound && !placement.ends_with(']'))
    return absl::InvalidArgumentError("the pockets' \"[\" is not closed");
  if (start != kNotFound) placement.pop_back();
  if (start == kNotFound && std::ranges::count(placement, '/') == 8) start = placement.rfind('/');
  if (start == kNotFound) return absl::OkStatus();
  for (const char letter : placement.substr(start + 1)) {
    if (letter == '-') continue;
    const std::optional<Role> role = RoleOfLetter(letter);
    if (!role || role == Role::kKing)
      return absl::InvalidArgumentError(
          absl::StrCat("a pocket cannot hold ", Quoted({&letter, 1})));
    uint8_t& count = extras.pockets[absl::ascii_isupper(letter) ? Color::kWhite : Color::kBlack]
                                   [static_cast<int>(*role)];
    count = std::min(count + 1, 99);
  }
  placement.resize(start);
  return absl::OkStatus();
}

// Takes each "~" off the placement. One that follows no piece stays, to be reported.
void TakePromotions(std::string& placement, Extras& extras) {
  std::string plain;
  int squares = 0;
  for (const char c : placement) {
    if (c == '~' && !plain.empty() && absl::ascii_isalpha(plain.back()) && squares <= 64) {
      extras.promoted |= Square((squares - 1) ^ 56);
      continue;
    }
    plain += c;
    squares += absl::ascii_isdigit(c) ? c - '0' : (absl::ascii_isalpha(c) ? 1 : 0);
  }
  placement = plain;
}

// Takes the checks left, "3+3", or those given, "+0+0", from wherever they stand.
absl::Status TakeChecks(std::vector<std::string>& fields, Extras& extras) {
  const auto field = std::find_if(fields.begin() + 1, fields.end(), [](std::string_view text) {
    return absl::StrContains(text, '+');
  });
  if (field == fields.end()) return absl::OkStatus();
  std::string_view counts = *field;
  const bool given = absl::ConsumePrefix(&counts, "+");
  const auto is_count = [](char c) { return c >= '0' && c <= '0' + kChecksToWin; };
  if (counts.size() != 3 || counts[1] != '+' || !is_count(counts[0]) || !is_count(counts[2])) {
    return absl::InvalidArgumentError(
        absl::StrCat("the checks ", Quoted(*field),
                     " must be those left, as in \"3+3\", or those given, as in \"+0+0\""));
  }
  for (const Color color : kColors) {
    const int count = counts[color == Color::kWhite ? 0 : 2] - '0';
    extras.checks_given[color] = given ? count : kChecksToWin - count;
  }
  fields.erase(field);
  return absl::OkStatus();
}

std::string WithPockets(std::string_view placement, const Extras& extras) {
  std::string text;
  int squares = 0;
  for (const char c : placement) {
    text += c;
    if (absl::ascii_isalpha(c) && extras.promoted.contains(Square(squares ^ 56))) text += '~';
    squares += absl::ascii_isdigit(c) ? c - '0' : (absl::ascii_isalpha(c) ? 1 : 0);
  }
  text += '[';
  for (const Color color : kColors) {
    for (int role = 4; role >= 0; --role)
      text.append(extras.pockets[color][role], Letter({color, kRoles[role]}));
  }
  return text + ']';
}

}  // namespace

absl::StatusOr<Situation> Situation::Parse(std::string_view fen, Variant variant,
                                           std::vector<std::string>* notes) {
  if (variant == Variant::kStandard || variant == Variant::kChess960)
    return ParseFen(fen, variant, notes);
  const VariantRules::Facts& facts = RulesOf(variant).facts();
  const std::string spaced =
      absl::StrReplaceAll(FoldTypography(fen), {{"_", " "}, {"%20", " "}, {" [", "["}});
  std::vector<std::string> fields =
      absl::StrSplit(spaced, absl::ByAnyChar(" \t\r\n"), absl::SkipEmpty());
  if (fields.size() == 1 && absl::EqualsIgnoreCase(fields[0], "startpos")) return Start(variant);
  if (fields.empty()) fields.emplace_back();
  Extras extras;
  if (facts.has_pockets) {
    ARBITER_RETURN_IF_ERROR(TakePockets(fields[0], extras));
    TakePromotions(fields[0], extras);
  }
  if (facts.counts_checks) ARBITER_RETURN_IF_ERROR(TakeChecks(fields, extras));
  ARBITER_ASSIGN_OR_RETURN(const Setup setup, ParseSetup(absl::StrJoin(fields, " "), variant));
  ARBITER_ASSIGN_OR_RETURN(const Situation situation, Create(setup, extras));
  if (notes != nullptr && situation.castling_rooks() != setup.castling_rooks)
    notes->emplace_back("Dropped castling rights that the board, or the variant, does not allow.");
  if (notes != nullptr && setup.en_passant && !situation.en_passant())
    notes->push_back(absl::StrCat("Dropped the en passant square ", setup.en_passant->name(),
                                  ": no pawn can legally capture there."));
  return situation;
}

std::string Situation::VariantFen() const {
  std::vector<std::string> fields = absl::StrSplit(ToFen(setup()), ' ');
  if (rules().facts().has_pockets) fields[0] = WithPockets(fields[0], extras_);
  if (rules().facts().counts_checks) {
    const auto [white, black] = extras_.checks_given.values;
    absl::StrAppend(&fields[3], " ", kChecksToWin - white, "+", kChecksToWin - black);
  }
  return absl::StrJoin(fields, " ");
}

}  // namespace arbiter
