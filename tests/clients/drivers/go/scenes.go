package main

import (
	"context"
	"errors"
	"fmt"
	"strings"
	"sync"
	"time"

	arbiter "arbiter.example/go"
	pb "arbiter.example/go/arbiterv1"
	"google.golang.org/grpc/metadata"
	"google.golang.org/protobuf/types/known/timestamppb"
)

func must[T any](value T, err error) T {
	check(err)
	return value
}

func oneOfMany(client *arbiter.Client, parts []string) string {
	ctx, cancel := context.WithCancel(context.Background())
	defer cancel()
	if wait, err := time.ParseDuration(parts[2] + "ms"); err == nil {
		time.AfterFunc(wait, cancel)
	}
	if timeout, err := time.ParseDuration(parts[1] + "ms"); err == nil {
		var release context.CancelFunc
		ctx, release = context.WithTimeout(ctx, timeout)
		defer release()
	}
	if parts[3] != "" {
		ctx = metadata.AppendToOutgoingContext(ctx, "traceparent", parts[3])
	}
	answer, err := client.ValidateMove(ctx, &pb.ValidateMoveRequest{Move: parts[0]})
	var failure *arbiter.Error
	if errors.As(err, &failure) {
		return fmt.Sprintf("%d:%s", failure.Code, failure.Field)
	}
	return answer.GetMove().GetSan()
}

func together(client *arbiter.Client, calls []string) {
	var group sync.WaitGroup
	for i, call := range calls {
		group.Add(1)
		go func(i int, call string) {
			defer group.Done()
			fmt.Printf("[%d, %q]\n", i, oneOfMany(client, strings.Split(call, ",")))
		}(i, call)
	}
	group.Wait()
}

type row struct {
	state    []byte
	sequence int64
}

func (r *row) Load(context.Context) ([]byte, error) { return r.state, nil }

func (r *row) Save(_ context.Context, state []byte, game *pb.Game, expected int64) (bool, error) {
	if expected != r.sequence {
		return false, nil
	}
	r.state, r.sequence = state, game.Sequence
	return true, nil
}

func twoHandles(client *arbiter.Client) {
	ctx := context.Background()
	start := &pb.StartGameRequest{TimeControl: &pb.TimeControl{Shorthand: "1+0"}, Time: &timestamppb.Timestamp{Seconds: 4102444800, Nanos: 7}}
	store := &row{state: must(client.NewGame(ctx, start)).State()}
	first, second := must(client.OpenGame(ctx, store.state, nil, store)), must(client.OpenGame(ctx, store.state, nil, store))
	must(first.Move(ctx, pb.Color_COLOR_WHITE, "e4"))
	ruling := must(second.Move(ctx, pb.Color_COLOR_BLACK, "e5"))
	must(first.Tick(ctx))
	fmt.Printf("[%q, %d, %d]\n", ruling.Message, first.Game().Ply, store.sequence)
}
