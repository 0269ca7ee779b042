// The fields of a ruleset. A row gives the type, the name, the value under `online`, and then the
// named rulesets that differ. It declares the member of `Ruleset`, reads and writes the API's field
// of the same name, and stores it in tokens.
//
// Add rows at the end. Tokens rest on a released row's name, its place and its `online` value, and
// after the first 39 rows on its other values too.
// Whoever includes this file defines ARBITER_RULE.

ARBITER_RULE(Rulebook, rulebook, Rulebook::kFide,
             {kClub, Rulebook::kClub}, {kUsChess, Rulebook::kUsChess})
ARBITER_RULE(Completion, completion, Completion::kOnReceipt,
             {kClub, Completion::kOnRelease}, {kFide | kUsChess, Completion::kOnPress})
ARBITER_RULE(CategoryScheme, categories, CategoryScheme::kFide,
             {kClub, CategoryScheme::kClub}, {kUsChess, CategoryScheme::kUsChess},
             {kLichess, CategoryScheme::kLichess}, {kChessCom, CategoryScheme::kChessCom})

ARBITER_RULE(DrawRule, threefold, DrawRule::kClaim,
             {kClub, DrawRule::kAutomaticOrDeclare}, {kFide | kUsChess, DrawRule::kClaimOrDeclare},
             {kChessCom | kEngines, DrawRule::kAutomatic})
ARBITER_RULE(DrawRule, fifty_moves, DrawRule::kClaim,
             {kFide | kUsChess, DrawRule::kClaimOrDeclare},
             {kClub | kLichess | kChessCom | kEngines, DrawRule::kAutomatic})
ARBITER_RULE(bool, fivefold, true, {kClub | kChessCom | kEngines, false})
ARBITER_RULE(bool, seventy_five_moves, true, {kClub | kLichess | kChessCom | kEngines, false})
ARBITER_RULE(MateTest, dead_position, MateTest::kExact,
             {kLichess | kEngines, MateTest::kMaterial}, {kChessCom, MateTest::kChessCom})
// Otherwise only the player to move.
ARBITER_RULE(bool, either_player_claims, true, {kClub | kFide | kUsChess, false})
ARBITER_RULE(BySpeed<absl::Duration>, wrong_claim_penalty, {},
             {kFide, {kTwoMinutes, kOneMinute}}, {kUsChess, {kTwoMinutes, kTwoMinutes}})
ARBITER_RULE(bool, wrong_claim_plays_move, false, {kFide | kUsChess, true})
// By each side.
ARBITER_RULE(int32_t, moves_before_agreement, 0, {kFide | kLichess, 1})
ARBITER_RULE(bool, resignation_needs_mating_chances, true,
             {kClub | kUsChess | kLichess | kChessCom | kEngines, false})

ARBITER_RULE(FlagCaller, flag_caller, FlagCaller::kAutomatic,
             {kClub | kFide, FlagCaller::kPlayerOrArbiter}, {kUsChess, FlagCaller::kPlayer})
ARBITER_RULE(MateTest, flag_test, MateTest::kExact,
             {kUsChess, MateTest::kUsChess}, {kLichess | kEngines, MateTest::kMaterial},
             {kChessCom, MateTest::kChessCom})
ARBITER_RULE(BothFlags, both_flags, BothFlags::kFirstLosesElseDraw,
             {kClub, BothFlags::kDraw}, {kFide, BothFlags::kFirstLosesElsePlayOn},
             {kUsChess, BothFlags::kPlayOnUntilLastPeriod})
ARBITER_RULE(bool, quickplay_claims, false, {kClub | kFide, true})
ARBITER_RULE(absl::Duration, quickplay_rejection_penalty, {}, {kFide, kTwoMinutes})
// How late a player may arrive.
ARBITER_RULE(absl::Duration, default_time, {}, {kUsChess, absl::Hours(1)})

ARBITER_RULE(BySpeed<absl::Duration>, illegal_move_penalty, {},
             {kClub | kUsChess, {kTwoMinutes, kTwoMinutes}}, {kFide, {kTwoMinutes, kOneMinute}})
// 0 for never.
ARBITER_RULE(BySpeed<int32_t>, illegal_moves_to_lose, {},
             {kClub, {3, 3}}, {kFide, {2, 2}}, {kUsChess, {.blitz = 1}}, {kEngines, {1, 1}})
// Plies after an illegal move before it stands; 0 for never.
ARBITER_RULE(BySpeed<int32_t>, illegal_move_stands_after, {},
             {kClub | kFide, {.rapid = 1}}, {kUsChess, {20, 20, 1}})

ARBITER_RULE(WrongSetup, wrong_setup, WrongSetup::kCancel,
             {kClub, WrongSetup::kRestart},
             {kLichess | kChessCom | kEngines, WrongSetup::kNotApplicable})
// Moves by each side; 0 for never.
ARBITER_RULE(BySpeed<int32_t>, wrong_setup_stands_after, {},
             {kClub, {.rapid = 3}}, {kFide, {.rapid = 10}}, {kUsChess, {10, 10, 1}})

ARBITER_RULE(Scorekeeping, scorekeeping, Scorekeeping::kNone,
             {kClub, Scorekeeping::kUnlessShortOfTime},
             {kFide, Scorekeeping::kUnlessShortInThisPeriod},
             {kUsChess, Scorekeeping::kUnlessEitherIsShort})
ARBITER_RULE(ConductPenalties, conduct_penalties, (ConductPenalties{Penalty::kLoss, Penalty::kLoss}))
// Added or taken where the arbiter names none.
ARBITER_RULE(absl::Duration, conduct_time, absl::Minutes(2))

// A draw may also be claimed between one's move and its press.
ARBITER_RULE(bool, claim_before_press, false, {kUsChess, true})
// A pawn left on the last rank is an illegal move and becomes a queen. Otherwise its player chooses
// the piece, on that player's own time.
ARBITER_RULE(bool, unreplaced_pawn_is_illegal, true, {kUsChess, false})
// Replaces `illegal_move_stands_after` while either side is short of time; 0 for no such rule.
ARBITER_RULE(int32_t, time_pressure_illegal_move_stands_after, 0, {kUsChess, 4})
// Nobody may be later than the first period is long.
ARBITER_RULE(bool, first_period_limits_absence, false, {kUsChess, true})
// A flag draws while the opponent has an offer open.
ARBITER_RULE(bool, draw_offer_saves_flag, false, {kLichess, true})
// An offer draws at once on a third occurrence, or from a side that cannot lose by material.
ARBITER_RULE(bool, draw_offer_claims, false, {kLichess, true})
// What a clock starts with in a game such as 0+1.
ARBITER_RULE(absl::Duration, least_time_without_base, {}, {kLichess, absl::Seconds(3)})

// Armageddon: this side wins a drawn game.
ARBITER_RULE(std::optional<Color>, draw_odds, {})
// Otherwise missing its deadline aborts the game.
ARBITER_RULE(bool, missed_first_move_loses, false, {kChessCom | kEngines, true})
// Online, before both sides have moved.
ARBITER_RULE(bool, leaving_early_aborts, true, {kChessCom | kEngines, false})
// Online. Otherwise it is malformed input.
ARBITER_RULE(bool, unreadable_move_is_illegal, false, {kEngines, true})
// A loss by illegal moves or by leaving is a draw if the opponent cannot mate.
ARBITER_RULE(bool, forfeit_needs_mating_chances, true, {kEngine | kFastchess, false})
ARBITER_RULE(bool, wrong_claim_offers_draw, true, {kLichess, false})
// A player offers again only after more than so many; 0 for no such rule.
ARBITER_RULE(int32_t, plies_between_draw_offers, 0, {kLichess, 20})
// Of one's own draw offer or takeback request.
ARBITER_RULE(bool, declining_withdraws, false, {kLichess, true})
// Asking while the opponent asks accepts their request.
ARBITER_RULE(bool, crossed_takebacks_agree, false, {kLichess, true})
// By each side.
ARBITER_RULE(int32_t, moves_before_takeback, 0, {kLichess, 1})
// After a request that came to nothing, times the square of the number of those.
ARBITER_RULE(absl::Duration, takeback_wait, {}, {kLichess, absl::Seconds(10)})
// Otherwise the asker has the time from just after the move.
ARBITER_RULE(bool, takeback_refunds_asker, true, {kLichess, false})
ARBITER_RULE(bool, takeback_ends_draw_offer, true, {kLichess, false})
// Online, of a move that ends the game.
ARBITER_RULE(bool, last_move_earns_increment, true, {kLichess, false})
// Of a flag for a lag quota; zero for no bound.
ARBITER_RULE(absl::Duration, longest_quota_wait, {}, {kLichess, absl::Seconds(2)})
// Otherwise until the player's own first move.
ARBITER_RULE(bool, berserk_until_both_moved, false, {kLichess, true})
// A clock that shows this much takes no gift; zero for no such rule.
ARBITER_RULE(absl::Duration, gift_ceiling, {}, {kLichess, absl::Hours(2)})
// A move after more than so many draws the game; 0 for no such rule.
ARBITER_RULE(int32_t, most_plies, 0, {kLichess, 600})
// Missing its deadline then neither loses nor aborts.
ARBITER_RULE(bool, missed_first_move_starts_clock, false)
// Of PGN's "1/86400". Otherwise unused time carries over, as the standard has it.
ARBITER_RULE(bool, pgn_time_is_per_move, false, {kChessCom, true})
// A player who is gone for too long loses with no claim.
ARBITER_RULE(bool, leaving_forfeits, false, {kChessCom, true})
// 0 for no limit but the API's.
ARBITER_RULE(int32_t, most_premoves, 0, {kChessCom, 5})
// Of one that waited for its turn, and of a planned reply.
ARBITER_RULE(absl::Duration, premove_cost, {}, {kChessCom, absl::Milliseconds(100)})
ARBITER_RULE(bool, two_hands_is_illegal, true, {kUsChess, false})
// Otherwise a claimant who has completed a move since the illegal one gets no time.
ARBITER_RULE(bool, late_claim_earns_time, true, {kUsChess, false})
// Of a king that was left in check.
ARBITER_RULE(bool, taking_king_claims_in_blitz, false, {kUsChess, true})
// By a flag or an illegal move. It takes two minor pieces, a pawn, a rook or a queen.
ARBITER_RULE(bool, win_in_blitz_needs_material, false, {kUsChess, true})
// Otherwise a flag loses whatever stands on the board.
ARBITER_RULE(bool, flag_needs_mating_chances, true, {kFastchess, false})
// Where a loss needs mating chances, this replaces `flag_test` and `dead_position`.
ARBITER_RULE(bool, any_piece_can_mate, false, {kCutechess, true})
ARBITER_RULE(bool, clock_starts_with_increment, false, {kCutechess | kFastchess, true})
// A move that uses all the time left, and all the margin, is not late.
ARBITER_RULE(bool, zero_is_in_time, false, {kCutechess | kFastchess, true})
ARBITER_RULE(MoveNotation, move_notation, MoveNotation::kAny,
             {kCutechess, MoveNotation::kSanOrUci}, {kFastchess, MoveNotation::kUci})
// Otherwise as fastchess does.
ARBITER_RULE(bool, adjudicates_as_cutechess, false, {kCutechess, true})
