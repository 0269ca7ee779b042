#include "core/board/violation.h"

#include "absl/strings/str_join.h"
#include "core/notation/move_reader.h"
#include "gtest/gtest.h"
#include "tests/support/support.h"

namespace arbiter {
namespace {

struct Case {
  const char* fen;
  const char* move;
  Reason reason;
  const char* article;
  const char* squares;
  Variant variant = Variant::kStandard;
};

constexpr Case kCases[] = {
    {"", "e4e5", Reason::kNoPiece, "FIDE 3.10.2", "e4"},
    {"4k3/8/8/8/8/8/8/4K3 w", "Qd4", Reason::kNoPiece, "FIDE 3.10.2", "d4"},
    {"", "e7e5", Reason::kNotYourTurn, "FIDE 1.2", "e7"},
    {"", "Ng8f6", Reason::kNotYourTurn, "FIDE 1.2", "g8"},
    {"4k1n1/8/8/8/8/8/8/4K3 w", "Nf6", Reason::kNotYourTurn, "FIDE 1.2", "g8"},
    {"8/3k4/7R/8/4K3/8/4P3/8 b", "Kd5", Reason::kWrongMovement, "FIDE 3.8.1", "d7 d5"},
    {"", "Ne2", Reason::kOwnPieceOnTarget, "FIDE 3.1", "g1 e2"},
    {"", "g1g3", Reason::kWrongMovement, "FIDE 3.6", "g1 g3"},
    {"", "e2e5", Reason::kWrongMovement, "FIDE 3.7", "e2 e5"},
    {"", "Bc4", Reason::kPathBlocked, "FIDE 3.5", "f1 e2"},
    {"4k3/8/8/8/8/4n3/4P3/4K3 w", "e4", Reason::kPathBlocked, "FIDE 3.7", "e2 e3"},
    {"", "exd3", Reason::kNothingToCapture, "FIDE 3.7.3", "e2 d3"},
    {"4k3/4r3/8/8/8/8/4N3/4K3 w", "Nc3", Reason::kPinned, "FIDE 3.9.2", "e2 e1 e7"},
    {"4k3/4r3/8/8/8/8/P7/4K3 w", "a3", Reason::kLeavesKingInCheck, "FIDE 3.9.2", "e1 e7"},
    {"4k3/3r4/8/8/8/8/8/4K3 w", "Kd1", Reason::kKingIntoCheck, "FIDE 3.9.2", "d1 d7"},
    {"4k3/8/8/8/8/8/8/r3K3 w", "Kf1", Reason::kKingIntoCheck, "FIDE 3.9.2", "f1 a1"},
    {"4k3/8/8/8/8/8/8/4K2R w -", "O-O", Reason::kCastlingRightLost, "FIDE 3.8.2.1", "e1"},
    {"4k3/8/8/8/8/8/8/RN2K3 w Q", "O-O-O", Reason::kCastlingPathBlocked, "FIDE 3.8.2.2", "b1"},
    {"4k3/4r3/8/8/8/8/8/4K2R w K", "O-O", Reason::kCastlingOutOfCheck, "FIDE 3.8.2.2", "e1 e7"},
    {"4k3/8/8/8/8/8/5r2/4K2R w K", "e1g1", Reason::kCastlingThroughCheck, "FIDE 3.8.2.2", "f1 f2"},
    {"4k3/6r1/8/8/8/8/8/4K2R w K", "O-O", Reason::kCastlingIntoCheck, "FIDE 3.8.2.2", "g1 g7"},
    {"4k3/8/8/3pP3/8/8/8/4K3 w - -", "exd6", Reason::kEnPassantExpired, "FIDE 3.7.3.2", "e5 d6 d5"},
    // Both pawns leave the rank.
    {"8/8/8/K1pP3r/8/8/8/7k w - c6 0 2", "dxc6", Reason::kLeavesKingInCheck, "FIDE 3.9.2",
     "a5 d5 h5"},
    {"5r1k/4P3/8/8/8/8/8/K7 w", "e8", Reason::kPromotionMissing, "FIDE 3.7.3.3", "e7 e8"},
    {"5r1k/4P3/8/8/8/8/8/K7 w", "e7e8", Reason::kPromotionMissing, "FIDE 3.7.3.3", "e7 e8"},
    {"5r1k/4P3/8/8/8/8/8/K7 w", "e8=K", Reason::kPromotionInvalid, "FIDE 3.7.3.3", "e7 e8"},
    {"", "e2e4q", Reason::kPromotionInvalid, "FIDE 3.7.3.3", "e2 e4"},
    {"4k3/8/8/8/8/8/4N3/1N2K3 w", "Nc3", Reason::kAmbiguous, "FIDE Appendix C", "b1 e2"},
    // The rook was shielding the king.
    {"4k3/8/8/8/8/8/8/rRK5 w B", "O-O-O", Reason::kCastlingIntoCheck, "FIDE 3.8.2.2", "c1 a1",
     Variant::kChess960},
    // K means the outer rook, and the inner one is in the way.
    {"4k3/8/8/8/8/8/8/1K3R1R w K", "O-O", Reason::kCastlingPathBlocked, "FIDE 3.8.2.2", "f1",
     Variant::kChess960},
};

TEST(ViolationTest, NamesTheReasonTheArticleAndTheSquares) {
  for (const Case& c : kCases) {
    SCOPED_TRACE(testing::Message() << c.fen << " " << c.move);
    const Position position = Fen(c.fen, c.variant);
    const Attempt attempt = ReadMove(position, c.move).value();
    ASSERT_FALSE(Resolve(position, attempt));
    const Violation violation = Explain(position, attempt);
    EXPECT_EQ(violation.reason, c.reason);
    EXPECT_EQ(violation.article, c.article);
    EXPECT_EQ(
        absl::StrJoin(violation.squares, " ", [](std::string* out, Square s) { *out += s.name(); }),
        c.squares);
    EXPECT_TRUE(violation.message.ends_with('.'));
  }
}

TEST(CastlingTest, TheRookMayCrossAnAttackedSquare) {
  EXPECT_TRUE(Legal(Fen("1r2k3/8/8/8/8/8/8/R3K3 w Q"), "O-O-O").is_castling());
}

TEST(CastlingTest, ARookThatRecapturesInTheCornerHasNoRight) {
  const Position position = After(Fen("4k3/8/8/3b4/8/8/7R/4K2R b K"), "Bxh1 Rxh1 Kd8");
  EXPECT_EQ(Explain(position, {.castling = Wing::kKingside}).reason, Reason::kCastlingRightLost);
}

}  // namespace
}  // namespace arbiter
