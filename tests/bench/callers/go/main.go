// Plays the games of a file, each a list of moves, through game handles. Usage: caller FILE HOST:PORT
// tests/bench/clients.py describes the lines that it reads. The way "start" begins new games.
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

func play(table *arbiter.GameHandle, moves []string) {
	for _, move := range moves {
		if ruling := must(table.Move(context.Background(), table.Game().SideToMove, move)); ruling.Decision != pb.Decision_DECISION_ACCEPTED {
			log.Fatal(ruling)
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
	tables := map[string][]*arbiter.GameHandle{}
	for {
		var way string
		var atOnce, count int
		if _, err := fmt.Scanln(&way, &atOnce, &count); err != nil {
			return
		}
		if way == "start" {
			for name, client := range clients {
				tables[name] = nil
				for i := 0; i < atOnce; i++ {
					request := &pb.StartGameRequest{TimeControl: &pb.TimeControl{Shorthand: "5+3"}}
					tables[name] = append(tables[name], must(client.NewGame(context.Background(), request)))
				}
			}
			fmt.Println(atOnce, 0, 0)
			continue
		}
		cpu, began := cpuSeconds(), time.Now()
		var group sync.WaitGroup
		for i, table := range tables[way] {
			group.Add(1)
			go func(table *arbiter.GameHandle, moves []string) {
				defer group.Done()
				play(table, moves[table.Game().Ply:][:count/atOnce])
			}(table, games[i%len(games)])
		}
		group.Wait()
		fmt.Println(count, cpuSeconds()-cpu, time.Since(began).Seconds())
	}
}
