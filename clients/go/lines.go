package arbiter

// The client's connections, and how it leaves a replica that is frozen or gone.
//
// A line is one gRPC connection pool. When a call stalls or finds no replica, a new line takes over:
// it looks the name up afresh, and uses only the replicas that answer its handshake. A stalled call
// is made there too, and the first answer counts.

import (
	"context"
	"strings"
	"sync"
	"time"

	"google.golang.org/grpc"
	"google.golang.org/grpc/codes"
	"google.golang.org/grpc/connectivity"
	"google.golang.org/grpc/metadata"
	"google.golang.org/grpc/status"
	"google.golang.org/protobuf/proto"
)

const (
	usualPatience = time.Second
	leastPatience = 100 * time.Millisecond
	// For the methods that may rightly take seconds. A second attempt doubles their work.
	longPatience = 5 * time.Second
)

var errClosed = status.Error(codes.Canceled, "the client is closed")

type line struct {
	conn   *grpc.ClientConn
	opened time.Time
	users  int
}

type lines struct {
	dial func() (*grpc.ClientConn, error)

	mutex   sync.Mutex
	current *line
	open    map[*line]bool // Nil once closed.
}

// add needs the mutex.
func (l *lines) add() error {
	conn, err := l.dial()
	if err == nil {
		l.current = &line{conn: conn, opened: time.Now()}
		l.open[l.current] = true
	}
	return err
}

func (l *lines) newest() *grpc.ClientConn {
	l.mutex.Lock()
	defer l.mutex.Unlock()
	return l.current.conn
}

// acquire gives the newest line, which stays open until it is released.
func (l *lines) acquire() *line {
	l.mutex.Lock()
	defer l.mutex.Unlock()
	l.current.users++
	return l.current
}

func (l *lines) release(used *line) {
	l.mutex.Lock()
	defer l.mutex.Unlock()
	if used.users--; used.users == 0 && used != l.current && l.open[used] {
		delete(l.open, used)
		go used.conn.Close()
	}
}

// renew replaces a line. Many calls stall together, and one new line serves them all.
func (l *lines) renew(stalled *line) {
	l.mutex.Lock()
	defer l.mutex.Unlock()
	if l.open != nil && stalled == l.current && time.Since(stalled.opened) > usualPatience/2 {
		l.add() // If that fails, the line stays.
	}
}

func (l *lines) isClosed() bool {
	l.mutex.Lock()
	defer l.mutex.Unlock()
	return l.open == nil
}

// close cancels what is under way.
func (l *lines) close() (err error) {
	l.mutex.Lock()
	open, current := l.open, l.current
	l.open = nil
	l.mutex.Unlock()
	for each := range open {
		if each != current {
			each.conn.Close()
		}
	}
	return current.conn.Close()
}

func patienceFor(ctx context.Context, method string) time.Duration {
	patience := usualPatience
	if strings.Contains(method, "Winnability") || strings.Contains(method, "Review") {
		patience = longPatience
	}
	if end, set := ctx.Deadline(); set && time.Until(end)/2 < patience {
		patience = time.Until(end) / 2
	}
	if patience < leastPatience {
		return leastPatience
	}
	return patience
}

// spare is the outcome of a second attempt.
type spare struct {
	response          proto.Message
	headers, trailers metadata.MD
	err               error
}

// intercept is the innermost interceptor. A call has at most two attempts under way.
func (l *lines) intercept(ctx context.Context, method string, request, response interface{}, _ *grpc.ClientConn, invoke grpc.UnaryInvoker, options ...grpc.CallOption) error {
	first := l.acquire()
	defer l.release(first)
	both, end := context.WithCancel(ctx)
	defer end()
	patience, won := patienceFor(ctx, method), make(chan *spare, 1)
	kind := response.(proto.Message).ProtoReflect().Type()
	timer := time.AfterFunc(patience, func() {
		won <- l.tryElsewhere(both, first, patience, func(ctx context.Context, conn *grpc.ClientConn) *spare {
			own := &spare{response: kind.New().Interface()}
			own.err = invoke(ctx, method, request, own.response, conn, own.options(options)...)
			if own.err != nil && len(own.trailers.Get("arbiter-reason")) == 0 {
				return nil // It is not Arbiter's answer.
			}
			end()
			return own
		})
	})
	err := invoke(both, method, request, response, first.conn, options...)
	if end(); !timer.Stop() {
		if second := <-won; second != nil && err != nil {
			second.deliver(response.(proto.Message), options)
			return second.err
		}
	}
	if status.Code(err) == codes.Unavailable && first.conn.GetState() != connectivity.Ready {
		l.renew(first)
	}
	return err
}

// tryElsewhere makes attempts on ever newer lines, until one is answered or ctx ends.
func (l *lines) tryElsewhere(ctx context.Context, stalled *line, patience time.Duration, attempt func(context.Context, *grpc.ClientConn) *spare) *spare {
	for l.renew(stalled); ctx.Err() == nil; {
		next := l.acquire()
		own, giveUp := context.WithCancel(ctx)
		timer := time.AfterFunc(patience, func() {
			if next.conn.GetState() != connectivity.Ready {
				giveUp()
			}
		})
		began := time.Now()
		var answer *spare
		if next != stalled {
			answer = attempt(own, next.conn)
		}
		timer.Stop()
		giveUp()
		if pause(ctx, patience-time.Since(began)); ctx.Err() == nil {
			l.renew(next)
		}
		if l.release(next); answer != nil {
			return answer
		}
	}
	return nil
}

// options are the caller's, but for those through which gRPC would write to the first attempt's variables.
func (s *spare) options(given []grpc.CallOption) []grpc.CallOption {
	own := []grpc.CallOption{grpc.Header(&s.headers), grpc.Trailer(&s.trailers)}
	for _, option := range given {
		switch option.(type) {
		case grpc.HeaderCallOption, grpc.TrailerCallOption, grpc.PeerCallOption:
		default:
			own = append(own, option)
		}
	}
	return own
}

func (s *spare) deliver(response proto.Message, given []grpc.CallOption) {
	proto.Reset(response)
	proto.Merge(response, s.response)
	for _, option := range given {
		switch option := option.(type) {
		case grpc.HeaderCallOption:
			*option.HeaderAddr = s.headers
		case grpc.TrailerCallOption:
			*option.TrailerAddr = s.trailers
		}
	}
}
