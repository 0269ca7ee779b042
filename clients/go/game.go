package arbiter

import (
	"context"
	"errors"
	"sync/atomic"
	"time"

	pb "arbiter.example/go/arbiterv1"
	"google.golang.org/grpc/status"
	"google.golang.org/protobuf/proto"
	"google.golang.org/protobuf/types/known/timestamppb"
)

// A store that refuses this many tokens in a row is not going to take one.
const mostConflicts = 10

// ErrConflict means that the store kept refusing the new token. The events were not applied.
var ErrConflict = errors.New("arbiter: the store kept refusing the game's new token")

// Store is where a game's token is kept, if more than one process may play it.
type Store interface {
	// Load returns the newest token.
	Load(ctx context.Context) ([]byte, error)
	// Save keeps state and game.Sequence, only if the sequence that it has is the one expected.
	Save(ctx context.Context, state []byte, game *pb.Game, expectedSequence int64) (bool, error)
}

// GameHandle is one game. Any goroutine may use it. Its calls run one at a time, and one that fails
// applies none of its events.
type GameHandle struct {
	// Notes are what StartGame dropped or assumed.
	Notes []string

	client  *Client
	include *pb.Include
	store   Store
	turn    chan struct{}
	last    atomic.Pointer[pb.ApplyEventsResponse]
}

func (c *Client) handle(last *pb.ApplyEventsResponse, include *pb.Include, store Store) *GameHandle {
	handle := &GameHandle{client: c, include: include, store: store, turn: make(chan struct{}, 1)}
	handle.last.Store(last)
	return handle
}

// NewGame starts a game, now unless the request has a Time. Its Include holds for every later call.
func (c *Client) NewGame(ctx context.Context, request *pb.StartGameRequest) (*GameHandle, error) {
	timed := &pb.StartGameRequest{}
	proto.Merge(timed, request)
	if timed.Time == nil {
		timed.Time = timestamppb.Now()
	}
	answer, err := c.StartGame(ctx, timed)
	if err != nil {
		return nil, err
	}
	handle := c.handle(&pb.ApplyEventsResponse{State: answer.State, Game: answer.Game}, timed.Include, nil)
	handle.Notes = answer.Notes
	return handle, nil
}

// OpenGame takes up a game from its token. With a store, each new token is saved before it counts.
// Include and store may be nil.
func (c *Client) OpenGame(ctx context.Context, state []byte, include *pb.Include, store Store) (*GameHandle, error) {
	answer, err := c.ApplyEvents(ctx, &pb.ApplyEventsRequest{State: state, Include: include})
	if err != nil {
		return nil, err
	}
	return c.handle(answer, include, store), nil
}

// State is the game's token.
func (h *GameHandle) State() []byte { return h.last.Load().State }

// Game is all that the last answer showed of the game.
func (h *GameHandle) Game() *pb.Game { return h.last.Load().Game }

// Move plays a move now. For its other fields, such as Lag, use Send.
func (h *GameHandle) Move(ctx context.Context, player pb.Color, text string) (*pb.Ruling, error) {
	return first(h.Send(ctx, &pb.Event{Player: player, Action: &pb.Event_Move{Move: &pb.Event_MakeMove{Text: text}}}))
}

// Tick lets time pass. Call it at the game's FlagTime.
func (h *GameHandle) Tick(ctx context.Context) (*pb.Ruling, error) {
	return first(h.Send(ctx, &pb.Event{Action: &pb.Event_Tick{Tick: &pb.Event_Plain{}}}))
}

func first(rulings []*pb.Ruling, err error) (*pb.Ruling, error) {
	if err != nil {
		return nil, err
	}
	return rulings[0], nil
}

// Send rules on events. One with no Time gets the present.
func (h *GameHandle) Send(ctx context.Context, events ...*pb.Event) ([]*pb.Ruling, error) {
	arrived := time.Now()
	select {
	case h.turn <- struct{}{}:
		defer func() { <-h.turn }()
	case <-ctx.Done():
		return nil, typed(status.FromContextError(ctx.Err()).Err(), nil)
	}
	for attempt := 0; attempt < mostConflicts; attempt++ {
		answer, err := h.client.ApplyEvents(ctx, h.request(events, arrived))
		kept := true
		if err == nil && h.store != nil {
			kept, err = h.store.Save(ctx, answer.State, answer.Game, h.Game().Sequence)
		}
		if err == nil && !kept {
			answer, err = h.reload(ctx)
		}
		if err != nil {
			return nil, err
		}
		if h.last.Store(answer); kept {
			return answer.Rulings, nil
		}
	}
	return nil, ErrConflict
}

func (h *GameHandle) reload(ctx context.Context) (*pb.ApplyEventsResponse, error) {
	state, err := h.store.Load(ctx)
	if err != nil {
		return nil, err
	}
	return h.client.ApplyEvents(ctx, &pb.ApplyEventsRequest{State: state, Include: h.include})
}

// Machines' clocks may disagree, so the present is never put before the game's last event.
func (h *GameHandle) request(events []*pb.Event, arrived time.Time) *pb.ApplyEventsRequest {
	request := &pb.ApplyEventsRequest{State: h.State(), Include: h.include}
	latest := h.Game().Time
	for _, event := range events {
		if event.GetTime() == nil {
			if arrived.After(latest.AsTime()) {
				latest = timestamppb.New(arrived)
			}
			event = &pb.Event{Time: latest, Player: event.GetPlayer(), BySpectator: event.GetBySpectator(), Action: event.GetAction()}
		}
		latest = event.Time
		request.Events = append(request.Events, event)
	}
	return request
}
