#include "clients/cli/output.h"

#include <algorithm>
#include <map>

#include "absl/strings/ascii.h"
#include "absl/strings/str_cat.h"
#include "absl/strings/str_replace.h"
#include "core/base/text.h"
#include "service/api/format.h"

namespace arbiter::cli {

std::string ToJson(const google::protobuf::Message& message) {
  std::string json;
  AppendMessage(Format::kJson, message, json);
  return json + '\n';
}

void AppendJson(v1::ReviewGamesResponse review, std::string& out) {
  // The library would write the tags in another order on each run.
  const std::map<std::string, std::string> tags(review.tags().begin(), review.tags().end());
  review.clear_tags();
  const std::string rest = ToJson(review);
  if (tags.empty()) {
    out += rest;
    return;
  }
  out += R"({"tags":{)";
  for (const auto& [name, value] : tags) {
    AppendJsonString(name, out);
    AppendJsonString(value, out += ':');
    out += ',';
  }
  out.back() = '}';
  absl::StrAppend(&out, ",", std::string_view(rest).substr(1));
}

std::string DrawBoard(std::string_view fen,
                      const google::protobuf::RepeatedPtrField<std::string>& marked) {
  std::string squares;
  for (const char c : fen.substr(0, fen.find_first_of(" ["))) {
    if (absl::ascii_isdigit(c)) squares.append(c - '0', '.');
    if (absl::ascii_isalpha(c)) squares += c;
  }
  std::string diagram;
  for (size_t i = 0; i < squares.size(); ++i) {
    const std::string name = {static_cast<char>('a' + i % 8), static_cast<char>('8' - i / 8)};
    const bool is_marked = std::ranges::find(marked, name) != marked.end();
    if (i % 8 == 0) diagram += {name[1], ' '};
    diagram += {is_marked ? '[' : ' ', squares[i], is_marked ? ']' : ' '};
    if (i % 8 == 7) diagram.replace(diagram.find_last_not_of(' ') + 1, 1, "\n");
  }
  return diagram + "   a  b  c  d  e  f  g  h\n";
}

std::string DescribeOutcome(const v1::Outcome& outcome) {
  if (outcome.result() == v1::RESULT_ONGOING) return "The game goes on.\n";
  std::string text =
      absl::StrCat(outcome.score(), outcome.provisional() ? " (provisional)" : "", " at ply ",
                   outcome.ply(), ": ", outcome.message(), " (", outcome.article(), ")\n");
  if (!outcome.mate_line().empty())
    absl::StrAppend(&text, "The winner could have mated: ", JoinSan(outcome.mate_line()), "\n");
  return text;
}

std::string JoinSan(const google::protobuf::RepeatedPtrField<v1::Move>& moves) {
  std::string text;
  for (const v1::Move& move : moves) absl::StrAppend(&text, text.empty() ? "" : " ", move.san());
  return text;
}

std::string InWords(std::string_view enum_name) {
  return absl::StrReplaceAll(absl::AsciiStrToLower(enum_name.substr(enum_name.find('_') + 1)),
                             {{"_", " "}});
}

}  // namespace arbiter::cli
