#include "core/game/follower/decoder.h"

#include <algorithm>
#include <limits>
#include <utility>

#include "core/game/follower/agreement.h"
#include "core/game/follower/costs.h"
#include "core/game/follower/frames.h"
#include "core/game/follower/gestures.h"
#include "core/game/follower/revisions.h"

namespace arbiter {
namespace {

constexpr int kMostUnseenMoves = 4;
constexpr int kMostNewlyMissing = 4;  // When a move is made. With more, the board is being cleared.
constexpr int kNoCost = std::numeric_limits<int>::max() / 2;
constexpr int kStepsForAnAccount = 16;

int AllButOne(SquareSet squares) { return std::max(squares.size() - 1, 0); }

bool IsSamePosition(const Position& a, const Position& b) {
  return a.board() == b.board() && a.side_to_move() == b.side_to_move() &&
         a.castling_rooks() == b.castling_rooks() && a.en_passant() == b.en_passant();
}

// The step from one frame to the next.
class Step {
 public:
  Step(const Following& following, const Board& frame, Effort& effort)
      : following_(following),
        frame_(frame),
        effort_(effort),
        vanished_(Missing(following.frame, frame)),
        landed_(Strays(following.frame, frame)),
        is_jump_(vanished_.several() || landed_.several()) {}

  std::vector<Account> Take() && {
    for (const Account& account : following_.accounts) CarryOn(account);
    for (int unseen = 1; unseen <= kMostUnseenMoves; ++unseen) {
      for (const Account& account : unexplained_) AddMissedPlies(account, unseen);
    }
    std::erase_if(next_, [&](const Account& next) { return next.cost > best_ + cost::kHopeless; });
    if (next_.size() > 1) std::ranges::stable_sort(next_, {}, &Account::cost);
    for (Account& account : next_) account.cost -= best_;
    return std::move(next_);
  }

 private:
  SquareSet StraysOf(const Account& account) const {
    return Strays(account.position.board(), frame_);
  }

  // What hands in plain sight could have done.
  void CarryOn(Account account) {
    account.excused &= Differences(account.position.board(), frame_);
    // A king that is set down again in the centre had stood there before the signal began.
    if (account.movable > 0 && IsKingToCentre(account.line.back()) && !StraysOf(account) &&
        landed_.contains(account.line.back().to()))
      account.movable = 0;
    bool was_revised = false;
    if (StraysOf(account)) {
      for (Account& revised : Revisions(following_.anchor, account, frame_, effort_)) {
        const bool was_answered = !(StraysOf(revised) - landed_).empty();
        if (was_answered && revised.plies() == account.plies())
          revised.cost += cost::kAfterTheReply;
        was_revised |= !StraysOf(revised);
        if (!AddSeenPlies(revised)) Price(revised, /*moved=*/true, /*may_go_on=*/true);
      }
    }
    if (!AddSeenPlies(account)) Price(account, /*moved=*/false, !was_revised);
  }

  // Plays the moves that would put the strays where they are. True if some line places them all.
  bool AddSeenPlies(const Account& account) {
    const int plies = FewestPlies(account.position, frame_);
    const int most_missing = account.excused.size() + kMostNewlyMissing;
    const bool fits = AddLines(account, {plies, most_missing});
    if (!fits || is_jump_) AddLines(account, {plies - 1, most_missing, /*most_strays=*/1});
    // Where a piece is put back with two others gone, it may have retaken one that was not seen.
    const bool is_odd =
        plies > 0 ? !fits : landed_ && Missing(account.position.board(), frame_).several();
    if (is_jump_ || is_odd) unexplained_.push_back(account);
    return fits;
  }

  void AddMissedPlies(const Account& account, int unseen) {
    const int limit = std::min(best_ + cost::kHopeless,
                               best_plausible_ + UnseenMoveCost() + cost::kWorthSearching);
    const int spare = limit - account.cost - unseen * UnseenMoveCost();
    if (spare < 0 || is_one_move_) return;
    const auto most_missing = [&](int spare) {
      return account.excused.size() + std::min(spare / cost::kMissing, kMostNewlyMissing);
    };
    const int plies = std::max(FewestPlies(account.position, frame_), landed_ ? 1 : 0) + unseen;
    AddLines(account, {plies, most_missing(spare)});
    // The frames may have begun again in the middle of a move.
    if ((is_jump_ || unseen == 1) && spare >= cost::kPassing)
      AddLines(account, {plies - 1, most_missing(spare - cost::kPassing), /*most_strays=*/1});
  }

  bool AddLines(const Account& account, const Wanted& wanted) {
    if (account.plies() + wanted.plies > kLongestLine) return false;
    const std::vector<Plies> lines = LinesTo(account.position, frame_, wanted, effort_);
    const bool may_be_more = effort_.exhausted();
    bool added = false;
    for (const Plies& line : lines) added |= AddLine(account, line, may_be_more);
    return added;
  }

  int UnseenMoveCost() const { return is_jump_ ? cost::kUnseenMoveInJump : cost::kUnseenMove; }

  bool AddLine(Account account, const Plies& line, bool may_be_more) {
    const int first = account.plies();
    const SquareSet standing = StraysOf(account) - landed_;
    SquareSet unplaced = standing | landed_;
    int unseen = 0;
    bool is_far_fetched = false;
    SquareSet placed;  // These two are of the last move.
    bool captures = false;
    for (const Move move : line) {
      captures = account.position.IsCapture(move);
      account.position.Play(move);
      placed = (unplaced & Landing(move)) - StraysOf(account);
      unplaced -= placed;
      unseen += placed ? 0 : 1;
      if (!placed) account.excused -= move.from();
      if (placed & standing) {
        // It had landed already, so no earlier move of this line should have begun since.
        const int index = account.plies() - first;
        const bool is_early = index > 1 || placed & account.excused ||
                              (index == 1 && !account.excused.contains(line[0].from()));
        account.cost += is_early ? cost::kLeftOutOfPlace : 0;
        is_far_fetched |= is_early;
      }
      account.line.push_back(move);
    }
    // A later frame will suggest the last move again, unless its check hides the start of a reply.
    if (!is_jump_ && !placed && !(account.position.InCheck() && StraysOf(account))) return false;
    // Without a jump, nothing shows that plies were missed at all.
    is_far_fetched |= !is_jump_ && unseen > 1;
    account.is_far_fetched |= is_far_fetched;
    if (is_far_fetched || may_be_more) {
      for (int i = first; i < account.plies(); ++i) account.doubtful[i] = true;
    }
    const int plies = account.plies() - first;
    account.cost += unseen * UnseenMoveCost();
    // One piece too many may simply have gone undetected, so that is no sign that it moved.
    if (!placed && !captures && !frame_.occupied().contains(line.back().to()) &&
        vanished_.size() <= 2 && !landed_.several())
      account.cost += cost::kUnseenMove - UnseenMoveCost();
    // Of two pieces that could have made the move, the one lifted later is the likelier.
    const SquareSet own =
        account.position.board().pieces(Opponent(account.position.side_to_move()), line[0].role());
    if (plies == 1 && (own - frame_.occupied()) - account.excused)
      account.excused -= line[0].from();
    account.movable = std::max(std::min(account.movable + plies, 2), plies);
    is_one_move_ |= is_jump_ && plies == 1 && account.position.board() == frame_ && unseen == 0;
    Price(std::move(account), /*moved=*/true, /*may_go_on=*/true);
    return true;
  }

  // The strays that no hand is moving. `may_go_on` is false if the last ply cannot be their cause.
  SquareSet Misplaced(const Account& account, bool moved, bool may_go_on) {
    const SquareSet strays = StraysOf(account);
    if (!strays) return strays;
    effort_.SpendOnMovesOf(account.position);
    const SquareSet under_way = may_go_on ? StraysUnderWay(following_.anchor, account, frame_)
                                          : StraysOfNextMove(account.position, frame_);
    return strays - (moved ? under_way & landed_ : under_way);
  }

  // Charges for the pieces that are not where they should be while a move is made.
  void PriceMove(Account& account, SquareSet missing, SquareSet misplaced) const {
    const SquareSet strays = StraysOf(account);
    // A piece that is on its way is not missing. When it lands, it earns back its passing.
    const int newly_missing = (missing - account.excused).size() - (strays - misplaced).size();
    account.cost += cost::kMissing * std::max(newly_missing, 0) +
                    cost::kAlsoMissing * AllButOne(missing) -
                    cost::kWasInHand * (account.excused - missing - strays).size() +
                    (misplaced ? cost::kLeftOutOfPlace : 0);
    account.excused = missing | (misplaced - landed_);
  }

  // Charges for all that the account leaves unexplained in this frame, and keeps it.
  void Price(Account account, bool moved, bool may_go_on) {
    effort_.Spend(kStepsForAnAccount);
    const Board& board = account.position.board();
    const Color mover = account.position.side_to_move();
    const SquareSet missing = Missing(board, frame_);
    const SquareSet misplaced = Misplaced(account, moved, may_go_on);
    if (misplaced & landed_) {
      account.cost += is_jump_ ? cost::kOutOfPlaceInJump : cost::kOutOfPlace;
    } else if (StraysOf(account) & landed_) {
      account.cost += cost::kPassing;
    }
    const int surplus = AllButOne(missing - account.excused);
    if (vanished_.several()) account.cost += cost::kVanishingTogether * surplus;
    if (moved) {
      PriceMove(account, missing, misplaced);
    } else if ((misplaced & landed_) - frame_.pieces(mover)) {
      // It may be a reply to the move of a piece that is in the air.
      const SquareSet in_hand = (missing & board.pieces(mover)) - account.excused;
      account.cost += cost::kMissing * in_hand.size();
      account.excused |= in_hand;
    }
    // One that has made no move has yet to pay for what is missing.
    const int owed = moved ? 0 : cost::kMissing * surplus;
    if (!misplaced) best_plausible_ = std::min(best_plausible_, account.cost + owed);
    best_ = std::min(best_, account.cost);
    if (account.cost <= best_ + cost::kHopeless) Merge(std::move(account));
  }

  // No later frame can tell apart two accounts that have reached one position.
  void Merge(Account account) {
    effort_.Spend(static_cast<int>(next_.size()) / 4);
    const auto twin = std::ranges::find_if(next_, [&](const Account& other) {
      return IsSamePosition(other.position, account.position);
    });
    if (twin == next_.end()) return next_.push_back(std::move(account));
    if (account.cost < twin->cost) std::swap(account, *twin);
    if (account.cost > twin->cost + cost::kRivalry || account.line == twin->line) {
      if (account.cost == twin->cost) twin->doubtful |= account.doubtful;
      return;
    }
    const Plies& told = following_.told;
    account.cost = twin->cost;
    const auto rank = [&told](const Account& one) {
      return std::pair(one.plies(), -CommonPlies(one.line, told));
    };
    if (rank(account) < rank(*twin)) std::swap(account, *twin);
    twin->doubtful |= WhereTheyDiffer(twin->line, account.line) |
                      (account.doubtful & WhereTheyDiffer(twin->line, {}));
  }

  const Following& following_;
  const Board& frame_;
  Effort& effort_;
  const SquareSet vanished_;
  const SquareSet landed_;
  const bool is_jump_;

  bool is_one_move_ = false;          // The jump is castling or en passant, and no more.
  std::vector<Account> unexplained_;  // Those for which plies may have been missed.
  std::vector<Account> next_;
  int best_ = kNoCost;
  int best_plausible_ = kNoCost;  // Of those with no piece out of place.
};

// A piece that was left standing on its square has been released (FIDE 4.7).
void NoteRelease(Account& account, const Board& last_frame) {
  if (account.movable == 0) return;
  const bool stood =
      !(Differences(account.position.board(), last_frame) & Landing(account.line.back()));
  account.movable = stood ? 0 : 1;
}

// The pieces may have been set as the game has them, whatever else the accounts had seen.
void AddFreshStart(Following& following, const Board& frame) {
  const Account& lead = Lead(following);
  if (lead.line == following.told) return;
  const Position position =
      PositionAfter(following.anchor, following.told, static_cast<int>(following.told.size()));
  if (Strays(position.board(), frame) - Strays(following.frame, frame)) return;
  following.accounts.push_back(
      {.line = following.told, .position = position, .cost = cost::kFreshStart});
}

}  // namespace

void ReadFrame(Following& following, const Board& frame, absl::Time time, Effort& effort) {
  if (time - following.landed_at > kTimeToMakeAMove) {
    for (Account& account : following.accounts) NoteRelease(account, following.frame);
  }
  const Plies led = Lead(following).line;
  AddFreshStart(following, frame);
  following.accounts = Step(following, frame, effort).Take();
  following.frame = frame;
  if (Lead(following).line != led) following.landed_at = time;
}

}  // namespace arbiter
