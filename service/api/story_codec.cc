#include "service/api/story_codec.h"

#include "core/base/text.h"
#include "core/game/view.h"
#include "core/notation/fen.h"
#include "core/notation/move_writer.h"
#include "service/api/enums.h"
#include "service/api/rules_codec.h"
#include "service/api/time_codec.h"
#include "service/api/wording_codec.h"

namespace arbiter {
namespace {

void EncodePly(const PlyView& ply, v1::PlayedMove* out) {
  const Situation& before = ply.before;
  const Move move = ply.move;
  out->set_uci(ToUci(move, before.variant()));
  if (ply.legal) out->set_san(ToSan(before, move));
  out->set_illegal(!ply.legal);
  out->set_assumed(ply.assumed);
  if (ply.remaining) Encode(*ply.remaining, out->mutable_remaining());
  out->set_ply(ply.ply);
  out->set_number(before.fullmove_number());
  out->set_player(Encode(before.side_to_move()));
  out->set_role(Encode(move.is_drop() ? move.role() : before.board().RoleAt(move.from())));
  if (!move.is_drop()) out->set_origin(move.from().name());
  out->set_target((move.is_castling() ? move.king_target() : move.to()).name());
  out->set_promotion(Encode(move.promotion()));
  if (ply.captured) {
    out->set_captured(Encode(*ply.captured));
    out->set_captured_square(move.victim().name());
    for (const Square square : ply.legal ? before.BlownUpBy(move) : SquareSet())
      out->add_blown_up(square.name());
  }
  if (move.is_castling()) {
    out->set_rook_origin(move.to().name());
    out->set_rook_target(move.rook_target().name());
  }
  if (!ply.comment.empty()) out->set_comment(Printable(ply.comment));
}

void EncodeIncident(const Incident& incident, v1::Incident* out) {
  out->set_kind(Encode(incident.kind));
  out->set_ply(incident.ply);
  Encode(incident.time, out->mutable_time());
  const Wording wording = WordsFor(incident);
  out->set_message(Printable(wording.English()));
  EncodeWording(wording, out);
  out->set_player(Encode(incident.player));
  out->set_clock(Encode(incident.clock));
  if (incident.clock) Encode(incident.amount, out->mutable_amount());
  out->set_misconduct(Encode(incident.misconduct));
  out->set_text(Printable(incident.text));
  out->set_count(incident.count);
  if (incident.kind == Incident::Kind::kLateMove) {
    Encode(incident.late_by, out->mutable_late_by());
    Encode(incident.lag, out->mutable_lag());
  }
  if (incident.ending) Encode(*incident.ending, Position(), out->mutable_earlier_outcome());
}

void EncodePockets(const Situation& position, const std::vector<Move>& moves, v1::BoardView* out) {
  for (const Color color : kColors) {
    const Extras::Pocket& pocket = position.extras().pockets[color];
    for (size_t role = 0; role < pocket.size(); ++role) {
      if (pocket[role] == 0) continue;
      v1::BoardView::InHand* held = out->add_pockets();
      held->set_color(Encode(color));
      held->set_role(Encode(kRoles[role]));
      held->set_count(pocket[role]);
      for (const Move move : moves) {
        if (color == position.side_to_move() && move.is_drop() && move.role() == kRoles[role])
          held->add_targets(move.to().name());
      }
    }
  }
}

void EncodeBoard(const GameState& state, v1::BoardView* out) {
  const Board& board = state.position().board();
  const std::vector<Move> moves = LegalMovesOf(state);
  for (const Square square : board.occupied()) {
    v1::BoardView::Piece* piece = out->add_pieces();
    piece->set_square(square.name());
    piece->set_color(Encode(board.PieceAt(square)->color));
    piece->set_role(Encode(board.RoleAt(square)));
    piece->set_promoted(state.position().extras().promoted.contains(square));
    for (const Move move : moves) {
      if (move.from() != square || move.promotion().value_or(Role::kQueen) != Role::kQueen)
        continue;
      piece->add_targets(ToUci(move, state.position().variant()).substr(2, 2));
      piece->set_promotes(move.promotion().has_value());
    }
  }
  VisitPlies(state, [out](const PlyView& ply) {
    if (!ply.captured) return;
    (ply.before.side_to_move() == Color::kWhite ? out->mutable_captured_by_white()
                                                : out->mutable_captured_by_black())
        ->Add(Encode(*ply.captured));
  });
  EncodePockets(state.position(), moves, out);
  out->set_material_balance(MaterialBalance(board));
}

}  // namespace

void EncodeStory(const GameState& state, const v1::Include& include, v1::Game* out) {
  VisitLastPly(state, [out](const PlyView& ply) { EncodePly(ply, out->mutable_last_move()); });
  for (const Incident& incident : state.incidents) EncodeIncident(incident, out->add_incidents());
  if (!include.moves() && !include.board()) return;
  out->set_start_fen(ToFen(state.history.start));
  Encode(state.start_time, out->mutable_start_time());
  if (include.board()) EncodeBoard(state, out->mutable_board());
  if (!include.moves()) return;
  VisitPlies(state, [out](const PlyView& ply) {
    v1::PlayedMove* move = out->add_moves();
    EncodePly(ply, move);
    move->set_fen_before(ToFen(ply.before));
  });
}

void EncodeMoves(const Review& review, google::protobuf::RepeatedPtrField<v1::PlayedMove>* out) {
  for (const Review::Ply& ply : review.moves) {
    v1::PlayedMove* move = out->Add();
    EncodePly({.ply = out->size(),
               .before = ply.before,
               .move = ply.move,
               .captured = CapturedBy(ply.before, ply.move),
               .remaining = ply.remaining,
               .comment = ply.comment},
              move);
    move->set_fen_before(ToFen(ply.before));
  }
}

}  // namespace arbiter
