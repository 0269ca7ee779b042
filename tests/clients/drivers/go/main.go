// Drives the installed client. tests/clients/driving.py describes the lines that it reads.
package main

import (
	"bufio"
	"context"
	"errors"
	"fmt"
	"log"
	"os"
	"reflect"
	"strings"
	"time"

	arbiter "arbiter.example/go"
	pb "arbiter.example/go/arbiterv1"
	"google.golang.org/grpc"
	"google.golang.org/protobuf/encoding/protojson"
	"google.golang.org/protobuf/proto"
)

func check(err error) {
	if err != nil {
		log.Fatal(err)
	}
}

func send(client *arbiter.Client, name string, text []byte) (proto.Message, error) {
	if name == "ReviewGames" {
		request := &pb.ReviewGamesRequest{}
		check(protojson.Unmarshal(text, request))
		stream, err := client.ReviewGames(context.Background())
		check(err)
		check(stream.Send(request))
		check(stream.CloseSend())
		return stream.Recv()
	}
	method := reflect.ValueOf(client).MethodByName(name)
	request := reflect.New(method.Type().In(1).Elem())
	check(protojson.Unmarshal(text, request.Interface().(proto.Message)))
	ctx := context.Background()
	if timeout, err := time.ParseDuration(os.Getenv("TIMEOUT") + "s"); err == nil {
		var cancel context.CancelFunc
		ctx, cancel = context.WithTimeout(ctx, timeout)
		defer cancel()
	}
	results := method.Call([]reflect.Value{reflect.ValueOf(ctx), request})
	err, _ := results[1].Interface().(error)
	return results[0].Interface().(proto.Message), err
}

func main() {
	var options []grpc.DialOption
	if os.Getenv("NO_BATCHING") != "" {
		options = append(options, arbiter.WithoutBatching())
	}
	client, err := arbiter.Connect(os.Args[1], nil, options...)
	check(err)
	lines := bufio.NewScanner(os.Stdin)
	lines.Buffer(nil, 16<<20)
	for lines.Scan() {
		name, text, _ := strings.Cut(lines.Text(), " ")
		if name == "Together" {
			together(client, strings.Fields(text))
			continue
		}
		if name == "Handle" {
			go runHandle(strings.SplitN(text, " ", 7))
			continue
		}
		response, err := send(client, name, []byte(text))
		var failure *arbiter.Error
		if errors.As(err, &failure) {
			fmt.Printf("{\"error\": {\"code\": %d, \"field\": %q, \"reason\": %q}}\n", failure.Code, failure.Field, failure.Reason)
			continue
		}
		check(err)
		fmt.Printf("{\"response\": %s}\n", protojson.MarshalOptions{}.Format(response))
	}
}
