package arbiter

import (
	"context"
	"errors"
	"sync/atomic"
	"time"

	pb "arbiter.example/go/arbiterv1"
	"google.golang.org/grpc/codes"
	"google.golang.org/grpc/status"
	"google.golang.org/protobuf/encoding/protojson"
	"google.golang.org/protobuf/proto"
	"google.golang.org/protobuf/types/known/timestamppb"
)

const (
	// A store that refuses this many tokens in a row is not going to take one.
	mostConflicts = 10
	// Events that take longer than this were held up, and are sent again to say so, but only so often.
	prompt      = time.Second
	mostRepeats = 2
	// Between attempts, while Arbiter cannot be reached.
	outagePause = 100 * time.Millisecond
	// After an outage, how long another process may need to get a waiting move through.
	grace = 3 * time.Second
)

// ErrConflict means that the store kept refusing the new token. The events were not applied.
var ErrConflict = errors.New("arbiter: the store kept refusing the game's new token")

// Store is where a game's token is kept, if more than one process may play it.
type Store interface {
	// Load returns the newest token.
	Load(ctx context.Context) ([]byte, error)
	// Save keeps state and game.Sequence, only if the sequence that it has is the one expected.
	Save(ctx context.Context, state []byte, game *pb.Game, expectedSequence int64) (bool, error)
}

type receivedKey struct{}

// WithReceived tells a handle's call when the backend got the message. The default is now.
func WithReceived(ctx context.Context, received time.Time) context.Context {
	return context.WithValue(ctx, receivedKey{}, received)
}

// GameHandle is one game. Any goroutine may use it. Its calls run one at a time, and one that fails
// applies none of its events.
type GameHandle struct {
	// Notes are what StartGame dropped or assumed.
	Notes []string

	calls       *underWay
	include     *pb.Include
	store       Store
	alwaysLoads bool
	turn        chan struct{}
	answered    time.Time // When its last call succeeded. Waiting behind such calls is no outage.
	last        atomic.Pointer[pb.ApplyEventsResponse]
}

func (c *Client) handle(last *pb.ApplyEventsResponse, include *pb.Include, store Store) *GameHandle {
	handle := &GameHandle{calls: c.underWay, include: include, store: store, turn: make(chan struct{}, 1)}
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

// StoredGame takes up a game with no call. Each of the handle's calls loads the newest token.
// Include may be nil.
func (c *Client) StoredGame(store Store, include *pb.Include) *GameHandle {
	handle := c.handle(&pb.ApplyEventsResponse{Game: &pb.Game{}}, include, store)
	handle.alwaysLoads = true
	return handle
}

// State is the game's token.
func (h *GameHandle) State() []byte { return h.last.Load().State }

// Game is all that the last answer showed of the game.
func (h *GameHandle) Game() *pb.Game { return h.last.Load().Game }

// FlagTime is when to call Tick, if ever.
func (h *GameHandle) FlagTime() (at time.Time, isSet bool) {
	flag := h.Game().FlagTime
	return flag.AsTime(), flag != nil
}

// TimeLeft is what that player's clock showed in the last answer.
func (h *GameHandle) TimeLeft(player pb.Color) (left time.Duration, isTimed bool) {
	clock := h.Game().Clock
	switch player {
	case pb.Color_COLOR_WHITE:
		return clock.GetWhite().GetRemaining().AsDuration(), clock != nil
	case pb.Color_COLOR_BLACK:
		return clock.GetBlack().GetRemaining().AsDuration(), clock != nil
	default:
		return 0, false
	}
}

// JSON is Game, for a browser.
func (h *GameHandle) JSON() ([]byte, error) { return protojson.Marshal(h.Game()) }

// View is the newest game as JSON, with the clocks as they are now and only viewer's premoves. It
// changes nothing. A spectator is COLOR_UNSPECIFIED.
func (h *GameHandle) View(ctx context.Context, viewer pb.Color) ([]byte, error) {
	if err := h.calls.begin(); err != nil {
		return nil, err
	}
	defer h.calls.calls.Done()
	state, err := h.token(ctx, h.store != nil)
	if err != nil {
		return nil, err
	}
	include := &pb.Include{}
	proto.Merge(include, h.include)
	include.Premove = viewer
	answer, err := h.apply(ctx, &pb.ApplyEventsRequest{State: state, Include: include, Received: timestamppb.Now()})
	if err != nil {
		return nil, err
	}
	return protojson.Marshal(answer.Game)
}

// Send rules on events. One with no Time gets that of WithReceived, or the present.
func (h *GameHandle) Send(ctx context.Context, events ...*pb.Event) ([]*pb.Ruling, error) {
	return h.tell(ctx, &pb.ApplyEventsRequest{Events: events}, false)
}

func (h *GameHandle) tell(ctx context.Context, request *pb.ApplyEventsRequest, isHeld bool) ([]*pb.Ruling, error) {
	arrived, isGiven := ctx.Value(receivedKey{}).(time.Time)
	if !isGiven {
		arrived = time.Now()
	}
	request.Include = h.include
	for _, event := range request.Events {
		if event.GetTime() == nil || request.FromPlayer != nil {
			request.Received = timestamppb.New(arrived)
		}
	}
	end, isSet := ctx.Deadline()
	if !isSet {
		end = time.Now().Add(deadline)
	}
	if err := h.calls.begin(); err != nil {
		return nil, err
	}
	defer h.calls.calls.Done()
	select {
	case h.turn <- struct{}{}:
		defer func() { <-h.turn }()
	case <-ctx.Done():
		return nil, typed(status.FromContextError(ctx.Err()).Err(), nil)
	}
	since := arrived
	if isHeld {
		since = time.Time{}
	} else if h.answered.After(since) {
		since = h.answered
	}
	for attempt := 0; attempt < mostConflicts; attempt++ {
		var err error
		if request.State, err = h.token(ctx, h.alwaysLoads || attempt > 0); err != nil {
			return nil, err
		}
		answer, err := h.ask(ctx, request, since, end)
		kept := true
		if err == nil && h.store != nil {
			kept, err = h.store.Save(ctx, answer.State, answer.Game, answer.Game.Sequence-int64(len(request.Events)))
		}
		if err != nil {
			return nil, err
		}
		if kept {
			h.last.Store(answer)
			h.answered = time.Now()
			return answer.Rulings, nil
		}
	}
	return nil, ErrConflict
}

func (h *GameHandle) token(ctx context.Context, newest bool) ([]byte, error) {
	if newest {
		return h.store.Load(ctx)
	}
	return h.State(), nil
}

// ask waits out an outage, and then tells Arbiter how long the events were held up.
func (h *GameHandle) ask(ctx context.Context, request *pb.ApplyEventsRequest, since, end time.Time) (*pb.ApplyEventsResponse, error) {
	for repeats := 0; ; {
		accounted := since
		if request.Received != nil && time.Since(since) > prompt {
			accounted = time.Now()
			request.HeldUntil = timestamppb.New(accounted)
		}
		answer, err := h.apply(ctx, request)
		var failure *Error
		if errors.As(err, &failure) && failure.Code == codes.Unavailable && failure.Reason == "" && time.Until(end) > outagePause {
			pause(ctx, outagePause)
			continue
		}
		if err != nil || request.Received == nil || time.Since(since) <= prompt {
			return answer, err
		}
		if time.Since(accounted) > prompt && answer.Game.Phase != pb.Phase_PHASE_OVER && repeats < mostRepeats {
			repeats++
			continue
		}
		// A flag gives way to a move that waited too.
		if h.store != nil && endsWithoutMove(answer) {
			wait := time.Until(end) / 2
			if wait > grace {
				wait = grace
			}
			pause(ctx, wait)
		}
		return answer, nil
	}
}

func (h *GameHandle) apply(ctx context.Context, request *pb.ApplyEventsRequest) (*pb.ApplyEventsResponse, error) {
	answer := &pb.ApplyEventsResponse{}
	return answer, h.calls.lines.newest().Invoke(ctx, "/arbiter.v1.ArbiterService/ApplyEvents", request, answer)
}

func endsWithoutMove(answer *pb.ApplyEventsResponse) bool {
	for _, ruling := range answer.Rulings {
		if ruling.EndedGame && ruling.Move == nil {
			return true
		}
	}
	return false
}

func pause(ctx context.Context, length time.Duration) {
	select {
	case <-time.After(length):
	case <-ctx.Done():
	}
}
