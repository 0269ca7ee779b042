package main

// The driver's Handle lines.

import (
	"context"
	"errors"
	"fmt"
	"os"
	"reflect"
	"strconv"
	"strings"
	"sync"
	"time"

	arbiter "arbiter.example/go"
	pb "arbiter.example/go/arbiterv1"
	"google.golang.org/protobuf/encoding/protojson"
)

type row struct {
	mutex    sync.Mutex
	state    []byte
	sequence int64
	delay    time.Duration
}

func (r *row) Load(context.Context) ([]byte, error) {
	r.mutex.Lock()
	defer r.mutex.Unlock()
	return r.state, nil
}

func (r *row) Save(_ context.Context, state []byte, game *pb.Game, expected int64) (bool, error) {
	time.Sleep(r.delay)
	r.mutex.Lock()
	defer r.mutex.Unlock()
	if r.delay < 0 || expected != r.sequence {
		return false, nil
	}
	r.state, r.sequence = state, game.Sequence
	return true, nil
}

var (
	sceneClient *arbiter.Client
	sceneRow    *row
	tables      sync.Map
)

func number(text string) int64         { return must(strconv.ParseInt(text, 10, 64)) }
func millis(text string) time.Duration { return time.Duration(number(text)) * time.Millisecond }

func tableNamed(name string) *arbiter.GameHandle {
	table, _ := tables.Load(name)
	return table.(*arbiter.GameHandle)
}

func setUp(name, method, rest string) bool {
	ctx := context.Background()
	switch method {
	case "new":
		start := &pb.StartGameRequest{}
		check(protojson.Unmarshal([]byte(rest), start))
		sceneClient = must(arbiter.Connect(os.Args[1], nil))
		tables.Store(name, must(sceneClient.NewGame(ctx, start)))
		sceneRow = &row{state: tableNamed(name).State()}
	case "open":
		tables.Store(name, must(sceneClient.OpenGame(ctx, sceneRow.state, nil, sceneRow)))
	case "stored":
		tables.Store(name, sceneClient.StoredGame(sceneRow, nil))
	case "store":
		sceneRow.delay = millis(rest)
	case "close":
		check(sceneClient.Shutdown(ctx))
	case "cancel":
		check(sceneClient.Close())
	default:
		return false
	}
	return true
}

func play(ctx context.Context, table *arbiter.GameHandle, method string, player pb.Color, received time.Time, rest string) ([]byte, error) {
	arguments := []interface{}{ctx}
	if player != pb.Color_COLOR_UNSPECIFIED {
		arguments = append(arguments, player)
	}
	switch words := strings.Fields(rest); method {
	case "view":
		return table.View(ctx, player)
	case "move", "premove":
		for _, word := range words {
			arguments = append(arguments, word)
		}
		if method == "move" && len(words) > 1 {
			method, arguments[3] = "moveWithLag", millis(words[1])
		}
	case "excuse":
		arguments = append(arguments, received)
	case "forward":
		arguments = append(arguments, []byte(rest))
	case "send":
		event := &pb.Event{}
		check(protojson.Unmarshal([]byte(rest), event))
		arguments = append(arguments, event)
	case "giveTime":
		arguments = append(arguments, millis(rest))
	case "claimAbandonment":
		arguments = append(arguments, rest == "draw")
	case "declareResult":
		arguments = append(arguments, pb.Result_RESULT_DRAW, rest)
	}
	var values []reflect.Value
	for _, argument := range arguments {
		values = append(values, reflect.ValueOf(argument))
	}
	results := reflect.ValueOf(table).MethodByName(strings.ToUpper(method[:1]) + method[1:]).Call(values)
	if err, failed := results[1].Interface().(error); failed {
		return nil, err
	}
	if method == "send" {
		results[0] = results[0].Index(0)
	}
	return protojson.Marshal(results[0].Interface().(*pb.Ruling))
}

func runHandle(words []string) {
	line, name, method, rest := words[0], words[1], words[2], words[6]
	ctx, received := context.Background(), time.UnixMilli(number(words[4]))
	if words[4] != "0" {
		ctx = arbiter.WithReceived(ctx, received)
	}
	if words[5] != "0" {
		var cancel context.CancelFunc
		ctx, cancel = context.WithTimeout(ctx, millis(words[5]))
		defer cancel()
	}
	answer, err := []byte("null"), error(nil)
	if !setUp(name, method, rest) {
		answer, err = play(ctx, tableNamed(name), method, pb.Color(number(words[3])), received, rest)
	}
	var failure *arbiter.Error
	if errors.Is(err, arbiter.ErrConflict) {
		fmt.Printf("[%s, {\"error\": {\"code\": 10}}]\n", line)
	} else if errors.As(err, &failure) {
		fmt.Printf("[%s, {\"error\": {\"code\": %d, \"field\": %q, \"reason\": %q}}]\n", line, failure.Code, failure.Field, failure.Reason)
	} else {
		check(err)
		table := tableNamed(name)
		flag, _ := table.FlagTime()
		white, _ := table.TimeLeft(pb.Color_COLOR_WHITE)
		black, _ := table.TimeLeft(pb.Color_COLOR_BLACK)
		fmt.Printf("[%s, {\"answer\": %s, \"game\": %s, \"flagTime\": %d, \"left\": [%d, %d]}]\n",
			line, answer, must(table.JSON()), flag.UnixMilli(), white.Milliseconds(), black.Milliseconds())
	}
}
