// Referees a short timed game. Usage: example HOST:PORT
package main

import (
	"context"
	"fmt"
	"log"
	"os"

	arbiter "arbiter.example/go"
	pb "arbiter.example/go/arbiterv1"
)

func must[T any](value T, err error) T {
	if err != nil {
		log.Fatal(err)
	}
	return value
}

func main() {
	client := must(arbiter.Connect(os.Args[1], nil))
	defer client.Close()
	ctx := context.Background()
	table := must(client.NewGame(ctx, &pb.StartGameRequest{TimeControl: &pb.TimeControl{Shorthand: "1+0"}}))

	move := func(player pb.Color, text string) {
		ruling := must(table.Move(ctx, player, text)) // A backend then keeps table.State() in one column.
		if ruling.Decision == pb.Decision_DECISION_REFUSED {
			fmt.Println("Refused:", ruling.Message)
		} else {
			fmt.Println("Played:", ruling.Message)
		}
	}
	move(pb.Color_COLOR_WHITE, "e4")
	move(pb.Color_COLOR_BLACK, "Ke7")
	move(pb.Color_COLOR_BLACK, "e5")

	// White never moves again. A backend would call table.Tick at FlagTime; this skips the wait.
	must(table.Send(ctx, &pb.Event{Time: table.Game().FlagTime, Action: &pb.Event_Tick{Tick: &pb.Event_Plain{}}}))
	fmt.Println(table.Game().Outcome.Score, table.Game().Outcome.Article)
}
