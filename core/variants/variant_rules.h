#ifndef CORE_VARIANTS_VARIANT_RULES_H_
#define CORE_VARIANTS_VARIANT_RULES_H_

#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "core/variants/situation.h"

namespace arbiter {

// One variant. What it does not override goes as in chess, which needs a king on each side.
class VariantRules {
 public:
  struct Facts {
    Variant variant;
    std::string_view name;      // As in PGN's Variant tag.
    std::string_view keywords;  // Its usual names, in small letters and digits, between spaces.
    std::string_view article;   // What rulings cite.
    std::string_view start = "rnbqkbnr/pppppppp/8/8/8/8/PPPPPPPP/RNBQKBNR w KQkq - 0 1";
    std::span<const Role> promotions = kPromotionRoles;
    bool castles = true;
    bool has_pockets = false;  // Then no capture is final, and no count of moves ends the game.
    bool counts_checks = false;
  };

  explicit VariantRules(const Facts& facts) : facts_(facts) {}
  virtual ~VariantRules() = default;

  const Facts& facts() const { return facts_; }

  // Adds a clause for each reason why the variant cannot have this position.
  virtual void FindFaults(const Situation& at, std::vector<std::string>& faults) const;
  virtual std::optional<VariantEnding> Ending(const Situation& /*at*/) const {
    return std::nullopt;
  }
  // These four are asked only while there is no `Ending`.
  virtual MoveList Moves(const Situation& at) const;
  virtual void Play(Setup& setup, Extras& extras, Move move) const;
  // Why a move, which its piece could make if kings did not matter, is not among `Moves`. Nothing
  // if it is for a reason that chess has.
  virtual std::optional<Violation> Objection(const Situation& /*at*/, Move /*move*/) const {
    return std::nullopt;
  }
  // How far `winner` seems to be from a win, from 0 up. It only steers the search.
  virtual int Distance(const Situation& at, Color winner) const;
  virtual bool InCheck(const Situation& at) const;

  // Why no play with these pieces can ever win for `winner`, or null. It must be sound.
  virtual const PhraseOf<0>* Hopeless(const Situation& /*at*/, Color /*winner*/) const {
    return nullptr;
  }
  // The same in English, or nothing.
  std::string_view WhyHopeless(const Situation& at, Color winner) const;
  // Lichess's own tests, which need not be.
  virtual bool LacksMaterial(const Situation& /*at*/, Color /*winner*/) const { return false; }
  virtual bool IsDrawnByMaterial(const Situation& /*at*/) const { return false; }

 protected:
  // A win, for the reason that `kSentence` gives. That is about the winner or about the loser.
  template <const PhraseOf<1>& kSentence, bool kAboutWinner = true>
  static VariantEnding WonBy(Color winner) {
    static const auto* const why = new std::string(kSentence(kAboutWinner ? "$0" : "$1").English());
    return {winner, *why, &kSentence, kAboutWinner ? winner : Opponent(winner)};
  }
  Violation Object(Reason reason, SquareSet where, SquareSet causes, Wording wording) const {
    return Violated(reason, facts_.article, where, causes, std::move(wording));
  }

 private:
  Facts facts_;
};

std::span<const VariantRules* const> AllVariants();

// `variant` must be neither chess nor Chess960.
const VariantRules& RulesOf(Variant variant);

// By any usual name, in small letters and digits: "threecheck", "3check", "chess960", "standard".
std::optional<Variant> FindVariant(std::string_view keyword);

}  // namespace arbiter

#endif  // CORE_VARIANTS_VARIANT_RULES_H_
