// Package arbiter connects to Arbiter, which rules on chess games over gRPC. The messages are in
// package arbiterv1.
package arbiter

import (
	"context"
	"crypto/tls"
	"errors"
	"io"
	"math/rand"
	"strings"
	"time"

	"arbiter.example/go/arbiterv1"
	"google.golang.org/grpc"
	"google.golang.org/grpc/backoff"
	"google.golang.org/grpc/codes"
	"google.golang.org/grpc/credentials"
	"google.golang.org/grpc/keepalive"
	"google.golang.org/grpc/metadata"
	"google.golang.org/grpc/status"
)

const (
	deadline      = 30 * time.Second
	largestAnswer = 64 << 20
)

// The pauses of clients/service_config.json. Older grpc-go ignores retry policies unless an
// environment variable is set, so the retries are made here.
var retryPauses = []time.Duration{100 * time.Millisecond, 300 * time.Millisecond, 900 * time.Millisecond, 2 * time.Second}

// Error is a failed call. Field and Reason are empty if it never reached Arbiter.
type Error struct {
	Code    codes.Code
	Message string
	Field   string
	Reason  string
	status  *status.Status
}

func (e *Error) Error() string { return e.Code.String() + ": " + e.Message }

// GRPCStatus lets status.FromError see through the error.
func (e *Error) GRPCStatus() *status.Status { return e.status }

// Client has the service's methods, which fail with *Error.
type Client struct {
	arbiterv1.ArbiterServiceClient
	underWay *underWay
}

// Connect returns a client with a 30 s deadline, retries, round robin and keepalive. A nil config
// means plaintext. To balance over a headless Service, give a "dns:///" target.
//
// Calls that are pending together travel as one batch, unless extra has WithoutBatching. Interceptors
// in extra still see each call by itself.
func Connect(target string, config *tls.Config, extra ...grpc.DialOption) (*Client, error) {
	security := grpc.WithInsecure()
	if config != nil {
		security = grpc.WithTransportCredentials(credentials.NewTLS(config))
	}
	all := &lines{open: map[*line]bool{}}
	options := append([]grpc.DialOption{
		security,
		grpc.WithDefaultServiceConfig(`{"loadBalancingConfig": [{"round_robin": {}}]}`),
		grpc.WithDefaultCallOptions(grpc.MaxCallRecvMsgSize(largestAnswer)),
		grpc.WithKeepaliveParams(keepalive.ClientParameters{Time: 30 * time.Second, PermitWithoutStream: true}),
		grpc.WithConnectParams(grpc.ConnectParams{
			Backoff:           backoff.Config{BaseDelay: 100 * time.Millisecond, Multiplier: 1.6, Jitter: 0.2, MaxDelay: time.Second},
			MinConnectTimeout: 5 * time.Second,
		}),
		grpc.WithChainUnaryInterceptor(all.retry),
		grpc.WithChainStreamInterceptor(interceptStream),
	}, withBatching(extra)...)
	options = append(options, grpc.WithChainUnaryInterceptor(all.intercept))
	all.dial = func() (*grpc.ClientConn, error) { return grpc.Dial(target, options...) }
	if err := all.add(); err != nil {
		return nil, err
	}
	// With grpc.WithBlock among the options, a later line must not hold up the calls for ever.
	all.dial = func() (*grpc.ClientConn, error) {
		ctx, cancel := context.WithTimeout(context.Background(), usualPatience)
		defer cancel()
		return grpc.DialContext(ctx, target, options...)
	}
	calls := &underWay{lines: all}
	return &Client{arbiterv1.NewArbiterServiceClient(calls), calls}, nil
}

// Close ends the connections, and cancels the calls that are under way. Later ones fail as Canceled.
func (c *Client) Close() error {
	c.underWay.admitNoMore()
	return c.underWay.lines.close()
}

// Shutdown is Close, but first lets the calls that are under way finish, for as long as ctx lasts.
func (c *Client) Shutdown(ctx context.Context) error {
	c.underWay.admitNoMore()
	drained := make(chan struct{})
	go func() {
		c.underWay.calls.Wait()
		close(drained)
	}()
	select {
	case <-drained:
		return c.Close()
	case <-ctx.Done():
		c.Close()
		return ctx.Err()
	}
}

func typed(err error, trailers metadata.MD) error {
	if err == nil || errors.Is(err, io.EOF) {
		return err
	}
	first := func(key string) string { return append(trailers.Get(key), "")[0] }
	s := status.Convert(err)
	return &Error{s.Code(), s.Message(), first("arbiter-field"), first("arbiter-reason"), s}
}

// A replica that stops, dies or runs short of memory ends calls with these codes and no reason.
func isWorthRetrying(err error, trailers metadata.MD) bool {
	switch s := status.Convert(err); s.Code() {
	case codes.Unavailable:
		return true
	case codes.Unknown, codes.Internal, codes.Canceled, codes.ResourceExhausted:
		wouldRecur := strings.Contains(s.Message(), "larger than max") || strings.Contains(s.Message(), "error while marshaling")
		return len(trailers.Get("arbiter-reason")) == 0 && !wouldRecur
	default:
		return false
	}
}

func (l *lines) retry(ctx context.Context, method string, request, response interface{}, conn *grpc.ClientConn, invoke grpc.UnaryInvoker, options ...grpc.CallOption) error {
	if _, set := ctx.Deadline(); !set {
		var cancel context.CancelFunc
		ctx, cancel = context.WithTimeout(ctx, deadline)
		defer cancel()
	}
	for attempt := 0; ; attempt++ {
		var trailers metadata.MD
		err := invoke(ctx, method, request, response, conn, append([]grpc.CallOption{grpc.Trailer(&trailers)}, options...)...)
		if err != nil && l.isClosed() {
			return typed(errClosed, nil)
		}
		if ctx.Err() != nil || !isWorthRetrying(err, trailers) || attempt == len(retryPauses) {
			return typed(err, trailers)
		}
		select {
		case <-time.After(time.Duration(float64(retryPauses[attempt]) * (0.8 + 0.4*rand.Float64()))):
		case <-ctx.Done():
			return typed(err, trailers)
		}
	}
}

type typedStream struct{ grpc.ClientStream }

func (s typedStream) RecvMsg(message interface{}) error {
	if err := s.ClientStream.RecvMsg(message); err != nil {
		return typed(err, s.Trailer())
	}
	return nil
}

func interceptStream(ctx context.Context, description *grpc.StreamDesc, conn *grpc.ClientConn, method string, open grpc.Streamer, options ...grpc.CallOption) (grpc.ClientStream, error) {
	stream, err := open(ctx, description, conn, method, options...)
	if err != nil {
		return nil, typed(err, nil)
	}
	return typedStream{stream}, nil
}
