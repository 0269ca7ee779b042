// A position in any variant. The functions that take a `Position` have namesakes here, which a
// `Situation` finds by itself; in chess and Chess960 they only pass the call on.

#ifndef CORE_VARIANTS_SITUATION_H_
#define CORE_VARIANTS_SITUATION_H_

#include <array>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "absl/status/statusor.h"
#include "core/board/legal_moves.h"
#include "core/board/violation.h"
#include "core/notation/fen.h"
#include "core/notation/move_reader.h"
#include "core/notation/move_writer.h"

namespace arbiter {

class PgnWriter;
class VariantRules;

inline constexpr int kChecksToWin = 3;

// What a variant keeps besides the board.
struct Extras {
  using Pocket = std::array<uint8_t, 6>;  // By role. None is ever a king.
  friend bool operator==(const Extras&, const Extras&) = default;

  SquareSet promoted;
  ByColor<Pocket> pockets;
  ByColor<uint8_t> checks_given;
};

// The end of a game by its variant's own rule.
struct VariantEnding {
  std::optional<Color> winner;
  std::string_view why;  // A sentence, in which "$0" is the winner and "$1" the loser.
  const Phrase* sentence =
      nullptr;  // The same in the catalogue. Its argument, if any, is `subject`.
  Color subject = Color::kWhite;
};

// A `Position` knows only the rules of chess, so Arbiter's own code cannot take a `Situation` for
// one: it must ask `chess()`. Other programs keep the conversion that was released.
#ifdef ARBITER_OWN_CODE
#define ARBITER_CONVERSION_ACCESS private
#else
#define ARBITER_CONVERSION_ACCESS public
#endif

class Situation : ARBITER_CONVERSION_ACCESS Position {
 public:
  Situation() = default;
  // NOLINTNEXTLINE(google-explicit-constructor): every position is a situation.
  Situation(const Position& position) : Position(position) {}

  static Situation Start(Variant variant);
  // Fails, naming every fault, if the variant cannot have it. Drops stale rights.
  static absl::StatusOr<Situation> Create(const Setup& setup, const Extras& extras);
  // As `ParseFen`, with the variant's own fields.
  static absl::StatusOr<Situation> Parse(std::string_view fen, Variant variant,
                                         std::vector<std::string>* notes = nullptr);

  using Position::board;
  using Position::castling_rooks;
  using Position::en_passant;
  using Position::fullmove_number;
  using Position::halfmove_clock;
  using Position::IsCapture;
  using Position::setup;
  using Position::side_to_move;
  using Position::variant;

  // For what only chess and Chess960 have. Null in any other variant.
  const Position* chess() const { return is_variant() ? nullptr : this; }
  // The same pieces under the rules of chess, for a variant to build its own on.
  const Position& as_if_chess() const { return *this; }

  // Whether it is neither chess nor Chess960.
  bool is_variant() const {
    return variant() != Variant::kStandard && variant() != Variant::kChess960;
  }
  // Only if it `is_variant`.
  const VariantRules& rules() const;
  const Extras& extras() const { return extras_; }
  // The variant's own, if it has come. Mate and stalemate are not among them.
  std::optional<VariantEnding> Ending() const {
    return is_variant() ? VariantsEnding() : std::nullopt;
  }

  // The plies that count towards fifty and seventy-five moves.
  int quiet_plies() const { return is_variant() && HasPockets() ? 0 : halfmove_clock(); }
  // Whether no play could leave the board as it is: a king can be taken, or a pawn is on an end
  // rank.
  bool IsIllegal() const {
    return !is_variant() && (board().pieces(Role::kPawn) & kBackRanks ||
                             board().CheckersOf(Opponent(side_to_move())));
  }
  // As `IsLegal`, for a move that may be any sixteen bits.
  bool Admits(Move move) const {
    return is_variant() ? IsLegalInVariant(move)
                        : move.has_known_kind() && Resolve(as_if_chess(), AttemptAt(move)) == move;
  }
  // The squares that the legal capture `move` leaves empty besides its origin, if it is an
  // explosion.
  SquareSet BlownUpBy(Move move) const;
  // With the other side to move, if the variant can have that.
  std::optional<Situation> AfterPassing() const;

  // Whether the two are the same but for the move counters.
  bool Repeats(const Situation& other) const {
    return board() == other.board() && side_to_move() == other.side_to_move() &&
           castling_rooks() == other.castling_rooks() && en_passant() == other.en_passant() &&
           extras_ == other.extras_;
  }

  // NOLINTBEGIN(bugprone-derived-method-shadowing-base-method): chess must pay for no virtual call.
  bool InCheck() const { return is_variant() ? VariantInCheck() : Position::InCheck(); }
  // `move` must be legal.
  [[gnu::always_inline]] void Play(Move move) {
    if (is_variant()) [[unlikely]] {
      PlayInVariant(move);
    } else {
      Position::Play(move);
    }
  }
  Situation After(Move move) const {
    Situation next = *this;
    next.Play(move);
    return next;
  }
  // NOLINTEND(bugprone-derived-method-shadowing-base-method)

  friend bool operator==(const Situation&, const Situation&) = default;
  friend bool operator==(const Situation& a, const Position& b) { return a.setup() == b.setup(); }

  // There are none once the variant's own rule has ended the game.
  friend MoveList LegalMoves(const Situation& at) {
    return at.is_variant() ? at.VariantMoves() : LegalMoves(at.as_if_chess());
  }
  friend bool HasLegalMove(const Situation& at) {
    return at.is_variant() ? !at.VariantMoves().empty() : HasLegalMove(at.as_if_chess());
  }
  friend bool IsLegal(const Situation& at, Move move) {
    return at.is_variant() ? at.IsLegalInVariant(move) : IsLegal(at.as_if_chess(), move);
  }
  friend bool IsCheckmate(const Situation& at) {
    return at.InCheck() && !HasLegalMove(at) && !at.Ending();
  }
  friend std::optional<Attempt> ReadMove(const Situation& at, std::string_view text,
                                         Language language = {}) {
    return at.is_variant() ? at.ReadInVariant(text, language)
                           : ReadMove(at.as_if_chess(), text, language);
  }
  friend Move ResolveOrNoMove(const Situation& at, const Attempt& attempt) {
    return at.is_variant() ? at.ResolveInVariant(attempt)
                           : ResolveOrNoMove(at.as_if_chess(), attempt);
  }
  friend std::optional<Move> Resolve(const Situation& at, const Attempt& attempt) {
    const Move move = ResolveOrNoMove(at, attempt);
    return move == kNoMove ? std::nullopt : std::optional(move);
  }
  friend Violation Explain(const Situation& at, const Attempt& attempt) {
    return at.is_variant() ? at.ExplainInVariant(attempt) : Explain(at.as_if_chess(), attempt);
  }
  friend std::string MessageWithCandidates(const Situation& at, const Violation& violation) {
    return WithChoices(violation, [&at](Move move) { return ToSan(at, move); });
  }
  friend Wording WordsWithCandidates(const Situation& at, const Violation& violation) {
    return violation.wording + Choices(violation, [&at](Move move) { return ToSan(at, move); });
  }
  // "#" marks any move that leaves a winner.
  friend std::string ToSan(const Situation& at, Move move) {
    return at.is_variant() ? at.VariantSan(move) : ToSan(at.as_if_chess(), move);
  }
  friend std::string ToFen(const Situation& at) {
    return at.is_variant() ? at.VariantFen() : ToFen(at.as_if_chess());
  }

 private:
  friend class Line;  // It plays chess in place.

  Situation(const Setup& setup, const Extras& extras)
      : Position(Position::CreateUnchecked(setup)), extras_(extras) {}

  bool HasPockets() const;
  void DropIdleEnPassant();
  std::optional<VariantEnding> VariantsEnding() const;
  bool VariantInCheck() const;
  void PlayInVariant(Move move);
  MoveList VariantMoves() const;
  bool IsLegalInVariant(Move move) const;
  std::optional<Attempt> ReadInVariant(std::string_view text, Language language) const;
  Move ResolveInVariant(const Attempt& attempt) const;
  Violation ExplainInVariant(const Attempt& attempt) const;
  std::string VariantSan(Move move) const;
  std::string VariantFen() const;

  Extras extras_;
};

// Whether the side to move is mated, or the variant's own rule has given the game to somebody.
std::optional<Color> WinnerOnBoard(const Situation& at);

// By counting pieces, as Lichess does: whether `winner` cannot win, and whether the game is drawn.
bool LacksMaterial(const Situation& at, Color winner);
bool IsDrawnByMaterial(const Situation& at);
// Whether the pieces alone prove that neither side can win.
bool IsDeadByMaterial(const Situation& at);

// Adds the tags that say how a game from `start` begins.
void AddStartTags(const Situation& start, PgnWriter& writer);

// For messages: what a side must be able to do.
const PhraseOf<0>& Goal(const Situation& at);
inline std::string_view WinningVerb(const Situation& at) { return Goal(at).english; }

}  // namespace arbiter

#endif  // CORE_VARIANTS_SITUATION_H_
