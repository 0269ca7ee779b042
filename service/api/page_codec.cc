#include "service/api/page_codec.h"

#include "core/game/premove_board.h"
#include "core/game/state/plans.h"
#include "service/api/enums.h"

namespace arbiter {

void EncodePremoveBoard(const GameState& state, v1::Color viewer, v1::BoardView* out) {
  PremoveBoard shown(state.position());
  const Color player = shown.player();
  if (const std::optional<Plan> plan = PlanOf(state);
      plan && plan->is_blind() && viewer == Encode(player)) {
    for (const std::string& text : PremovesIn(*plan)) {
      if (!shown.Make(text)) break;
    }
  }
  const SquareSet last_rank = SquareSet::Rank(player == Color::kWhite ? 7 : 0);
  for (const Square square : shown.board().occupied()) {
    const Piece piece = *shown.board().PieceAt(square);
    v1::BoardView::Piece* message = out->add_pieces();
    message->set_square(square.name());
    message->set_color(Encode(piece.color));
    message->set_role(Encode(piece.role));
    const SquareSet targets = shown.Targets(square);
    for (const Square target : targets) message->add_targets(target.name());
    message->set_promotes(piece.role == Role::kPawn && targets & last_rank);
  }
  for (const Role role : kRoles) {
    if (!shown.DropTargets(role)) continue;
    v1::BoardView::InHand* held = out->add_pockets();
    held->set_color(Encode(player));
    held->set_role(Encode(role));
    held->set_count(shown.extras().pockets[player][static_cast<size_t>(role)]);
    for (const Square target : shown.DropTargets(role)) held->add_targets(target.name());
  }
}

void Translate(Language language, v1::Game* game) {
  const auto text = [language](std::string* san) { *san = language.FromEnglish(*san); };
  const auto moves = [&text](auto* list) {
    for (auto& move : *list) text(move.mutable_san());
  };
  if (game->has_last_move()) text(game->mutable_last_move()->mutable_san());
  moves(game->mutable_moves());
  moves(game->mutable_legal_moves());
  moves(game->mutable_moves_owed());
  moves(game->mutable_outcome()->mutable_mate_line());
  for (v1::DrawClaim& claim : *game->mutable_claimable_draws()) {
    if (claim.has_move()) text(claim.mutable_move()->mutable_san());
  }
  text(game->mutable_premove());
  text(game->mutable_dropped_premove());
  for (std::string& premove : *game->mutable_further_premoves()) text(&premove);
  for (v1::Event::Plan::Line& line : *game->mutable_plan()) {
    for (std::string& san : *line.mutable_moves()) text(&san);
  }
}

}  // namespace arbiter
