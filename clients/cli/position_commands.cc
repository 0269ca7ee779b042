#include <iostream>
#include <iterator>

#include "absl/strings/ascii.h"
#include "absl/strings/numbers.h"
#include "absl/strings/str_cat.h"
#include "absl/strings/str_split.h"
#include "clients/cli/backend.h"
#include "clients/cli/commands.h"
#include "clients/cli/output.h"
#include "core/base/status_macros.h"
#include "core/base/text.h"
#include "core/notation/pgn_syntax.h"
#include "core/review/recorded_facts.h"
#include "core/variants/variant_rules.h"
#include "service/api/enums.h"

namespace arbiter::cli {
namespace {

std::string OrStandardInput(const std::string& text) {
  return text == "-" ? std::string(std::istreambuf_iterator<char>(std::cin), {}) : text;
}

// Adds the moves in `text`, which may have move numbers and end with a result.
void AddMoves(std::string_view text, v1::Position* position) {
  const std::string folded = FoldTypography(text);
  for (std::string_view word :
       absl::StrSplit(folded, absl::ByAnyChar(" \t\r\n,"), absl::SkipEmpty())) {
    const size_t digits = word.find_first_not_of("0123456789");
    if (digits == std::string_view::npos || word == "e.p." || MatchResult(word)) continue;
    if (word[digits] == '.')
      word.remove_prefix(std::min(word.find_first_not_of('.', digits), word.size()));
    if (!word.empty()) position->add_moves(word);
  }
}

// An operand is a FEN if it has the slashes of one, and otherwise moves.
absl::Status ReadPosition(const Arguments& arguments, std::span<const std::string> operands,
                          v1::Position* position) {
  position->set_fen(FoldTypography(OrStandardInput(arguments.Get("fen"))));
  position->set_language(Printable(arguments.Get("language")));
  if (arguments.Has("chess960")) position->set_variant(v1::VARIANT_CHESS960);
  if (arguments.Has("variant")) {
    const std::optional<Variant> variant = FindVariant(Keyword(arguments.Get("variant")));
    if (!variant) {
      std::string names = "standard, chess960";
      for (const VariantRules* rules : AllVariants())
        absl::StrAppend(&names, ", ", Keyword(rules->facts().name));
      return absl::InvalidArgumentError(absl::StrCat("--variant takes one of ", names, ", not ",
                                                     Quoted(arguments.Get("variant"))));
    }
    position->set_variant(Encode(*variant));
  }
  if (arguments.Has("chess960-number")) {
    int number = 0;
    if (!absl::SimpleAtoi(arguments.Get("chess960-number"), &number))
      return absl::InvalidArgumentError("--chess960-number takes a number from 0 to 959");
    position->set_chess960_number(number);
  }
  AddMoves(OrStandardInput(arguments.Get("moves")), position);
  for (const std::string& operand : operands) {
    const std::string text = OrStandardInput(operand);
    if (std::ranges::count(text, '/') < 5 && text != "startpos") {
      AddMoves(text, position);
    } else if (position->fen().empty()) {
      position->set_fen(FoldTypography(text));
    } else {
      return absl::InvalidArgumentError("two FENs were given");
    }
  }
  return absl::OkStatus();
}

absl::StatusOr<std::vector<v1::Color>> ReadColors(const Arguments& arguments,
                                                  const std::string& name,
                                                  std::string_view fallback = "") {
  const std::string side =
      arguments.Has(name) ? absl::AsciiStrToLower(arguments.Get(name)) : std::string(fallback);
  if (side.empty()) return std::vector<v1::Color>();
  if (side == "white" || side == "w") return std::vector{v1::COLOR_WHITE};
  if (side == "black" || side == "b") return std::vector{v1::COLOR_BLACK};
  if (side == "both" && name != "resigned") return std::vector{v1::COLOR_WHITE, v1::COLOR_BLACK};
  return absl::InvalidArgumentError(
      absl::StrCat("--", name, " takes a side such as white, not ", Quoted(side)));
}

// Prints the response as JSON if that was asked for, and otherwise its notes. True for JSON.
template <typename Response>
bool PrintedAsJson(const Arguments& arguments, const Response& response) {
  if (arguments.Has("json")) {
    std::cout << ToJson(response);
    return true;
  }
  for (const std::string& note : response.notes()) std::cout << "Note: " << note << '\n';
  return false;
}

absl::StatusOr<ExitCode> Validate(const Arguments& arguments) {
  const std::span<const std::string> operands = arguments.operands();
  if (operands.empty()) return absl::InvalidArgumentError("name the move to validate");
  v1::ValidateMoveRequest request;
  ARBITER_RETURN_IF_ERROR(
      ReadPosition(arguments, operands.first(operands.size() - 1), request.mutable_position()));
  request.set_move(Printable(OrStandardInput(operands.back())));
  ARBITER_ASSIGN_OR_RETURN(const auto response, Ask<v1::ValidateMoveResponse>(arguments, request));
  if (PrintedAsJson(arguments, response)) return response.legal() ? 0 : 1;
  if (response.legal()) {
    std::cout << DrawBoard(response.fen()) << "Legal: " << response.move().san() << " ("
              << response.move().uci() << ")\n"
              << response.fen() << '\n';
    return 0;
  }
  v1::ListLegalMovesRequest before;
  *before.mutable_position() = request.position();
  ARBITER_ASSIGN_OR_RETURN(const auto board, Ask<v1::ListLegalMovesResponse>(arguments, before));
  const v1::Violation& violation = response.violation();
  std::cout << DrawBoard(board.fen(), violation.squares()) << "Illegal: " << violation.message()
            << " (" << violation.article() << ")\n";
  return 1;
}

absl::StatusOr<ExitCode> Moves(const Arguments& arguments) {
  v1::ListLegalMovesRequest request;
  ARBITER_RETURN_IF_ERROR(
      ReadPosition(arguments, arguments.operands(), request.mutable_position()));
  ARBITER_ASSIGN_OR_RETURN(const auto response,
                           Ask<v1::ListLegalMovesResponse>(arguments, request));
  if (!PrintedAsJson(arguments, response)) {
    std::cout << DrawBoard(response.fen()) << response.moves_size()
              << (response.moves_size() == 1 ? " legal move" : " legal moves")
              << (response.moves().empty() ? "" : ": ") << JoinSan(response.moves()) << '\n';
  }
  return 0;
}

absl::StatusOr<ExitCode> Adjudicate(const Arguments& arguments) {
  v1::AdjudicateGameRequest request;
  ARBITER_RETURN_IF_ERROR(
      ReadPosition(arguments, arguments.operands(), request.mutable_position()));
  request.mutable_ruleset()->set_name(Printable(arguments.Get("ruleset")));
  request.set_full_search(arguments.Has("full-search"));
  ARBITER_ASSIGN_OR_RETURN(const std::vector<v1::Color> flagged, ReadColors(arguments, "flagged"));
  ARBITER_ASSIGN_OR_RETURN(const std::vector<v1::Color> resigned,
                           ReadColors(arguments, "resigned"));
  for (const v1::Color color : flagged) request.add_flagged(color);
  for (const v1::Color color : resigned) request.set_resigned(color);
  ARBITER_ASSIGN_OR_RETURN(const auto response,
                           Ask<v1::AdjudicateGameResponse>(arguments, request));
  if (PrintedAsJson(arguments, response)) return 0;
  const v1::Outcome& outcome = response.outcome();
  std::cout << DrawBoard(response.fen());
  std::cout << DescribeOutcome(outcome);
  for (const v1::DrawClaim& claim : response.claimable_draws()) {
    std::cout << "A draw can be claimed: " << InWords(v1::Termination_Name(claim.termination()))
              << (claim.has_move() ? ", by declaring " : "") << claim.move().san() << ".\n";
  }
  return 0;
}

absl::StatusOr<ExitCode> Winnable(const Arguments& arguments) {
  v1::AnalyzeWinnabilityRequest request;
  ARBITER_RETURN_IF_ERROR(
      ReadPosition(arguments, arguments.operands(), request.mutable_position()));
  ARBITER_ASSIGN_OR_RETURN(const int64_t nodes, arguments.GetCount("nodes", 0));
  ARBITER_ASSIGN_OR_RETURN(const std::vector<v1::Color> winners,
                           ReadColors(arguments, "winner", "both"));
  request.set_node_budget(nodes);
  for (const v1::Color winner : winners) {
    request.set_winner(winner);
    ARBITER_ASSIGN_OR_RETURN(const auto response,
                             Ask<v1::AnalyzeWinnabilityResponse>(arguments, request));
    if (PrintedAsJson(arguments, response)) continue;
    std::cout << response.reason() << '\n';
    if (!response.mate_line().empty()) std::cout << "  " << JoinSan(response.mate_line()) << '\n';
  }
  return 0;
}

std::vector<Option> WithPositionOptions(std::vector<Option> options) {
  options.insert(options.begin(), {{"fen", "FEN", "the position, instead of the standard start"},
                                   {"moves", "MOVES", "moves played from it"},
                                   {"variant", "NAME", "such as atomic or three-check"},
                                   {"chess960", "", "castle as in Chess960"},
                                   {"chess960-number", "N", "start from this Chess960 array"},
                                   kLanguageOption});
  return options;
}

}  // namespace

std::vector<Command> PositionCommands() {
  constexpr std::string_view kOperands = "[FEN] [MOVES...]";
  return {
      {"validate", "[FEN] [MOVES...] MOVE", "Say whether a move is legal, and if not why",
       "Exits with 1 if the move is illegal. \"-\" reads an argument from standard input.\n\n  "
       "arbiter validate e4 e5 Ke3",
       WithPositionOptions({}), Validate},
      {"moves", kOperands, "List the legal moves", "  arbiter moves \"7k/8/8/8/8/8/8/K7 w\"",
       WithPositionOptions({}), Moves},
      {"adjudicate", kOperands, "Say whether a game is over, and how",
       "  arbiter adjudicate \"1. f3 e5 2. g4 Qh4\"",
       WithPositionOptions({kRulesetOption,
                            {"flagged", "SIDE", "whose flag is down: white, black or both"},
                            {"resigned", "SIDE", "who resigned"},
                            {"full-search", "", "search hard for a dead position"}}),
       Adjudicate},
      {"winnable", kOperands, "Say whether a side can still mate, with a proof",
       "  arbiter winnable \"8/8/8/8/8/5k2/7p/5N1K b\" --winner black",
       WithPositionOptions({{"winner", "SIDE", "white, black or both (the default)"},
                            {"nodes", "N", "the search's budget"}}),
       Winnable},
  };
}

}  // namespace arbiter::cli
