#include "core/board/attempt.h"
#include "core/board/legal_moves.h"
#include "core/board/position.h"
#include "core/board/violation.h"
#include "core/clock/ceiling.h"
#include "core/clock/clock.h"
#include "core/clock/time_control.h"
#include "core/clock/time_control_text.h"
#include "core/clock/time_control_words.h"
#include "core/clock/time_scanner.h"
#include "core/game/event.h"
#include "core/game/game.h"
#include "core/game/game_pgn.h"
#include "core/game/history.h"
#include "core/game/incident.h"
#include "core/game/referrals.h"
#include "core/game/review.h"
#include "core/game/ruling.h"
#include "core/game/state.h"
#include "core/game/turn.h"
#include "core/game/view.h"
#include "core/notation/fen.h"
#include "core/notation/move_reader.h"
#include "core/notation/move_writer.h"
#include "core/notation/pgn_reader.h"
#include "core/notation/pgn_splitter.h"
#include "core/notation/pgn_writer.h"
#include "core/review/review.h"
#include "core/rules/adjudicator.h"
#include "core/rules/line.h"
#include "core/rules/ruleset.h"
#include "core/variants/chances.h"
#include "core/variants/situation.h"
#include "core/winnability/quick.h"
#include "core/winnability/winnability.h"
#include "gtest/gtest.h"

namespace arbiter {
namespace {

// A program against the released public headers, which uses every name in them. It must go on
// compiling and passing unchanged.

// The values are numbered in a row, from `first`.
template <typename... Enum>
constexpr bool InOrder(int first, Enum... values) {
  return (... && (static_cast<int>(values) == first++));
}

// Naming a member's or a function's address is using it; an overload would make that ambiguous.
template <typename... T>
void Use(const T&... /*names*/) {}

static_assert(InOrder(0, Color::kWhite, Color::kBlack) &&
              InOrder(0, Wing::kKingside, Wing::kQueenside));
static_assert(InOrder(0, Role::kPawn, Role::kKnight, Role::kBishop, Role::kRook, Role::kQueen,
                      Role::kKing));
static_assert(InOrder(0, Variant::kStandard, Variant::kChess960) &&
              InOrder(0, CastlingStyle::kXFen, CastlingStyle::kShredder));
static_assert(InOrder(1, Reason::kNoPiece, Reason::kNotYourTurn, Reason::kOwnPieceOnTarget,
                      Reason::kWrongMovement, Reason::kPathBlocked, Reason::kPinned,
                      Reason::kLeavesKingInCheck, Reason::kKingIntoCheck,
                      Reason::kCastlingRightLost, Reason::kCastlingPathBlocked,
                      Reason::kCastlingOutOfCheck, Reason::kCastlingThroughCheck,
                      Reason::kCastlingIntoCheck, Reason::kEnPassantExpired,
                      Reason::kPromotionMissing, Reason::kPromotionInvalid, Reason::kAmbiguous,
                      Reason::kNothingToCapture, Reason::kCapturesKing));
static_assert(InOrder(0, DelayKind::kSimple, DelayKind::kBronstein));
static_assert(InOrder(0, Category::kUntimed, Category::kUltraBullet, Category::kBullet,
                      Category::kBlitz, Category::kRapid, Category::kClassical,
                      Category::kCorrespondence));
static_assert(InOrder(0, CategoryScheme::kFide, CategoryScheme::kClub, CategoryScheme::kLichess));
static_assert(InOrder(0, Actor::kPlayer, Actor::kArbiter, Actor::kEither));
static_assert(InOrder(0, Venue::kOnline, Venue::kOverTheBoard, Venue::kBoth));
static_assert(InOrder(1, Answer::kDeclareDraw, Answer::kReject, Answer::kWatch, Answer::kReinstate,
                      Answer::kLetStand));
static_assert(InOrder(0, event::StopClocks::Purpose::kOther,
                      event::StopClocks::Purpose::kFetchArbiter,
                      event::StopClocks::Purpose::kFetchPiece));
static_assert(InOrder(0, event::ReportSetup::Fault::kPieces,
                      event::ReportSetup::Fault::kBoardReversed,
                      event::ReportSetup::Fault::kColorsReversed));
static_assert(InOrder(1, Decision::kAccepted, Decision::kRefused, Decision::kIrregular,
                      Decision::kReferred));
static_assert(InOrder(0, Irregularity::Kind::kIllegalMove, Irregularity::Kind::kKingTaken,
                      Irregularity::Kind::kUnreplacedPawn, Irregularity::Kind::kPressWithoutMove,
                      Irregularity::Kind::kTwoHands, Irregularity::Kind::kTouchMove));
static_assert(InOrder(0, QuickplayClaim::Stage::kMade, QuickplayClaim::Stage::kWatched,
                      QuickplayClaim::Stage::kFlagCalled));
static_assert(InOrder(1, Finding::Kind::kIllegalMove, Finding::Kind::kAmbiguousMove,
                      Finding::Kind::kMovesAfterEnd, Finding::Kind::kWrongResult,
                      Finding::Kind::kResultMismatch, Finding::Kind::kImpossibleClock,
                      Finding::Kind::kSyntax, Finding::Kind::kBadPosition,
                      Finding::Kind::kUnsupportedVariant, Finding::Kind::kOverLimit));
static_assert(InOrder(0, PgnResult::kUnknown, PgnResult::kWhiteWins, PgnResult::kBlackWins,
                      PgnResult::kDraw, PgnResult::kBothLose));
static_assert(InOrder(0, Rulebook::kFide, Rulebook::kClub, Rulebook::kUsChess));
static_assert(InOrder(1, Result::kOngoing, Result::kWhiteWins, Result::kBlackWins, Result::kDraw,
                      Result::kBothLose, Result::kCancelled));
static_assert(InOrder(0, Termination::kNone, Termination::kCheckmate, Termination::kStalemate,
                      Termination::kInsufficientMaterial, Termination::kDeadPosition,
                      Termination::kThreefoldRepetition, Termination::kFivefoldRepetition,
                      Termination::kFiftyMoves, Termination::kSeventyFiveMoves,
                      Termination::kTimeout, Termination::kBothFlags, Termination::kResignation,
                      Termination::kAgreement, Termination::kIllegalMoves, Termination::kAborted,
                      Termination::kAbandoned, Termination::kAbsence, Termination::kMisconduct,
                      Termination::kWrongSetup, Termination::kQuickplayClaim,
                      Termination::kIllegalPosition));
static_assert(InOrder(0, Completion::kOnReceipt, Completion::kOnRelease, Completion::kOnPress));
static_assert(InOrder(0, DrawRule::kOff, DrawRule::kClaim, DrawRule::kClaimOrDeclare,
                      DrawRule::kAutomatic, DrawRule::kAutomaticOrDeclare));
static_assert(InOrder(0, MateTest::kExact, MateTest::kMaterial, MateTest::kUsChess));
static_assert(InOrder(0, FlagCaller::kAutomatic, FlagCaller::kPlayerOrArbiter,
                      FlagCaller::kPlayer));
static_assert(InOrder(0, BothFlags::kFirstLosesElseDraw, BothFlags::kDraw,
                      BothFlags::kFirstLosesElsePlayOn));
static_assert(InOrder(0, WrongSetup::kNotApplicable, WrongSetup::kCancel, WrongSetup::kRestart));
static_assert(InOrder(0, Scorekeeping::kNone, Scorekeeping::kUnlessShortOfTime,
                      Scorekeeping::kUnlessShortInThisPeriod));
static_assert(InOrder(0, Misconduct::kOutsideHelp, Misconduct::kDevice, Misconduct::kNotes,
                      Misconduct::kDistraction, Misconduct::kClockHandling, Misconduct::kScoresheet,
                      Misconduct::kAnalysisBoard));
static_assert(InOrder(0, Penalty::kWarning, Penalty::kAddTime, Penalty::kReduceTime, Penalty::kLoss,
                      Penalty::kBothLose));
static_assert(InOrder(0, Stage::kNone, Stage::kMaterial, Stage::kNarrowTree, Stage::kBlockade,
                      Stage::kClosure, Stage::kSearch));
static_assert(InOrder(1, Verdict::kWinnable, Verdict::kUnwinnable, Verdict::kUndetermined));

TEST(ReleasedNamesTest, Board) {
  using Setup = arbiter::Setup;  // GoogleTest has a member of that name.
  Use(&Setup::board, &Setup::castling_rooks, &Setup::en_passant, &Setup::side_to_move,
      &Setup::variant, &Setup::halfmove_clock, &Setup::fullmove_number, &Position::Create,
      &Position::CreateIrregular, &Position::CreateUnchecked, &Position::setup, &Position::board,
      &Position::side_to_move, &Position::variant, &Position::castling_rooks, &Position::en_passant,
      &Position::halfmove_clock, &Position::fullmove_number, &Position::Checkers,
      &Position::InCheck, &Position::IsCapture, &Position::EnPassantCapturers, &Position::Play,
      &Position::After);
  Use(&Board::occupied, &Board::diagonal_sliders, &Board::straight_sliders, &Board::king,
      &Board::RoleAt, &Board::PieceAt, &Board::AttackersOf, &Board::ContactAttackers,
      &Board::CheckersOf, &Board::Toggle, &Board::Clear, &Board::Carry, &Board::Put, &Piece::color,
      &Piece::role, kRoles, kPromotionRoles, kColors, &Opponent, &RoleOfLetter);
  Use(&Move::Normal, &Move::Castling, &Move::EnPassant, &Move::Promotion, &Move::FromBits,
      &Move::bits, &Move::from, &Move::to, &Move::role, &Move::is_normal, &Move::is_castling,
      &Move::is_en_passant, &Move::promotion, &Move::is_kingside, &Move::king_target,
      &Move::rook_target);
  Use(&Square::Parse, &Square::index, &Square::file, &Square::rank, &Square::file_letter,
      &Square::rank_digit, &Square::name, &Distance, &Forward, &RelativeRank, &SquareSet::All,
      &SquareSet::File, &SquareSet::Rank, &SquareSet::bits, &SquareSet::empty, &SquareSet::several,
      &SquareSet::size, &SquareSet::contains, &SquareSet::first, &SquareSet::last,
      &SquareSet::shifted, &SquareSet::east, &SquareSet::west, kDarkSquares, kBackRanks, kEdges,
      kCorners, &HomeRank);
  Use(&MoveList::push_back, &MoveList::size, &MoveList::empty, &MoveList::begin, &MoveList::end,
      &LegalMoves, &CountLegalMoves, &HasLegalMove, &IsLegal, &IsCheckmate, &CheckersAfter,
      &CastlingPath, &Attempt::castling, &Attempt::role, &Attempt::origins, &Attempt::to,
      &Attempt::promotion, &AttemptAt, kNoMove, &ResolveOrNoMove, &Resolve, &Candidates,
      &LegalOrigins, &CastlingWing, &CastlingWithRight, &Violation::reason, &Violation::article,
      &Violation::squares, &Violation::message, &Violation::candidates, &Violation::origin);
  EXPECT_EQ(Perft(Position(), 3), 8902U);
  EXPECT_EQ(Position().board().pieces(Color::kWhite, Role::kPawn),
            Position().board().pieces(Role::kPawn) & Position().board().pieces(Color::kWhite));
  EXPECT_EQ(Explain(Position(), *ReadMove(Position(), "Bc4")).reason, Reason::kPathBlocked);
  EXPECT_EQ(Name(Color::kWhite), "White");
  EXPECT_EQ(Name(Role::kRook), "rook");
  EXPECT_EQ(Letter(Role::kRook), Letter(Piece{Color::kWhite, Role::kRook}));
}

TEST(ReleasedNamesTest, NotationAndReview) {
  Use(&ParseFen, &NotAMoveError, &ToUci, &ToSan, &MessageWithCandidates, &Language::Find,
      &Language::is_english, &Language::ToEnglish, &PgnSection::text, &PgnSection::first_line,
      &PgnSection::too_large, PgnSplitter::kDefaultMaxGameBytes, PgnReader::kDefaultMaxDepth,
      &PgnReader::LineOf, &PgnTag::name, &PgnTag::raw_value, &PgnTag::length, &MatchTag,
      &MatchResult, &ToText, &IsNullMove, &PgnGame::start, &PgnGame::tags, &PgnGame::ending,
      &PgnGame::end, &PgnGame::problems, &PgnGame::Ply::text, &PgnGame::Problem::where,
      &PgnGame::Problem::ply, &PgnGame::Problem::message, &Finding::ply, &Finding::line,
      &Finding::message, &Review::game, &Review::line, &Review::position, &Review::recorded,
      &Review::outcome, &ToPgnResult);
  EXPECT_EQ(ToFen(Position()), ToFen(Position().setup(), CastlingStyle::kXFen));
  PgnWriter writer;
  writer.AddTag("White", "A");
  writer.AddStartTags(Position());
  writer.AddMove(Position(), *Resolve(Position(), *ReadMove(Position(), "e4")));
  writer.AddClock(absl::Seconds(5));
  writer.AddComment("good");
  PgnSplitter splitter(1000);
  splitter.Feed(std::move(writer).Finish(PgnResult::kDraw) + "[White \"B\"]\n1. e5 *");
  splitter.Finish();
  PgnReader reader(Language(), 5);
  reader.Open(*splitter.Next());
  const PgnGame* game = reader.Next();
  EXPECT_EQ(game->FindTag("White")->Value(), "A");
  EXPECT_EQ(FindClockCommand(game->plies[0].comments, "%clk"), absl::Seconds(5));
  Reviewer reviewer(ReviewOptions{Ruleset(), Language(), true, 100, 5, MateOracle::Options()});
  reviewer.Open(*splitter.Next());
  const Review review = *reviewer.Next();
  EXPECT_EQ(review.plies, 0);
  EXPECT_EQ(review.findings.at(0).kind, Finding::Kind::kIllegalMove);
}

TEST(ReleasedNamesTest, Clocks) {
  Use(&Clock::Restore, &Clock::state, &Clock::control, &Clock::turn, &Clock::running,
      &Clock::flagged, &Clock::place, &Clock::FirstFlag, &Clock::FlagTime, &Clock::Pause,
      &Clock::SetMoves, &Clock::GiveTurnTo, &Clock::SetRemaining, &Clock::AddTime, &Clock::Rewind,
      &Clock::InitialTime, Clock::kMostTime, &CheckTimeOrder, kNoTime, &Clock::Side::remaining,
      &Clock::Side::moves, &Clock::Side::credited_period, &Clock::Side::lag_refunded,
      &Clock::Side::flag_fell, &Clock::State::control, &Clock::State::sides, &Clock::State::turn,
      &Clock::State::running, &Clock::State::time, &Clock::State::turn_elapsed, &Period::moves,
      &Period::time, &Period::increment, &Period::delay, &Period::delay_kind, &Period::per_move,
      &LagAllowance::per_move, &LagAllowance::per_game, &TimeControl::periods,
      &TimeControl::increment_before_move, &TimeControl::lag, &TimeControl::timed,
      &TimeControlLimits::max_periods, &TimeControlLimits::max_total, &Validate,
      &PeriodPlace::period, &PeriodPlace::ordinal, &PeriodPlace::moves_to_go,
      &PeriodPlace::is_start, &PlaceAfter, &ParsePgnTimeControl, &FormatSeconds);
  const Periods periods = *ParseShorthand("5+3");
  EXPECT_EQ(ToPgnTimeControl(periods), "300+3");
  EXPECT_TRUE(IsRapidOrFaster(Categorize(TimeControl::ForBoth(periods), CategoryScheme::kFide)));
  Clock clock(TimeControl::ForBoth(periods), Color::kWhite, absl::UnixEpoch());
  clock.Resume();
  ASSERT_TRUE(clock.AdvanceTo(absl::FromUnixSeconds(10)).ok());
  clock.Press();
  EXPECT_EQ(clock.remaining(Color::kWhite), absl::Seconds(293));
}

TEST(ReleasedNamesTest, RulesAndWinnability) {
  Use(&Ruleset::base, &Ruleset::rulebook, &Ruleset::completion, &Ruleset::categories,
      &Ruleset::threefold, &Ruleset::fifty_moves, &Ruleset::fivefold, &Ruleset::seventy_five_moves,
      &Ruleset::dead_position, &Ruleset::either_player_claims, &Ruleset::wrong_claim_penalty,
      &Ruleset::wrong_claim_plays_move, &Ruleset::moves_before_agreement,
      &Ruleset::resignation_needs_mating_chances, &Ruleset::flag_caller, &Ruleset::flag_test,
      &Ruleset::both_flags, &Ruleset::quickplay_claims, &Ruleset::quickplay_rejection_penalty,
      &Ruleset::default_time, &Ruleset::illegal_move_penalty, &Ruleset::illegal_moves_to_lose,
      &Ruleset::illegal_move_stands_after, &Ruleset::wrong_setup,
      &Ruleset::wrong_setup_stands_after, &Ruleset::scorekeeping, &Ruleset::conduct_penalties,
      &Ruleset::conduct_time, &Ruleset::Cite, &Ruleset::over_the_board, &BySpeed<int>::standard,
      &BySpeed<int>::rapid, &BySpeed<int>::For, kMisconductKinds, &NamedRuleset::name,
      &NamedRuleset::description, &NamedRuleset::rules, &Article::In, &Article::fide,
      &Article::club, &Article::us_chess);
  Use(articles::kCheckmate, articles::kResignation, articles::kStalemate, articles::kDeadPosition,
      articles::kAgreement, articles::kThreefold, articles::kFiftyMoves, articles::kFivefold,
      articles::kSeventyFiveMoves, articles::kDrawOffer, articles::kEarlyAgreement,
      articles::kClaimAfterTouch, articles::kWrongClaim, articles::kQuickplay, articles::kPress,
      articles::kAbsence, articles::kFlagCall, articles::kFlagLoses, articles::kFlagDraws,
      articles::kBothFlags, articles::kClockCorrection, articles::kStoppingClocks, articles::kTurn,
      articles::kAdjusting, articles::kTouchMove, articles::kTouchCastling, articles::kNoDuty,
      articles::kRelease, articles::kLateTouchClaim, articles::kCorrection, articles::kWrongSetup,
      articles::kWrongSetupInRapid, articles::kBoardReversed, articles::kColorsReversed,
      articles::kIllegalMove, articles::kUnreplacedPawn, articles::kPressWithoutMove,
      articles::kTwoHands, articles::kIllegalMovePenalty, articles::kIllegalMoveStands,
      articles::kIllegalPosition, articles::kOutsideHelp, articles::kDevice, articles::kNotes,
      articles::kDistraction, articles::kClockHandling, articles::kScoresheet,
      articles::kAnalysisBoard, articles::kSpectator, articles::kLeaving, articles::kCustom);
  Use(&Outcome::over, &Outcome::result, &Outcome::termination, &Outcome::article, &Outcome::message,
      &Outcome::ply, &Outcome::provisional, &Outcome::mate_line, &WinFor, &DrawClaim::termination,
      &DrawClaim::move, &Flags::down, &Flags::first, &Flags::last_period, &Adjudicator::position,
      &Adjudicator::Play, &Adjudicator::Claims, &MateOracle::IsDead, &MateOracle::Analyze,
      &MateOracle::ForceMate, &MateOracle::cut_short, &MateOracle::quick_only,
      &MateOracle::nodes_used, &MateOracle::searches, &MateOracle::Record::verdict,
      &MateOracle::Record::stage, &MateOracle::Record::nodes, &MateOracle::Options::total_nodes,
      &MateOracle::Options::should_stop, &Winnability::stage, &Winnability::mate_line,
      &Winnability::blockade, &Winnability::nodes, &Winnability::interrupted, &Blockade::walls,
      &Blockade::king_region, kNodeBudgetCeiling, &QuickWinnability, &Line::position, &Line::moves,
      &Line::plies, &Line::repeatable_plies, &Line::Reserve, &Line::Play, &Line::Note, &Line::Jump,
      &Line::HasOccurred, &Line::WouldHaveOccurred);
  const Position position = *ParseFen("4k3/8/8/8/8/8/4P3/4K3 w");
  EXPECT_EQ(QuickUnwinnable(position, Color::kBlack), Stage::kMaterial);
  const Winnability analysis =
      AnalyzeWinnability(position, Color::kWhite, kDefaultNodeBudget, [] { return false; });
  EXPECT_EQ(analysis.verdict, AnalyzeWinnability(position, Color::kWhite).verdict);
  EXPECT_FALSE(Describe(analysis, position, Color::kWhite).empty());
  MateOracle oracle({.node_budget = 1000, .quick_only = false});
  EXPECT_EQ(NamedRulesets()[2].rules, *FindRuleset("fide"));
  Adjudicator adjudicator(position, NamedRulesets()[2].rules, oracle);
  EXPECT_EQ(adjudicator.Conclude(Adjudicator::Facts{Flags(), Color::kWhite, false}).result,
            Result::kDraw);
}

TEST(ReleasedNamesTest, Games) {
  Use(&GameState::rules, &GameState::category, &GameState::sequence, &GameState::start_time,
      &GameState::time, &GameState::outcome, &GameState::clock,
      &GameState::clocks_wait_for_first_moves, &GameState::stopped, &GameState::draw_offer,
      &GameState::takeback_offer, &GameState::quickplay, &GameState::touched, &GameState::offences,
      &GameState::scoresheet_excused, &Offences::illegal_moves, &Offences::wrong_claims,
      &Offences::misconduct, &QuickplayClaim::claimant, &QuickplayClaim::stage, &Irregularity::kind,
      &Irregularity::offender, &Irregularity::touched, &Jump::ply, &Jump::by_illegal_move,
      &Jump::position, &History::position, &History::moves_by_both, &History::Play,
      &History::PlayIllegal, &History::AmendLastReading, &History::SetUp, &History::start,
      &History::line, &History::moves_made, &History::readings, &History::jumps, &Ruling::article,
      &Ruling::message, &Ruling::position, &Ruling::move, &Ruling::violation, &Scope::actor,
      &Scope::venue, &Event::time, &Event::player, &Event::action, &Event::by_spectator,
      Game::kMostIrregularities);
  const absl::Duration minute = absl::Minutes(1);
  const Action actions[] = {
      event::Tick{},
      event::MakeMove{.text = "e2e5", .language = {}, .ply = 1, .lag = {}, .two_hands = false},
      event::PressClock{.other_hand = false},
      event::Touch{.square = Square(0)},
      event::Adjust{.square = Square(0)},
      event::RetractMove{},
      event::ClaimTouchMove{},
      event::ClaimIllegalMove{},
      event::OfferDraw{},
      event::AcceptDraw{},
      event::DeclineDraw{},
      event::ClaimDraw{.move = "", .language = {}},
      event::ClaimQuickplayDraw{},
      event::ClaimFlag{.order_unknown = false},
      event::Resign{},
      event::OfferTakeback{},
      event::AcceptTakeback{},
      event::DeclineTakeback{},
      event::GiveTime{.amount = minute},
      event::Abort{},
      event::Abandon{},
      event::StopClocks{.purpose = {}},
      event::ResumeClocks{},
      event::ReportSetup{.fault = {}, .correct = {}},
      event::Decide{.answer = Answer::kReject},
      event::ReportConduct{.offender = {}, .kind = {}, .penalty = {}, .amount = minute},
      event::ReportSpectator{},
      event::ReportAbsence{.absent = {}},
      event::CorrectClock{.remaining = {}},
      event::CorrectPosition{.target = 0}};
  for (size_t i = 0; i < std::size(actions); ++i) EXPECT_EQ(actions[i].index(), i);
  EXPECT_EQ(ScopeOf(actions[1]).actor, event::MakeMove::kScope.actor);

  MateOracle oracle;
  const Game start =
      Game::Start(GameOptions{*FindRuleset("fide"), TimeControl::ForBoth(*ParseShorthand("90")),
                              Position(), absl::UnixEpoch(), false},
                  oracle);
  Game game(start.state());
  EXPECT_EQ(
      game.Apply(Event{absl::UnixEpoch(), Color::kWhite, actions[1], false}, oracle)->decision,
      Decision::kIrregular);
  EXPECT_EQ(game.state().unpressed, Color::kWhite);
  EXPECT_EQ(game.state().irregularities.at(0).ply, 0);
  EXPECT_NE(ToPgn(game.state(), {{"White", "A"}}).find("e2-e5"), std::string::npos);
  History history = game.state().history;
  history.Replay([](const History::Step& step) {
    EXPECT_TRUE(step.before == Position() && step.move.to() == Square(4, 4) && !step.legal &&
                !step.after_correction);
    EXPECT_EQ(step.reading, absl::Minutes(90));
  });
  history.RewindTo(0);
  EXPECT_EQ(history.plies(), 0);
  EXPECT_NE(game.state().position(), Position());
}

// The names that came with variants, sites and electronic boards.

template <typename Signature>
Signature* Overload(Signature* function) {
  return function;
}
template <typename Signature, typename Class>
Signature Class::* Member(Signature Class::* function) {
  return function;
}

static_assert(InOrder(2, Variant::kThreeCheck, Variant::kKingOfTheHill, Variant::kRacingKings,
                      Variant::kHorde, Variant::kAntichess, Variant::kAtomic,
                      Variant::kCrazyhouse));
static_assert(InOrder(20, Reason::kCaptureCompulsory, Reason::kExplodesOwnKing,
                      Reason::kKingCannotCapture, Reason::kGivesCheck, Reason::kNotInHand,
                      Reason::kDropOnOccupiedSquare, Reason::kPawnDropOnEndRank,
                      Reason::kNoCastling, Reason::kGameOver));
static_assert(InOrder(5, PgnResult::kHalfToWhite, PgnResult::kHalfToBlack));
static_assert(InOrder(0, PgnGame::Token::Kind::kWord, PgnGame::Token::Kind::kComment,
                      PgnGame::Token::Kind::kLineComment, PgnGame::Token::Kind::kNag,
                      PgnGame::Token::Kind::kOpen, PgnGame::Token::Kind::kClose));
static_assert(InOrder(3, CategoryScheme::kUsChess, CategoryScheme::kChessCom));
static_assert(InOrder(0, BareTime::kMinutes, BareTime::kSeconds));
static_assert(InOrder(7, Result::kHalfToWhite, Result::kHalfToBlack));
static_assert(InOrder(21, Termination::kDeclared, Termination::kVariantRule));
static_assert(InOrder(3, MateTest::kChessCom));
static_assert(InOrder(3, BothFlags::kPlayOnUntilLastPeriod));
static_assert(InOrder(3, Scorekeeping::kUnlessEitherIsShort));
static_assert(InOrder(6, Answer::kUphold));
static_assert(InOrder(0, Score::kPoint, Score::kHalfPoint, Score::kNothing));
static_assert(InOrder(
    0, RulingCode::kTimePasses, RulingCode::kMovePlayed, RulingCode::kMoveCompleted,
    RulingCode::kIllegalMoveCompleted, RulingCode::kClockHandedBack, RulingCode::kTouchObliges,
    RulingCode::kTouchObligesNothing, RulingCode::kAdjusted, RulingCode::kMoveTakenBack,
    RulingCode::kTouchMoveUpheld, RulingCode::kIllegalMoveUpheld, RulingCode::kMoveStands,
    RulingCode::kDrawOffered, RulingCode::kDrawDeclined, RulingCode::kGameEnded,
    RulingCode::kBothFlagsPlayOn, RulingCode::kTakebackOffered, RulingCode::kTakebackAccepted,
    RulingCode::kTakebackDeclined, RulingCode::kTimeGiven, RulingCode::kClocksStopped,
    RulingCode::kClocksResumed, RulingCode::kGameRestarted, RulingCode::kBoardTransferred,
    RulingCode::kWarned, RulingCode::kTimePenalty, RulingCode::kSpectatorSentOut,
    RulingCode::kClockCorrected, RulingCode::kPositionCorrected, RulingCode::kClaimRejected,
    RulingCode::kClaimWatched, RulingCode::kIllegalMove, RulingCode::kTouchMoveBroken,
    RulingCode::kTwoHands, RulingCode::kOtherHand, RulingCode::kPressWithoutMove,
    RulingCode::kPromotionOwed, RulingCode::kAwaitingArbiter, RulingCode::kGameOver,
    RulingCode::kBySpectator, RulingCode::kArbiterOnly, RulingCode::kPlayersOnly,
    RulingCode::kOnlineOnly, RulingCode::kOverTheBoardOnly, RulingCode::kNotInThisGame,
    RulingCode::kTooManyIrregularities, RulingCode::kWrongPly, RulingCode::kNotYourTurn,
    RulingCode::kPieceReleased, RulingCode::kPlayStopped, RulingCode::kPlayNotStopped,
    RulingCode::kNoMoveToComplete, RulingCode::kEmptySquare, RulingCode::kNothingToTakeBack,
    RulingCode::kNothingToClaim, RulingCode::kMoveNotCompleted, RulingCode::kTooEarly,
    RulingCode::kTooLate, RulingCode::kNoOffer, RulingCode::kWrongClaim,
    RulingCode::kIrregularMovePending, RulingCode::kNoFlagDown, RulingCode::kUntimed,
    RulingCode::kPurposeNeeded, RulingCode::kNothingToDecide, RulingCode::kAnswerNotOpen,
    RulingCode::kNotAbsent, RulingCode::kNoSuchPly, RulingCode::kResultDeclared,
    RulingCode::kReopened, RulingCode::kEndingStands, RulingCode::kGameNotOver,
    RulingCode::kBerserk, RulingCode::kPremoveSet, RulingCode::kPremoveCancelled,
    RulingCode::kPremoveDropped, RulingCode::kUnreadableMove, RulingCode::kBoardUnchanged,
    RulingCode::kPieceInTheAir, RulingCode::kMoveAmended, RulingCode::kNoMoveFits,
    RulingCode::kSeveralMovesFit, RulingCode::kResultSignalled));
static_assert(InOrder(0, Incident::Kind::kIllegalMove, Incident::Kind::kWrongClaim,
                      Incident::Kind::kMisconduct, Incident::Kind::kOtherHand,
                      Incident::Kind::kGift, Incident::Kind::kClockCorrection,
                      Incident::Kind::kPositionCorrection, Incident::Kind::kMoveWithdrawn,
                      Incident::Kind::kBerserk, Incident::Kind::kResumed, Incident::Kind::kLateMove,
                      Incident::Kind::kResultDeclared, Incident::Kind::kReopened));
static_assert(InOrder(1, Question::kUnplayablePosition, Question::kIrregularEnding,
                      Question::kQuickplayClaim, Question::kQuickplayWatch,
                      Question::kQuickplayFlag, Question::kSetupComplaint));
static_assert(InOrder(0, Phase::kPlaying, Phase::kIrregular, Phase::kStopped, Phase::kReferred,
                      Phase::kOver));
static_assert(InOrder(0, Standing::kWaiting, Standing::kToMove, Standing::kMoved,
                      Standing::kAnswered));
static_assert(InOrder(11, Finding::Kind::kFalseClaim, Finding::Kind::kResultSignal,
                      Finding::Kind::kUnreadableTag, Finding::Kind::kEncoding));
static_assert(InOrder(0, Finding::Severity::kError, Finding::Severity::kWarning));

[[maybe_unused]] void UseBoardNames() {
  Use(&Attempt::drop, &SquareSet::begin, &SquareSet::end,
      Member<SquareSet(Color) const, Board>(&Board::pieces),
      Member<SquareSet(Role) const, Board>(&Board::pieces),
      Member<SquareSet(Color, Role) const, Board>(&Board::pieces), &Board::Shift, &Move::Drop,
      &Move::is_drop, &Move::victim, &Move::has_known_kind, &ValidCastlingRooks,
      &CouldHaveBeenPassed, &Position::PlayInPlace, &Perft, &Explain, &ExplainMovement,
      &MakeViolation, &NamePieces);
}

[[maybe_unused]] void UseNotationNames() {
  Use(&PgnGame::Ply::comments, &PgnGame::Token::kind, &PgnGame::Token::text,
      &PgnGame::DoubtfulComment::where, &PgnGame::DoubtfulComment::ply,
      &PgnGame::DoubtfulComment::last_word, &PgnGame::plies, &PgnGame::tag_filter,
      &PgnGame::is_ascii, &PgnGame::has_variations, &PgnGame::forfeit, &PgnGame::last_comment,
      &PgnGame::doubtful_comments, &PgnGame::head, &PgnGame::movetext, &PgnGame::tokens,
      PgnReader::kMostTags, PgnReader::kMostTokens, kClockAdjustedCommand, &ParseSetup,
      Overload<std::string(const arbiter::Setup&, CastlingStyle)>(&ToFen),
      Overload<std::string(const Position&, CastlingStyle)>(&ToFen), &ReadMove, &NeedsNoLanguage,
      &ToUnmarkedSan, &WithChoices, &PgnSplitter::Feed, &PgnSplitter::Finish, &PgnSplitter::Next,
      &PgnSplitter::held_bytes, &PgnTag::Value, &PgnGame::NumberBefore, &PgnGame::FindTag,
      &FindClockCommand, &IsAnnotation, &PgnReader::KeepTokens, &PgnReader::skipped_lines,
      &PgnReader::Open, &PgnReader::Next, &PgnWriter::AddTag, &PgnWriter::AddStartTags,
      &PgnWriter::AddMove, &PgnWriter::AddComment, &PgnWriter::AddAnnotation, &PgnWriter::AddClock,
      &PgnWriter::AddAdjustedClock, &PgnWriter::AddMoveAsComment, &PgnWriter::CopyTag,
      &PgnWriter::CopyWord, &PgnWriter::CopyLine, &PgnWriter::AddMoveText, &PgnWriter::Finish);
}

[[maybe_unused]] void UseWinnabilityNames() {
  Use(&Blockade::mate_squares, &Winnability::verdict, &Blockade::proves_unwinnable,
      Overload<std::optional<Stage>(const Position&, Color)>(&QuickUnwinnable),
      Overload<std::optional<Stage>(const Position&, Color, int64_t&, int64_t)>(&QuickUnwinnable),
      Overload<Winnability(const Position&, Color, int64_t, absl::FunctionRef<bool()>)>(
          &AnalyzeWinnability),
      Overload<Winnability(const Position&, Color, int64_t)>(&AnalyzeWinnability), &SearchMemory,
      Overload<std::string(const Winnability&, const Position&, Color)>(&Describe));
}

[[maybe_unused]] void UseClockNames() {
  Use(&Period::hourglass, &LagAllowance::saves_flag, &LagAllowance::quota_gain,
      &TimeControl::margin, &Clock::Side::overrun, &Clock::Side::lag_quota, &Clock::Side::berserk,
      ClockCeiling::kRounding, &TimeControlReading::periods, &TimeControlReading::assumed,
      kFewestMinutesBeforeMoves, &Decimal::whole, &Decimal::billionths, &TimeControl::ForBoth,
      &LichessQuotaGain, &Categorize, &IsBlitzOrFaster, &IsRapidOrFaster, &Clock::remaining,
      &Clock::balance, &Clock::AdvanceTo, &Clock::Resume, &Clock::Press, &Clock::JudgeArrival,
      &Clock::PayForMove, &Clock::ForgoIncrement, &ClockCeiling::most, &ClockCeiling::delay,
      &ClockCeiling::Allows, &ClockCeiling::Move, &ClockCeiling::Set, &ReadTimeControl,
      &ParseShorthand, &ToPgnTimeControl, &ReadTimeControlInWords, &Decimal::Times,
      &TimeScanner::AtEnd, &TimeScanner::Take, &TimeScanner::TakeNumber,
      &TimeScanner::TakeMoveCount, &TimeScanner::TakeUnit, &TimeScanner::Unexpected);
}

[[maybe_unused]] void UseVariantsNames() {
  Use(kChecksToWin, &Extras::promoted, &Extras::pockets, &Extras::checks_given,
      &VariantEnding::winner, &VariantEnding::why, &VariantRules::Facts::variant,
      &VariantRules::Facts::name, &VariantRules::Facts::keywords, &VariantRules::Facts::article,
      &VariantRules::Facts::start, &VariantRules::Facts::promotions, &VariantRules::Facts::castles,
      &VariantRules::Facts::has_pockets, &VariantRules::Facts::counts_checks, &Situation::Start,
      &Situation::Create, &Situation::Parse, &Situation::is_variant, &Situation::rules,
      &Situation::extras, &Situation::Ending, &Situation::Repeats, &Situation::InCheck,
      &Situation::Play, &Situation::After, &WinnerOnBoard, &LacksMaterial, &IsDrawnByMaterial,
      &WinningVerb, &VariantRules::facts, &VariantRules::FindFaults, &VariantRules::Ending,
      &VariantRules::Moves, &VariantRules::Play, &VariantRules::Objection, &VariantRules::Distance,
      &VariantRules::InCheck, &VariantRules::WhyHopeless, &VariantRules::LacksMaterial,
      &VariantRules::IsDrawnByMaterial, &AnalyzeChances, &QuickChances, &DescribeChances);
}

[[maybe_unused]] void UseRulesNames() {
  Use(&MateOracle::Options::node_budget, &MateOracle::Options::quick_only,
      articles::kQuickplayInBlitz, articles::kLatePress, articles::kOtherHand,
      articles::kFlagDrawsByPlay, articles::kChoiceOfPiece, articles::kIllegalMoveInBlitz,
      articles::kDeclaredResult, &Ruleset::claim_before_press, &Ruleset::unreplaced_pawn_is_illegal,
      &Ruleset::time_pressure_illegal_move_stands_after, &Ruleset::first_period_limits_absence,
      &Ruleset::draw_offer_saves_flag, &Ruleset::draw_offer_claims,
      &Ruleset::least_time_without_base, &Ruleset::draw_odds, &Ruleset::missed_first_move_loses,
      &Ruleset::leaving_early_aborts, &Ruleset::unreadable_move_is_illegal,
      &Ruleset::forfeit_needs_mating_chances, &Adjudicator::Facts::flags,
      &Adjudicator::Facts::resigned, &Adjudicator::Facts::full_search, &Line::Advance,
      &Line::Truncate, &Line::Recall, &MateOracle::Charge, &IsAutomatic, &TakesAnyText,
      &StartingTime, &StartingClock, &CheckPlayable, &NamedRulesets, &FindRuleset,
      &Adjudicator::Conclude);
}

[[maybe_unused]] void UseGameNames() {
  Use(&Scope::after_the_end, event::Tick::kScope, &event::MakeMove::text,
      &event::MakeMove::language, &event::MakeMove::ply, &event::MakeMove::lag,
      &event::MakeMove::two_hands, &event::MakeMove::comment, &event::MakeMove::remaining,
      event::PressClock::kScope, &event::PressClock::other_hand, event::Touch::kScope,
      &event::Touch::square, event::Adjust::kScope, &event::Adjust::square,
      event::RetractMove::kScope, event::ClaimTouchMove::kScope, event::ClaimIllegalMove::kScope,
      event::OfferDraw::kScope, event::AcceptDraw::kScope, event::DeclineDraw::kScope,
      event::ClaimDraw::kScope, &event::ClaimDraw::move, &event::ClaimDraw::language,
      event::ClaimQuickplayDraw::kScope, event::ClaimFlag::kScope, &event::ClaimFlag::order_unknown,
      event::Resign::kScope, event::OfferTakeback::kScope, event::AcceptTakeback::kScope,
      event::DeclineTakeback::kScope, event::GiveTime::kScope, &event::GiveTime::amount,
      event::Abort::kScope, event::Abandon::kScope, event::StopClocks::kScope,
      &event::StopClocks::purpose, event::ResumeClocks::kScope, event::ReportSetup::kScope,
      &event::ReportSetup::fault, &event::ReportSetup::correct, event::Decide::kScope,
      &event::Decide::answer, event::ReportConduct::kScope, &event::ReportConduct::offender,
      &event::ReportConduct::kind, &event::ReportConduct::penalty, &event::ReportConduct::amount,
      &event::ReportConduct::opponent_score, event::ReportSpectator::kScope,
      event::ReportAbsence::kScope, &event::ReportAbsence::absent, event::CorrectClock::kScope,
      &event::CorrectClock::remaining, event::CorrectPosition::kScope,
      &event::CorrectPosition::target, event::DeclareResult::kScope,
      event::DeclareResult::kLongestReason, &event::DeclareResult::result,
      &event::DeclareResult::reason, event::Reopen::kScope, event::Berserk::kScope,
      event::Premove::kScope, &event::Premove::text, &event::Premove::language,
      event::SeeBoard::kScope, &event::SeeBoard::placement, &event::SeeBoard::remaining,
      event::ReportTouch::kScope, &event::ReportTouch::offender, &event::ReportTouch::squares,
      event::ReportIllegalMove::kScope, &event::ReportIllegalMove::offender,
      &event::ReportIllegalMove::text, &event::ReportIllegalMove::language,
      event::ReportFlag::kScope, &event::ReportFlag::down, &event::ReportFlag::first,
      &RulingFacts::player, &RulingFacts::clock, &RulingFacts::time, &RulingFacts::count,
      &RulingFacts::square, &RulingFacts::squares, &RulingFacts::result, &RulingFacts::text,
      &RulingFacts::late_by, &RulingFacts::lag, &Ruling::decision, &Ruling::code, &Ruling::facts,
      &Ruling::reply, &History::Step::move, &History::Step::legal, &History::Step::after_correction,
      &History::Step::reading, &History::Step::queened, &History::Comment::ply,
      &History::Comment::text, History::kLongestComment, History::kMostCommentBytes,
      &History::Place::ply, &History::Place::position, &History::Place::repeatable_plies,
      &History::Place::moves_made, &History::Place::last_ply, &History::Place::last_reading,
      &History::Place::reading_bytes, &History::Place::jumps, &History::bookmarks,
      &History::earlier_moves, &History::comments, &History::before_last, &Incident::kind,
      &Incident::ply, &Incident::time, &Incident::player, &Incident::clock, &Incident::amount,
      &Incident::misconduct, &Incident::text, &Incident::late_by, &Incident::lag, &Incident::ending,
      &Irregularity::ply, &SetupComplaint::player, &SetupComplaint::fault, &QueuedMove::player,
      &QueuedMove::text, &GameState::history, &GameState::unpressed, &GameState::irregularities,
      &GameState::late_press, &GameState::stopped_for_referral, &GameState::complaint,
      &GameState::incidents, &GameState::first_move_time, &GameState::first_move_left,
      &GameState::premove, &GameState::reopened, &GameState::press_implied,
      &GameState::revisable_plies, &GameState::shown_at, &GameState::glimpsed,
      &Resumption::Ply::move, &Resumption::Ply::reading, &Resumption::Ply::comment,
      Resumption::kLatestMove, &Resumption::plies, &Resumption::remaining, &Resumption::berserk,
      &GameOptions::rules, &GameOptions::time_control, &GameOptions::position, &GameOptions::time,
      &GameOptions::start_clocks_after_first_moves, &GameOptions::first_move_time,
      &GameOptions::resume, kIrregularPlyTag, kSetUpNote, kIllegalMoveNote, kDeclaredResultTag,
      kDrawOddsTag, &Referral::question, &Referral::article, &Referral::message, &Referral::answers,
      &Referral::blocks_play, &Referral::breach, &Turn::phase, &Turn::standing,
      &Turn::may_put_right, &Turn::referral, &GameView::Player::must_keep_score,
      &GameView::Player::awaiting_press, &GameView::ruleset, &GameView::turn, &GameView::in_check,
      &GameView::flag_time, &GameView::flagged, &GameView::claimable_draws, &GameView::touched,
      &GameView::moves_owed, &GameView::awaiting_press, &GameView::move_incomplete,
      &GameView::players, &GameView::check_square, &PlyView::ply, &PlyView::before, &PlyView::move,
      &PlyView::legal, &PlyView::captured, &PlyView::remaining, &PlyView::comment, &History::plies,
      &History::moves_by, &History::AmendReading, &History::AddComment, &History::CommentBytes,
      &History::RewindTo, &History::PlaceAt, &History::Replay, &History::ReplayLast,
      &History::RecallPositions, &History::IsSound, &Incident::sets_clock, &Irregularity::number,
      &GameState::position, &Game::Start, &Game::state, &Game::Apply, &ToPgn, &Turn::owes_press,
      &CapturedBy, &VisitPlies, &VisitLastPly, &MaterialBalance, &ViewOf, &LegalMovesOf);
}

[[maybe_unused]] void UseReviewNames() {
  Use(&Finding::kind, &Finding::severity, &Finding::candidates, &Review::Ply::before,
      &Review::Ply::move, &Review::Ply::remaining, &Review::Ply::comment, &Review::plies,
      &Review::findings, &Review::notes, &Review::pgn, &Review::repaired, &Review::moves,
      &ReviewOptions::rules, &ReviewOptions::language, &ReviewOptions::check_clocks,
      &ReviewOptions::max_plies, &ReviewOptions::max_variation_depth, &ReviewOptions::search,
      &ReviewOptions::repair, &ReviewOptions::check_variations, &ReviewOptions::time_control,
      &ReviewOptions::repair_nodes, &ReviewOptions::keep_moves, &Reviewer::Open, &Reviewer::Next,
      &Reviewer::skipped_lines);
}

TEST(ReleasedNamesTest, ASituationIsAPosition) {
  const Situation situation = Position();
  const Position copy = situation;
  const Position* base = &situation;
  EXPECT_EQ(situation, copy);
  EXPECT_EQ(Perft(situation, 1), LegalMoves(situation).size());
  EXPECT_EQ(ToFen(situation), ToFen(*base));
  const Attempt attempt = *ReadMove(situation, "e4");
  const Move move = *Resolve(situation, attempt);
  EXPECT_EQ(ResolveOrNoMove(situation, attempt), move);
  EXPECT_TRUE(IsLegal(situation, move) && HasLegalMove(situation) && !IsCheckmate(situation));
  EXPECT_EQ(ToSan(situation, move), "e4");
  const Violation violation = Explain(situation, *ReadMove(situation, "e5"));
  EXPECT_EQ(MessageWithCandidates(situation, violation), violation.message);
}

TEST(ReleasedNamesTest, WordsKeepTheirShape) {
  EXPECT_EQ(MakeViolation(Reason::kNoPiece, "", {}, {}, "no piece.").message, "No piece.");
  EXPECT_EQ(NamePieces(Position().board(), Square(0)), "the rook on a1");
  EXPECT_EQ(WinningVerb(Position()), "mate");
  const Situation blown_up = *Situation::Parse("8/8/8/8/8/8/8/K7 b", Variant::kAtomic);
  EXPECT_EQ(blown_up.Ending()->why, "$1's king is blown up.");
  EXPECT_EQ(blown_up.rules().WhyHopeless(blown_up, Color::kWhite),
            "a lone king can neither capture nor check.");
}

}  // namespace
}  // namespace arbiter
