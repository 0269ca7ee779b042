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
