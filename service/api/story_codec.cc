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

void WritePly(const PlyView& ply, WireWriter& out) {
  using Out = v1::PlayedMove;
  const Situation& before = ply.before;
  const Move move = ply.move;
  out.Set(Out::kUciFieldNumber, ToUci(move, before.variant()));
  if (ply.legal) out.Set(Out::kSanFieldNumber, ToSan(before, move));
  out.Set(Out::kIllegalFieldNumber, !ply.legal);
  out.Set(Out::kAssumedFieldNumber, ply.assumed);
  if (ply.remaining) out.Add(Out::kRemainingFieldNumber, *ply.remaining);
  out.Set(Out::kPlyFieldNumber, ply.ply);
  out.Set(Out::kNumberFieldNumber, before.fullmove_number());
  out.Set(Out::kPlayerFieldNumber, Encode(before.side_to_move()));
  out.Set(Out::kRoleFieldNumber,
          Encode(move.is_drop() ? move.role() : before.board().RoleAt(move.from())));
  if (!move.is_drop()) out.Set(Out::kOriginFieldNumber, move.from().name());
  out.Set(Out::kTargetFieldNumber, (move.is_castling() ? move.king_target() : move.to()).name());
  out.Set(Out::kPromotionFieldNumber, Encode(move.promotion()));
  if (ply.captured) {
    out.Set(Out::kCapturedFieldNumber, Encode(*ply.captured));
    out.Set(Out::kCapturedSquareFieldNumber, move.victim().name());
    for (const Square square : ply.legal ? before.BlownUpBy(move) : SquareSet())
      out.Add(Out::kBlownUpFieldNumber, square.name());
  }
  if (move.is_castling()) {
    out.Set(Out::kRookOriginFieldNumber, move.to().name());
    out.Set(Out::kRookTargetFieldNumber, move.rook_target().name());
  }
  if (!ply.comment.empty()) out.Set(Out::kCommentFieldNumber, Printable(ply.comment));
}

void WriteListedPly(const PlyView& ply, WireWriter& out) {
  WritePly(ply, out);
  out.Set(v1::PlayedMove::kFenBeforeFieldNumber, ToFen(ply.before));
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

void WriteStory(const GameState& state, const v1::Include& include, WireWriter& out) {
  using Out = v1::Game;
  VisitLastPly(state, [&out](const PlyView& ply) {
    out.Nest(Out::kLastMoveFieldNumber, [&] { WritePly(ply, out); });
  });
  for (const Incident& incident : state.incidents)
    out.Build<v1::Incident>(Out::kIncidentsFieldNumber,
                            [&](auto* message) { EncodeIncident(incident, message); });
  if (!include.moves() && !include.board()) return;
  out.Set(Out::kStartFenFieldNumber, ToFen(state.history.start));
  out.Add(Out::kStartTimeFieldNumber, state.start_time);
  if (include.board())
    out.Build<v1::BoardView>(Out::kBoardFieldNumber,
                             [&](auto* board) { EncodeBoard(state, board); });
  if (!include.moves()) return;
  VisitPlies(state, [&out](const PlyView& ply) {
    out.Nest(Out::kMovesFieldNumber, [&] { WriteListedPly(ply, out); });
  });
}

void EncodeMoves(const Review& review, v1::ReviewGamesResponse* response) {
  int number = 0;
  for (const Review::Ply& ply : review.moves) {
    const PlyView view{.ply = ++number,
                       .before = ply.before,
                       .move = ply.move,
                       .captured = CapturedBy(ply.before, ply.move),
                       .remaining = ply.remaining,
                       .comment = ply.comment};
    AddWritten(v1::ReviewGamesResponse::kMovesFieldNumber, response,
               [&view](WireWriter& out) { WriteListedPly(view, out); });
  }
}

}  // namespace arbiter
