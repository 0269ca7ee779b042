#include "service/api/event_codec.h"

#include <algorithm>
#include <utility>

#include "absl/strings/ascii.h"
#include "absl/strings/str_cat.h"
#include "absl/strings/str_split.h"
#include "core/base/status_macros.h"
#include "core/base/text.h"
#include "core/game/event_checks.h"
#include "core/game/game.h"
#include "core/notation/placement.h"
#include "service/api/board_codec.h"
#include "service/api/errors.h"
#include "service/api/rules_codec.h"
#include "service/api/time_codec.h"

namespace arbiter {
namespace {

using Decoded = absl::StatusOr<Action>;

absl::StatusOr<Square> DecodeSquare(std::string_view text, std::string_view field) {
  if (const std::optional<Square> square = Square::Parse(absl::StripAsciiWhitespace(text)))
    return *square;
  return FieldError(field, reasons::kInvalidValue,
                    absl::StrCat(Quoted(text), " is not a square from a1 to h8"));
}

bool HasCounters(std::string_view fen) {
  int numbers = 0;
  for (const std::string_view field :
       absl::StrSplit(fen, absl::ByAnyChar(" _\t\r\n"), absl::SkipEmpty()))
    numbers += std::ranges::all_of(field, absl::ascii_isdigit) ? 1 : 0;
  return numbers >= 2;
}

class ActionDecoder {
 public:
  ActionDecoder(const GameState& state, const Limits& limits) : state_(state), limits_(limits) {}

  Decoded Decode(const v1::Event& message) const {
    switch (message.action_case()) {
      case v1::Event::kTick:
        return event::Tick();
      case v1::Event::kMove: {
        event::MakeMove move;
        ARBITER_RETURN_IF_ERROR(In("move", DecodeMove(message.move(), move)));
        return move;
      }
      case v1::Event::kPressClock:
        return event::PressClock{message.press_clock().other_hand()};
      case v1::Event::kTouch:
        return In("touch", DecodeHandle<event::Touch>(message.touch()));
      case v1::Event::kAdjust:
        return In("adjust", DecodeHandle<event::Adjust>(message.adjust()));
      case v1::Event::kRetractMove:
        return event::RetractMove();
      case v1::Event::kClaimTouchMove:
        return event::ClaimTouchMove();
      case v1::Event::kClaimIllegalMove:
        return event::ClaimIllegalMove();
      case v1::Event::kOfferDraw:
        return event::OfferDraw();
      case v1::Event::kAcceptDraw:
        return event::AcceptDraw();
      case v1::Event::kDeclineDraw:
        return event::DeclineDraw();
      case v1::Event::kClaimDraw:
        return In("claim_draw", Decode(message.claim_draw()));
      case v1::Event::kClaimQuickplayDraw:
        return event::ClaimQuickplayDraw();
      case v1::Event::kRequestIncrement:
        return event::RequestIncrement();
      case v1::Event::kClaimFlag:
        return event::ClaimFlag{message.claim_flag().order_unknown()};
      case v1::Event::kResign:
        return event::Resign();
      case v1::Event::kOfferTakeback:
        return event::OfferTakeback();
      case v1::Event::kAcceptTakeback:
        return event::AcceptTakeback();
      case v1::Event::kDeclineTakeback:
        return event::DeclineTakeback();
      case v1::Event::kGiveTime:
        return In("give_time", Decode(message.give_time()));
      case v1::Event::kAbort:
        return event::Abort();
      case v1::Event::kAbandon:
        return event::Abandon();
      case v1::Event::kStopClocks:
        return In("stop_clocks", Decode(message.stop_clocks()));
      case v1::Event::kResumeClocks:
        return event::ResumeClocks();
      case v1::Event::kReportSetup:
        return In("report_setup", Decode(message.report_setup()));
      case v1::Event::kDecide:
        return In("decide", Decode(message.decide()));
      case v1::Event::kReportConduct:
        return In("report_conduct", Decode(message.report_conduct()));
      case v1::Event::kReportSpectator:
        return event::ReportSpectator();
      case v1::Event::kReportAbsence:
        return In("report_absence", Decode(message.report_absence()));
      case v1::Event::kCorrectClock:
        return In("correct_clock", Decode(message.correct_clock()));
      case v1::Event::kCorrectPosition:
        return In("correct_position", Decode(message.correct_position()));
      case v1::Event::kDeclareResult:
        return In("declare_result", Decode(message.declare_result()));
      case v1::Event::kReopen:
        return event::Reopen();
      case v1::Event::kBerserk:
        return event::Berserk();
      case v1::Event::kPremove:
        return In("premove", Decode(message.premove()));
      case v1::Event::kBoard:
        return In("board", Decode(message.board()));
      case v1::Event::kReportTouch:
        return In("report_touch", Decode(message.report_touch()));
      case v1::Event::kReportIllegalMove:
        return In("report_illegal_move", Decode(message.report_illegal_move()));
      case v1::Event::kReportFlag:
        return In("report_flag", Decode(message.report_flag()));
      case v1::Event::kDisconnect:
        return event::Disconnect();
      case v1::Event::kReconnect:
        return event::Reconnect();
      case v1::Event::kClaimAbandonment:
        return event::ClaimAbandonment{message.claim_abandonment().draw()};
      case v1::Event::kPlan:
        return In("plan", Decode(message.plan()));
      case v1::Event::ACTION_NOT_SET:
        break;
    }
    return Missing("action", "the event names no action that this server knows");
  }

  absl::Status DecodeMove(const v1::Event::MakeMove& message, event::MakeMove& move) const {
    move.text = message.text();
    move.two_hands = message.two_hands();
    if (TakesAnyText(state_.rules) && message.language().empty()) {
      if (std::ssize(move.text) > limits_.move_bytes)
        return OverLimit("text", std::ssize(move.text), "bytes", limits_.move_bytes,
                         "max_move_bytes");
    } else {
      ARBITER_ASSIGN_OR_RETURN(move.language, CheckMoveText(move.text, message.language(), "text"));
    }
    if (!message.comment().empty()) {
      move.comment = message.comment();
      ARBITER_RETURN_IF_ERROR(
          CheckSize("comment", move.comment.size(), "bytes", History::kLongestComment));
      ARBITER_RETURN_IF_ERROR(
          CheckSize("comment", move.comment.size() + state_.history.CommentBytes(),
                    "bytes of comments in the game", History::kMostCommentBytes));
    }
    if (message.has_remaining()) {
      ARBITER_ASSIGN_OR_RETURN(move.remaining, DecodeReading(message.remaining(), "remaining"));
    }
    if (message.has_score()) {
      const v1::Event::EngineScore& score = message.score();
      if (score.value_case() == v1::Event::EngineScore::VALUE_NOT_SET)
        return Missing("score", "give its centipawns or its mate_in");
      move.score = {score.has_mate_in() ? score.mate_in() : score.centipawns(),
                    score.has_mate_in()};
    }
    return DecodeLagAndPly(message, move);
  }

 private:
  // Checks a move's text, and returns the language to read it in.
  absl::StatusOr<Language> CheckMoveText(std::string_view text, std::string_view language,
                                         std::string_view field) const {
    const NamedLanguage named(language);
    ARBITER_RETURN_IF_ERROR(In("language", named.Check(text)));
    ARBITER_RETURN_IF_ERROR(
        In(field, DecodeAttempt(state_.position(), text, named.language, limits_).status()));
    return named.language;
  }

  absl::StatusOr<Situation> DecodeSetUp(std::string_view fen, std::string_view field) const {
    return In(field, DecodeFen(fen, state_.position().variant(), limits_, nullptr));
  }

  static absl::Status DecodeLagAndPly(const auto& message, auto& move) {
    if (message.has_lag()) {
      ARBITER_ASSIGN_OR_RETURN(move.lag, DecodeDuration(message.lag(), "lag"));
    }
    if (message.ply() < 0)
      return FieldError("ply", reasons::kInvalidValue, "it must not be negative");
    if (message.ply() > 0) move.ply = message.ply();
    return absl::OkStatus();
  }

  template <typename Handling>
  static Decoded DecodeHandle(const v1::Event::Handle& message) {
    ARBITER_ASSIGN_OR_RETURN(const Square square, DecodeSquare(message.square(), "square"));
    return Handling{square};
  }

  Decoded Decode(const v1::Event::ClaimDraw& message) const {
    if (message.move().empty()) return event::ClaimDraw();
    ARBITER_ASSIGN_OR_RETURN(const Language language,
                             CheckMoveText(message.move(), message.language(), "move"));
    return event::ClaimDraw{message.move(), language};
  }

  static Decoded Decode(const v1::Event::GiveTime& message) {
    ARBITER_ASSIGN_OR_RETURN(const absl::Duration amount,
                             DecodeDuration(message.amount(), "amount"));
    if (amount == absl::ZeroDuration()) return Missing("amount");
    return event::GiveTime{amount};
  }

  static Decoded Decode(const v1::Event::StopClocks& message) {
    using Purpose = event::StopClocks::Purpose;
    ARBITER_ASSIGN_OR_RETURN(const std::optional<Purpose> purpose,
                             DecodeOptionalEnum<Purpose>(message.purpose(), "purpose"));
    return event::StopClocks{purpose.value_or(Purpose::kOther)};
  }

  Decoded Decode(const v1::Event::ReportSetup& message) const {
    event::ReportSetup report;
    ARBITER_ASSIGN_OR_RETURN(report.fault,
                             DecodeEnum<event::ReportSetup::Fault>(message.fault(), "fault"));
    if (!message.correct_fen().empty()) {
      ARBITER_ASSIGN_OR_RETURN(report.correct, DecodeSetUp(message.correct_fen(), "correct_fen"));
    }
    return report;
  }

  static Decoded Decode(const v1::Event::Decide& message) {
    ARBITER_ASSIGN_OR_RETURN(const Answer answer, DecodeEnum<Answer>(message.answer(), "answer"));
    return event::Decide{answer};
  }

  Decoded Decode(const v1::Event::ReportConduct& message) const {
    ARBITER_ASSIGN_OR_RETURN(const Color offender,
                             DecodeEnum<Color>(message.offender(), "offender"));
    ARBITER_ASSIGN_OR_RETURN(const Misconduct kind, DecodeEnum<Misconduct>(message.kind(), "kind"));
    event::ReportConduct report{offender, kind};
    ARBITER_ASSIGN_OR_RETURN(report.penalty,
                             DecodeOptionalEnum<Penalty>(message.penalty(), "penalty"));
    ARBITER_ASSIGN_OR_RETURN(const std::optional<Score> score,
                             DecodeOptionalEnum<Score>(message.opponent_score(), "opponent_score"));
    if (score && report.penalty.value_or(
                     state_.rules.conduct_penalties[static_cast<size_t>(kind)]) != Penalty::kLoss)
      return FieldError("opponent_score", reasons::kInvalidValue, "it goes only with PENALTY_LOSS");
    report.opponent_score = score.value_or(Score::kPoint);
    if (message.has_amount()) {
      ARBITER_ASSIGN_OR_RETURN(report.amount, DecodeDuration(message.amount(), "amount"));
    }
    return report;
  }

  static Decoded Decode(const v1::Event::ReportAbsence& message) {
    if (message.absent().empty()) return Missing("absent");
    event::ReportAbsence report;
    ARBITER_ASSIGN_OR_RETURN(report.absent, DecodeColors(message.absent(), "absent"));
    return report;
  }

  static Decoded Decode(const v1::Event::CorrectClock& message) {
    if (!message.has_white() && !message.has_black())
      return Missing("white", "give the time of white, of black or of both");
    event::CorrectClock correction;
    if (message.has_white()) {
      ARBITER_ASSIGN_OR_RETURN(correction.remaining[Color::kWhite],
                               DecodeDuration(message.white(), "white"));
    }
    if (message.has_black()) {
      ARBITER_ASSIGN_OR_RETURN(correction.remaining[Color::kBlack],
                               DecodeDuration(message.black(), "black"));
    }
    return correction;
  }

  Decoded Decode(const v1::Event::CorrectPosition& message) const {
    if (message.has_ply() && message.ply() < 0)
      return FieldError("ply", reasons::kInvalidValue, "it must not be negative");
    if (message.has_ply()) return event::CorrectPosition{message.ply()};
    if (message.fen().empty()) return Missing("fen", "give a fen or a ply");
    ARBITER_ASSIGN_OR_RETURN(const Situation position, DecodeSetUp(message.fen(), "fen"));
    // Where a FEN has no counters, the move number 1 is only the reader's.
    const bool numbered = position.fullmove_number() > 1 || HasCounters(message.fen());
    return event::CorrectPosition{
        position, numbered && position.fullmove_number() <= Resumption::kLatestMove};
  }

  static Decoded Decode(const v1::Event::DeclareResult& message) {
    ARBITER_ASSIGN_OR_RETURN(const Result result, DecodeEnum<Result>(message.result(), "result"));
    if (result == Result::kOngoing)
      return FieldError("result", reasons::kInvalidValue,
                        "it must end the game; to let one go on, send reopen");
    ARBITER_RETURN_IF_ERROR(CheckSize("reason", message.reason().size(), "bytes",
                                      event::DeclareResult::kLongestReason));
    return event::DeclareResult{result, message.reason()};
  }

  Decoded Decode(const v1::Event::Premove& message) const {
    if (message.text().empty())
      return message.then().empty() ? Decoded(event::Premove())
                                    : Missing("text", "then follows it");
    event::Premove premove{.text = message.text()};
    ARBITER_ASSIGN_OR_RETURN(premove.language,
                             CheckMoveText(premove.text, message.language(), "text"));
    ARBITER_RETURN_IF_ERROR(
        CheckSize("then", 1 + message.then_size(), "premoves", event::Premove::kMostMoves));
    for (int i = 0; i < message.then_size(); ++i) {
      ARBITER_RETURN_IF_ERROR(
          CheckMoveText(message.then(i), message.language(), Indexed("then", i)).status());
      premove.then.push_back(message.then(i));
    }
    ARBITER_RETURN_IF_ERROR(DecodeLagAndPly(message, premove));
    return premove;
  }

  Decoded Decode(const v1::Event::Plan& message) const {
    size_t moves = 0;
    for (const v1::Event::Plan::Line& line : message.lines())
      moves += std::max(line.moves_size(), 1);
    ARBITER_RETURN_IF_ERROR(CheckSize("lines", moves, "moves", event::MakePlan::kMostMoves));
    event::MakePlan plan;
    for (int i = 0; i < message.lines_size(); ++i) {
      const auto& line = message.lines(i).moves();
      for (int j = 0; j < line.size(); ++j) {
        ARBITER_ASSIGN_OR_RETURN(
            plan.language,
            CheckMoveText(line[j], message.language(), Indexed(Indexed("lines", i) + ".moves", j)));
      }
      plan.lines.emplace_back(line.begin(), line.end());
    }
    return plan;
  }

  Decoded Decode(const v1::Event::SeeBoard& message) const {
    const std::string_view text = absl::StripAsciiWhitespace(message.placement());
    if (text.empty()) return Missing("placement");
    if (std::ssize(text) > limits_.fen_bytes)
      return OverLimit("placement", std::ssize(text), "bytes", limits_.fen_bytes, "max_fen_bytes");
    event::SeeBoard seen{.assume = message.assume()};
    ARBITER_RETURN_IF_ERROR(In("placement",
                               ParsePlacement(text.substr(0, text.find(' ')), seen.placement),
                               reasons::kInvalidFen));
    if (message.has_white()) {
      ARBITER_ASSIGN_OR_RETURN(seen.remaining[Color::kWhite],
                               DecodeReading(message.white(), "white"));
    }
    if (message.has_black()) {
      ARBITER_ASSIGN_OR_RETURN(seen.remaining[Color::kBlack],
                               DecodeReading(message.black(), "black"));
    }
    return seen;
  }

  static Decoded Decode(const v1::Event::ReportTouch& message) {
    ARBITER_ASSIGN_OR_RETURN(const Color offender,
                             DecodeEnum<Color>(message.offender(), "offender"));
    if (message.squares().empty()) return Missing("squares");
    ARBITER_RETURN_IF_ERROR(CheckSize("squares", message.squares_size(), "squares", 64));
    event::ReportTouch report{offender};
    for (int i = 0; i < message.squares_size(); ++i) {
      ARBITER_ASSIGN_OR_RETURN(report.squares.emplace_back(),
                               DecodeSquare(message.squares(i), Indexed("squares", i)));
    }
    return report;
  }

  Decoded Decode(const v1::Event::ReportIllegalMove& message) const {
    ARBITER_ASSIGN_OR_RETURN(const Color offender,
                             DecodeEnum<Color>(message.offender(), "offender"));
    if (message.text().empty()) return event::ReportIllegalMove{offender};
    ARBITER_ASSIGN_OR_RETURN(const Language language,
                             CheckMoveText(message.text(), message.language(), "text"));
    return event::ReportIllegalMove{offender, message.text(), language};
  }

  static Decoded Decode(const v1::Event::ReportFlag& message) {
    if (message.flagged().empty()) return Missing("flagged");
    ARBITER_ASSIGN_OR_RETURN(const Flags flags,
                             DecodeFlags(message.flagged(), message.first_flagged()));
    return event::ReportFlag{flags.down, flags.first};
  }

  absl::StatusOr<absl::Duration> DecodeReading(const google::protobuf::Duration& message,
                                               std::string_view field) const {
    if (!state_.clock) return FieldError(field, reasons::kInvalidValue, "the game is untimed");
    return DecodeDuration(message, field);
  }

  const GameState& state_;
  const Limits& limits_;
};

absl::Status DecodeInto(Event& event, const v1::Event& message, const GameState& state,
                        const Limits& limits, std::optional<absl::Time> received) {
  const ActionDecoder decoder(state, limits);
  if (message.has_move()) {  // Nearly every event is one, so it is not copied about.
    if (const absl::Status status =
            decoder.DecodeMove(message.move(), event.action.emplace<event::MakeMove>());
        !status.ok())
      return In("move", status);
  } else {
    ARBITER_ASSIGN_OR_RETURN(event.action, decoder.Decode(message));
  }
  event.by_spectator = message.by_spectator();
  event.only_if_ongoing = message.only_if_ongoing();
  ARBITER_ASSIGN_OR_RETURN(event.player, DecodeOptionalEnum<Color>(message.player(), "player"));
  if (event.player && event.by_spectator)
    return FieldError("player", reasons::kInvalidValue, "it must be unset for a spectator");
  if (!event.player && !event.by_spectator && ScopeOf(event.action).actor == Actor::kPlayer)
    return Missing("player", "this action needs a player");
  if (received && !message.has_time()) {
    TimeAsReceived(event, *received, state);
    return absl::OkStatus();
  }
  ARBITER_ASSIGN_OR_RETURN(
      event.time, DecodeEventTime(message.has_time() ? &message.time() : nullptr, state, "time"));
  return absl::OkStatus();
}

}  // namespace

absl::StatusOr<absl::Time> DecodeEventTime(const google::protobuf::Timestamp* message,
                                           const GameState& state, std::string_view field) {
  if (message == nullptr) {
    if (state.clock) return Missing(field, "it is required in a timed game");
    return state.latest();
  }
  ARBITER_ASSIGN_OR_RETURN(const absl::Time time, DecodeTime(*message, field));
  if (time < state.latest())
    ARBITER_RETURN_IF_ERROR(In(field, CheckTime(state, time), reasons::kTimeRunsBackwards));
  return time;
}

absl::StatusOr<Action> DecodeAction(const v1::Event& message, const GameState& state,
                                    const Limits& limits) {
  return ActionDecoder(state, limits).Decode(message);
}

void TimeAsReceived(Event& event, absl::Time received, const GameState& state) {
  event.time = std::max(received, state.latest() - state.terms.reorder_window);
  event.overtaken_by = event.time - received;
}

absl::StatusOr<Event> DecodeEvent(const v1::Event& message, const GameState& state,
                                  const Limits& limits, std::optional<absl::Time> received) {
  absl::StatusOr<Event> event(absl::in_place);
  if (absl::Status status = DecodeInto(*event, message, state, limits, received); !status.ok())
    event = std::move(status);
  return event;
}

}  // namespace arbiter
