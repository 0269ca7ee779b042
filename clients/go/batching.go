package arbiter

// A batch gives a call its answer or nothing. Whatever is unusual, such as an error, a long search or
// a deadline that has passed, the caller finds out by making the call by itself, so that it is just
// as without batching.

import (
	"context"
	"strings"
	"sync"
	"time"

	"arbiter.example/go/arbiterv1"
	"google.golang.org/grpc"
	"google.golang.org/grpc/codes"
	"google.golang.org/grpc/metadata"
	"google.golang.org/grpc/status"
	"google.golang.org/protobuf/proto"
	"google.golang.org/protobuf/types/known/emptypb"
)

const (
	// What the server answers as promptly as a single call, less room for traces.
	mostItems    = 256
	mostBytes    = 192 << 10
	largestItem  = 8 << 10
	longestTrace = 220
	// Calls gather while earlier ones are under way, but for no longer than this. A single call may
	// be a long search; a batch holds none, and is late only if a machine is busy.
	waitForCall  = time.Millisecond
	waitForBatch = 5 * time.Millisecond
	// After a server has refused a batch as too large, they are smaller for this long.
	timeSmaller = time.Minute
)

type noBatching struct{ grpc.EmptyDialOption }

// WithoutBatching makes Connect's client send every call by itself.
func WithoutBatching() grpc.DialOption { return noBatching{} }

// withBatching adds the batching after their interceptors, unless the options turn it off.
func withBatching(options []grpc.DialOption) []grpc.DialOption {
	for _, option := range options {
		if _, off := option.(noBatching); off {
			return options
		}
	}
	batchers := map[string]*batcher{}
	service := arbiterv1.File_arbiter_v1_service_proto.Services().Get(0)
	for i := 0; i < service.Methods().Len(); i++ {
		if name := string(service.Methods().Get(i).Name()); strings.HasPrefix(name, "Batch") {
			prefix := "/" + string(service.FullName()) + "/"
			batchers[prefix+strings.TrimPrefix(name, "Batch")] = &batcher{path: prefix + name, mostItems: mostItems}
		}
	}
	intercept := func(ctx context.Context, method string, request, response interface{}, conn *grpc.ClientConn, invoke grpc.UnaryInvoker, options ...grpc.CallOption) error {
		if batcher := batchers[method]; batcher != nil && canShare(options) {
			return batcher.call(ctx, request, response, conn, invoke, options, func() error {
				return invoke(ctx, method, request, response, conn, options...)
			})
		}
		return invoke(ctx, method, request, response, conn, options...)
	}
	return append(options[:len(options):len(options)], grpc.WithChainUnaryInterceptor(intercept))
}

func canShare(options []grpc.CallOption) bool {
	for _, option := range options {
		switch option := option.(type) {
		case grpc.TrailerCallOption:
		case grpc.MaxRecvMsgSizeCallOption:
			if option.MaxRecvMsgSize != largestAnswer {
				return false
			}
		default:
			return false
		}
	}
	return true
}

// traceOf fails if the call has other metadata, which a batch could not carry.
func traceOf(ctx context.Context) (trace *arbiterv1.BatchOptions_Trace, ok bool) {
	headers, _ := metadata.FromOutgoingContext(ctx)
	if len(headers) == 0 {
		return nil, true
	}
	trace = &arbiterv1.BatchOptions_Trace{
		Traceparent: strings.Join(headers.Get("traceparent"), ","),
		Tracestate:  strings.Join(headers.Get("tracestate"), ","),
	}
	for name := range headers {
		if name != "traceparent" && name != "tracestate" {
			return nil, false
		}
	}
	text := trace.Traceparent + trace.Tracestate
	return trace, len(text) <= longestTrace && strings.IndexFunc(text, func(r rune) bool { return r < ' ' || r > '~' }) < 0
}

type member struct {
	ctx      context.Context
	request  []byte
	trace    *arbiterv1.BatchOptions_Trace
	response []byte // Set before the batch lands; nil if the call is to go by itself.
}

type batch struct {
	members []*member
	size    int
	conn    *grpc.ClientConn
	invoke  grpc.UnaryInvoker
	timer   *time.Timer

	landed   chan struct{}
	err      error // For every member.
	trailers metadata.MD
}

// batcher gathers the calls of one method.
type batcher struct {
	path string

	mutex         sync.Mutex
	mostItems     int
	underWay      int // Batches, and calls that found nothing pending.
	underWayAlone int
	smallerUntil  time.Time
	gathering     *batch
}

func (b *batcher) call(ctx context.Context, request, response interface{}, conn *grpc.ClientConn, invoke grpc.UnaryInvoker, options []grpc.CallOption, alone func() error) error {
	if b.takeOffAlone() {
		defer b.land(1)
		return alone()
	}
	trace, ok := traceOf(ctx)
	encoded, err := proto.Marshal(request.(proto.Message))
	if !ok || err != nil || len(encoded) > largestItem {
		return alone()
	}
	own := &member{ctx: ctx, request: encoded, trace: trace}
	joined := b.join(own, conn, invoke)
	select {
	case <-ctx.Done():
		return alone()
	case <-joined.landed:
	}
	if joined.err != nil {
		for _, option := range options {
			if option, ok := option.(grpc.TrailerCallOption); ok {
				*option.TrailerAddr = joined.trailers.Copy()
			}
		}
		return joined.err
	}
	if own.response == nil || proto.Unmarshal(own.response, response.(proto.Message)) != nil {
		return alone()
	}
	return nil
}

// takeOffAlone says whether nothing else is pending. If so, land must follow.
func (b *batcher) takeOffAlone() bool {
	b.mutex.Lock()
	defer b.mutex.Unlock()
	if b.underWay > 0 || b.gathering != nil {
		return false
	}
	b.underWay++
	b.underWayAlone++
	return true
}

func (b *batcher) join(own *member, conn *grpc.ClientConn, invoke grpc.UnaryInvoker) *batch {
	b.mutex.Lock()
	defer b.mutex.Unlock()
	if b.gathering != nil && b.gathering.size+len(own.request) > mostBytes {
		b.launch()
	}
	if b.gathering == nil {
		if time.Now().After(b.smallerUntil) {
			b.mostItems = mostItems
		}
		wait := waitForCall
		if b.underWay > b.underWayAlone {
			wait = waitForBatch
		}
		fresh := &batch{conn: conn, invoke: invoke, landed: make(chan struct{})}
		fresh.timer = time.AfterFunc(wait, func() {
			b.mutex.Lock()
			defer b.mutex.Unlock()
			if b.gathering == fresh {
				b.launch()
			}
		})
		b.gathering = fresh
	}
	joined := b.gathering
	joined.members = append(joined.members, own)
	joined.size += len(own.request)
	if len(joined.members) >= b.mostItems || b.underWay == 0 {
		b.launch()
	}
	return joined
}

// launch needs the mutex.
func (b *batcher) launch() {
	ready := b.gathering
	ready.timer.Stop()
	b.gathering = nil
	b.underWay++
	go func() {
		b.fly(ready)
		b.land(0)
		close(ready.landed)
	}()
}

func (b *batcher) land(alone int) {
	b.mutex.Lock()
	defer b.mutex.Unlock()
	b.underWayAlone -= alone
	if b.underWay--; b.underWay == 0 && b.gathering != nil {
		b.launch()
	}
}

func (b *batcher) fly(ready *batch) {
	var members []*member
	var latest time.Time
	for _, each := range ready.members {
		if own, _ := each.ctx.Deadline(); each.ctx.Err() == nil {
			members = append(members, each)
			if own.After(latest) {
				latest = own
			}
		}
	}
	if len(members) < 2 {
		return
	}
	ctx, cancel := context.WithDeadline(context.Background(), latest)
	defer cancel()
	answers := &emptypb.Empty{}
	err := ready.invoke(ctx, b.path, batchOf(members), answers, ready.conn,
		grpc.MaxCallRecvMsgSize(largestAnswer), grpc.Trailer(&ready.trailers))
	switch status.Code(err) {
	case codes.OK:
		handOut(answers, members)
	case codes.InvalidArgument, codes.ResourceExhausted, codes.Unimplemented: // This server takes less.
		b.mutex.Lock()
		defer b.mutex.Unlock()
		b.smallerUntil = time.Now().Add(timeSmaller)
		if len(members)/2 < b.mostItems {
			b.mostItems = len(members) / 2
		}
	case codes.Unavailable: // Each call pauses and tries again, in another batch.
		if append(ready.trailers.Get("arbiter-reason"), "")[0] != "NEWER_STATE" {
			ready.err = err
		}
	}
}
