#include "clients/cli/output.h"

#include <algorithm>
#include <utility>
#include <vector>

#include "absl/strings/ascii.h"
#include "absl/strings/str_cat.h"
#include "absl/strings/str_replace.h"
#include "core/base/text.h"
#include "google/protobuf/json/json.h"

namespace arbiter::cli {
namespace {

// Writes one JSON object, leaving out default values as proto3 does.
class JsonObject {
 public:
  explicit JsonObject(std::string& out) : out_(out) { out_ += '{'; }
  ~JsonObject() { out_ += '}'; }

  std::string& Key(std::string_view name) {
    if (out_.back() != '{') out_ += ',';
    AppendJsonString(name, out_);
    return out_ += ':';
  }
  void Text(std::string_view name, std::string_view value) {
    if (!value.empty()) AppendJsonString(value, Key(name));
  }
  void Lines(std::string_view name, std::string_view value) {
    if (!value.empty())
      absl::StrAppend(
          &Key(name), "\"",
          absl::StrReplaceAll(PrintableLines(value),
                              {{"\\", "\\\\"}, {"\"", "\\\""}, {"\n", "\\n"}, {"\t", "\\t"}}),
          "\"");
  }
  void Texts(std::string_view name, const google::protobuf::RepeatedPtrField<std::string>& values) {
    if (values.empty()) return;
    Key(name) += '[';
    for (const std::string& value : values) {
      if (out_.back() != '[') out_ += ',';
      AppendJsonString(value, out_);
    }
    out_ += ']';
  }
  void Number(std::string_view name, int value) {
    if (value != 0) absl::StrAppend(&Key(name), value);
  }
  template <typename Items, typename Write>
  void List(std::string_view name, const Items& items, Write write) {
    if (items.empty()) return;
    Key(name) += '[';
    for (const auto& item : items) {
      if (out_.back() != '[') out_ += ',';
      JsonObject object(out_);
      write(object, item);
    }
    out_ += ']';
  }

 private:
  std::string& out_;
};

void AppendOutcome(const v1::Outcome& outcome, std::string& out) {
  JsonObject object(out);
  object.Text("result", v1::Result_Name(outcome.result()));
  if (outcome.termination() != v1::TERMINATION_UNSPECIFIED)
    object.Text("termination", v1::Termination_Name(outcome.termination()));
  object.Text("article", outcome.article());
  object.Text("message", outcome.message());
  object.Number("ply", outcome.ply());
  if (outcome.provisional()) object.Key("provisional") += "true";
  object.List("mateLine", outcome.mate_line(), [](JsonObject& item, const v1::Move& move) {
    item.Text("uci", move.uci());
    item.Text("san", move.san());
  });
  object.Text("score", outcome.score());
}

}  // namespace

std::string ToJson(const google::protobuf::Message& message) {
  std::string json;
  google::protobuf::json::MessageToJsonString(message, &json).IgnoreError();
  return json + '\n';
}

void AppendJson(const v1::ReviewGamesResponse& review, std::string& out) {
  {
    JsonObject object(out);
    if (!review.tags().empty()) {
      std::vector<std::pair<std::string_view, std::string_view>> sorted(review.tags().begin(),
                                                                        review.tags().end());
      std::ranges::sort(sorted);
      JsonObject tags(object.Key("tags"));
      for (const auto& [name, value] : sorted) AppendJsonString(value, tags.Key(name));
    }
    object.Number("plies", review.plies());
    object.Text("fen", review.fen());
    if (review.recorded_result() != v1::RESULT_UNSPECIFIED)
      object.Text("recordedResult", v1::Result_Name(review.recorded_result()));
    if (review.has_outcome()) AppendOutcome(review.outcome(), object.Key("outcome"));
    object.List("findings", review.findings(), [](JsonObject& item, const v1::Finding& finding) {
      item.Text("kind", v1::Finding::Kind_Name(finding.kind()));
      item.Number("ply", finding.ply());
      item.Number("line", finding.line());
      item.Text("message", finding.message());
      item.Text("severity", v1::Severity_Name(finding.severity()));
      item.Texts("candidates", finding.candidates());
    });
    object.Number("line", review.line());
    object.Lines("pgn", review.pgn());
    if (review.repaired()) object.Key("repaired") += "true";
    object.Texts("notes", review.notes());
  }
  out += '\n';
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
