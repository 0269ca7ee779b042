// Sends the requests of a file in turn, parsing nothing, and fails if a call does.
// Usage: replay HOST:PORT METHOD FILE AT_ONCE COUNT. The file is a JSON list of base64.
package main

import (
	"context"
	"encoding/json"
	"log"
	"os"
	"strconv"
	"sync"

	"google.golang.org/grpc"
)

type rawCodec struct{}

func (rawCodec) Name() string                              { return "proto" }
func (rawCodec) Marshal(value interface{}) ([]byte, error) { return value.([]byte), nil }
func (rawCodec) Unmarshal([]byte, interface{}) error       { return nil }

func must[T any](value T, err error) T {
	if err != nil {
		log.Fatal(err)
	}
	return value
}

func main() {
	var requests [][]byte
	must(0, json.Unmarshal(must(os.ReadFile(os.Args[3])), &requests))
	atOnce, count := must(strconv.Atoi(os.Args[4])), must(strconv.Atoi(os.Args[5]))
	conn := must(grpc.Dial(os.Args[1], grpc.WithInsecure(), grpc.WithDefaultCallOptions(grpc.ForceCodec(rawCodec{}))))
	var group sync.WaitGroup
	for first := 0; first < atOnce; first++ {
		group.Add(1)
		go func(first int) {
			defer group.Done()
			for i := first; i < count; i += atOnce {
				must(0, conn.Invoke(context.Background(), "/arbiter.v1.ArbiterService/"+os.Args[2], requests[i%len(requests)], nil))
			}
		}(first)
	}
	group.Wait()
}
