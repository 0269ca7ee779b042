package arbiter

// What a player or a backend usually does. Each method sends the event of its name, and gives the ruling.

import (
	"context"
	"time"

	pb "arbiter.example/go/arbiterv1"
	"google.golang.org/grpc/codes"
	"google.golang.org/grpc/metadata"
	"google.golang.org/grpc/status"
	"google.golang.org/protobuf/encoding/protojson"
	"google.golang.org/protobuf/types/known/durationpb"
)

func first(rulings []*pb.Ruling, err error) (*pb.Ruling, error) {
	if err != nil {
		return nil, err
	}
	return rulings[0], nil
}

// Forward passes on an Event that a player sent as JSON. It can do only what that player may.
func (h *GameHandle) Forward(ctx context.Context, player pb.Color, message []byte) (*pb.Ruling, error) {
	event := &pb.Event{}
	if err := protojson.Unmarshal(message, event); err != nil {
		facts := metadata.Pairs("arbiter-field", "message", "arbiter-reason", "INVALID_VALUE")
		return nil, typed(status.Errorf(codes.InvalidArgument, "message: %v", err), facts)
	}
	request := &pb.ApplyEventsRequest{Events: []*pb.Event{event}, FromPlayer: &pb.FromPlayer{Player: player}}
	return first(h.tell(ctx, request, false))
}

// Move plays a move. For its other fields, such as Ply, use Send.
func (h *GameHandle) Move(ctx context.Context, player pb.Color, text string) (*pb.Ruling, error) {
	return first(h.Send(ctx, &pb.Event{Player: player, Action: &pb.Event_Move{Move: &pb.Event_MakeMove{Text: text}}}))
}

// MoveWithLag is Move, with the network's delay.
func (h *GameHandle) MoveWithLag(ctx context.Context, player pb.Color, text string, lag time.Duration) (*pb.Ruling, error) {
	move := &pb.Event_MakeMove{Text: text, Lag: durationpb.New(lag)}
	return first(h.Send(ctx, &pb.Event{Player: player, Action: &pb.Event_Move{Move: move}}))
}

// Tick lets time pass. Call it at FlagTime.
func (h *GameHandle) Tick(ctx context.Context) (*pb.Ruling, error) {
	return first(h.Send(ctx, &pb.Event{Action: &pb.Event_Tick{Tick: &pb.Event_Plain{}}}))
}

// Excuse says that the players could not reach the backend from since until now. Online, no clock ran.
func (h *GameHandle) Excuse(ctx context.Context, since time.Time) (*pb.Ruling, error) {
	request := &pb.ApplyEventsRequest{Events: []*pb.Event{{Action: &pb.Event_Tick{Tick: &pb.Event_Plain{}}}}}
	return first(h.tell(WithReceived(ctx, since), request, true))
}

// Premove with no moves cancels them.
func (h *GameHandle) Premove(ctx context.Context, player pb.Color, moves ...string) (*pb.Ruling, error) {
	premove := &pb.Event_Premove{}
	if len(moves) > 0 {
		premove.Text, premove.Then = moves[0], moves[1:]
	}
	return first(h.Send(ctx, &pb.Event{Player: player, Action: &pb.Event_Premove_{Premove: premove}}))
}

func (h *GameHandle) GiveTime(ctx context.Context, player pb.Color, amount time.Duration) (*pb.Ruling, error) {
	gift := &pb.Event_GiveTime{Amount: durationpb.New(amount)}
	return first(h.Send(ctx, &pb.Event{Player: player, Action: &pb.Event_GiveTime_{GiveTime: gift}}))
}

func (h *GameHandle) ClaimAbandonment(ctx context.Context, player pb.Color, draw bool) (*pb.Ruling, error) {
	claim := &pb.Event_ClaimAbandonment{Draw: draw}
	return first(h.Send(ctx, &pb.Event{Player: player, Action: &pb.Event_ClaimAbandonment_{ClaimAbandonment: claim}}))
}

func (h *GameHandle) DeclareResult(ctx context.Context, result pb.Result, reason string) (*pb.Ruling, error) {
	declared := &pb.Event_DeclareResult{Result: result, Reason: reason}
	return first(h.Send(ctx, &pb.Event{Action: &pb.Event_DeclareResult_{DeclareResult: declared}}))
}

func (h *GameHandle) StopClocks(ctx context.Context) (*pb.Ruling, error) {
	return first(h.Send(ctx, &pb.Event{Action: &pb.Event_StopClocks_{StopClocks: &pb.Event_StopClocks{}}}))
}

func (h *GameHandle) ResumeClocks(ctx context.Context) (*pb.Ruling, error) {
	return first(h.Send(ctx, &pb.Event{Action: &pb.Event_ResumeClocks{ResumeClocks: &pb.Event_Plain{}}}))
}

func (h *GameHandle) Resign(ctx context.Context, player pb.Color) (*pb.Ruling, error) {
	return first(h.Send(ctx, &pb.Event{Player: player, Action: &pb.Event_Resign{Resign: &pb.Event_Plain{}}}))
}

func (h *GameHandle) Abort(ctx context.Context, player pb.Color) (*pb.Ruling, error) {
	return first(h.Send(ctx, &pb.Event{Player: player, Action: &pb.Event_Abort{Abort: &pb.Event_Plain{}}}))
}

func (h *GameHandle) Abandon(ctx context.Context, player pb.Color) (*pb.Ruling, error) {
	return first(h.Send(ctx, &pb.Event{Player: player, Action: &pb.Event_Abandon{Abandon: &pb.Event_Plain{}}}))
}

func (h *GameHandle) Berserk(ctx context.Context, player pb.Color) (*pb.Ruling, error) {
	return first(h.Send(ctx, &pb.Event{Player: player, Action: &pb.Event_Berserk{Berserk: &pb.Event_Plain{}}}))
}

func (h *GameHandle) OfferDraw(ctx context.Context, player pb.Color) (*pb.Ruling, error) {
	return first(h.Send(ctx, &pb.Event{Player: player, Action: &pb.Event_OfferDraw{OfferDraw: &pb.Event_Plain{}}}))
}

func (h *GameHandle) AcceptDraw(ctx context.Context, player pb.Color) (*pb.Ruling, error) {
	return first(h.Send(ctx, &pb.Event{Player: player, Action: &pb.Event_AcceptDraw{AcceptDraw: &pb.Event_Plain{}}}))
}

func (h *GameHandle) DeclineDraw(ctx context.Context, player pb.Color) (*pb.Ruling, error) {
	return first(h.Send(ctx, &pb.Event{Player: player, Action: &pb.Event_DeclineDraw{DeclineDraw: &pb.Event_Plain{}}}))
}

func (h *GameHandle) ClaimDraw(ctx context.Context, player pb.Color) (*pb.Ruling, error) {
	return first(h.Send(ctx, &pb.Event{Player: player, Action: &pb.Event_ClaimDraw_{ClaimDraw: &pb.Event_ClaimDraw{}}}))
}

func (h *GameHandle) OfferTakeback(ctx context.Context, player pb.Color) (*pb.Ruling, error) {
	return first(h.Send(ctx, &pb.Event{Player: player, Action: &pb.Event_OfferTakeback{OfferTakeback: &pb.Event_Plain{}}}))
}

func (h *GameHandle) AcceptTakeback(ctx context.Context, player pb.Color) (*pb.Ruling, error) {
	return first(h.Send(ctx, &pb.Event{Player: player, Action: &pb.Event_AcceptTakeback{AcceptTakeback: &pb.Event_Plain{}}}))
}

func (h *GameHandle) DeclineTakeback(ctx context.Context, player pb.Color) (*pb.Ruling, error) {
	return first(h.Send(ctx, &pb.Event{Player: player, Action: &pb.Event_DeclineTakeback{DeclineTakeback: &pb.Event_Plain{}}}))
}

func (h *GameHandle) PressClock(ctx context.Context, player pb.Color) (*pb.Ruling, error) {
	return first(h.Send(ctx, &pb.Event{Player: player, Action: &pb.Event_PressClock_{PressClock: &pb.Event_PressClock{}}}))
}

func (h *GameHandle) ClaimFlag(ctx context.Context, player pb.Color) (*pb.Ruling, error) {
	return first(h.Send(ctx, &pb.Event{Player: player, Action: &pb.Event_ClaimFlag_{ClaimFlag: &pb.Event_ClaimFlag{}}}))
}

func (h *GameHandle) Disconnect(ctx context.Context, player pb.Color) (*pb.Ruling, error) {
	return first(h.Send(ctx, &pb.Event{Player: player, Action: &pb.Event_Disconnect{Disconnect: &pb.Event_Plain{}}}))
}

func (h *GameHandle) Reconnect(ctx context.Context, player pb.Color) (*pb.Ruling, error) {
	return first(h.Send(ctx, &pb.Event{Player: player, Action: &pb.Event_Reconnect{Reconnect: &pb.Event_Plain{}}}))
}
