package arbiter

import (
	"context"
	"sync"

	"google.golang.org/grpc"
)

// underWay stands in for the generated client's connection. It counts the calls, so that closing can
// wait for them. One of a handle's may need several RPCs.
type underWay struct {
	lines *lines

	mutex     sync.RWMutex
	isClosing bool
	calls     sync.WaitGroup
}

// begin needs a calls.Done unless it fails.
func (u *underWay) begin() error {
	u.mutex.RLock()
	defer u.mutex.RUnlock()
	if u.isClosing {
		return typed(errClosed, nil)
	}
	u.calls.Add(1)
	return nil
}

func (u *underWay) admitNoMore() {
	u.mutex.Lock()
	defer u.mutex.Unlock()
	u.isClosing = true
}

func (u *underWay) Invoke(ctx context.Context, method string, request, response interface{}, options ...grpc.CallOption) error {
	if err := u.begin(); err != nil {
		return err
	}
	defer u.calls.Done()
	return u.lines.newest().Invoke(ctx, method, request, response, options...)
}

func (u *underWay) NewStream(ctx context.Context, description *grpc.StreamDesc, method string, options ...grpc.CallOption) (grpc.ClientStream, error) {
	if err := u.begin(); err != nil {
		return nil, err
	}
	used := u.lines.acquire()
	end := func() {
		u.lines.release(used)
		u.calls.Done()
	}
	stream, err := used.conn.NewStream(ctx, description, method, options...)
	if err != nil {
		u.lines.renew(used)
		end()
		return nil, err
	}
	go func() {
		<-stream.Context().Done()
		end()
	}()
	return stream, nil
}
