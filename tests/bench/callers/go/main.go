// Plays the games of a file, each a list of moves, through game handles. Usage: caller FILE HOST:PORT
// tests/bench/clients.py describes the lines that it reads.
package main

import (
	"context"
	"encoding/json"
	"fmt"
	"log"
	"os"
	"sync"
	"syscall"
	"time"

	arbiter "arbiter.example/go"
	pb "arbiter.example/go/arbiterv1"
)

func must[T any](value T, err error) T {
	if err != nil {
		log.Fatal(err)
	}
	return value
}

func cpuSeconds() float64 {
	var usage syscall.Rusage
	must(0, syscall.Getrusage(syscall.RUSAGE_SELF, &usage))
	return float64(usage.Utime.Nano()+usage.Stime.Nano()) / 1e9
}

// play makes `count` moves, in one game after another. Each game's start is made and paid for too.
func play(client *arbiter.Client, games [][]string, first, count int) {
	ctx := context.Background()
	for i := first; count > 0; i++ {
		table := must(client.NewGame(ctx, &pb.StartGameRequest{TimeControl: &pb.TimeControl{Shorthand: "5+3"}}))
		for _, move := range games[i%len(games)] {
			if count == 0 || table.Game().Outcome.Result != pb.Result_RESULT_ONGOING {
				break
			}
			if ruling := must(table.Move(ctx, table.Game().SideToMove, move)); ruling.Decision != pb.Decision_DECISION_ACCEPTED {
				log.Fatal(ruling)
			}
			count--
		}
	}
}

func main() {
	var games [][]string
	must(0, json.Unmarshal(must(os.ReadFile(os.Args[1])), &games))
	clients := map[string]*arbiter.Client{
		"batched":   must(arbiter.Connect(os.Args[2], nil)),
		"unbatched": must(arbiter.Connect(os.Args[2], nil, arbiter.WithoutBatching())),
	}
	for {
		var way string
		var atOnce, count int
		if _, err := fmt.Scanln(&way, &atOnce, &count); err != nil {
			return
		}
		cpu, began := cpuSeconds(), time.Now()
		var group sync.WaitGroup
		for i := 0; i < atOnce; i++ {
			group.Add(1)
			go func(i int) {
				defer group.Done()
				play(clients[way], games, i, count/atOnce)
			}(i)
		}
		group.Wait()
		fmt.Println(count/atOnce*atOnce, cpuSeconds()-cpu, time.Since(began).Seconds())
	}
}
