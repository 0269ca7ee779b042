package arbiter

// Any method's batch travels as the unknown fields of an empty message. So the items stay bytes,
// which each caller's own goroutine converts.

import (
	"arbiter.example/go/arbiterv1"
	"google.golang.org/protobuf/encoding/protowire"
	"google.golang.org/protobuf/proto"
	"google.golang.org/protobuf/types/known/emptypb"
)

func appendField(message []byte, number protowire.Number, value []byte) []byte {
	return protowire.AppendBytes(protowire.AppendTag(message, number, protowire.BytesType), value)
}

func batchOf(members []*member) *emptypb.Empty {
	var message []byte
	options := &arbiterv1.BatchOptions{DeferSlow: true}
	for i, each := range members {
		message = appendField(message, 1, each.request)
		if each.trace != nil {
			each.trace.Item = int32(i)
			options.Traces = append(options.Traces, each.trace)
		}
	}
	encoded, _ := proto.Marshal(options) // Only text that is not UTF-8 could fail, and a trace is ASCII.
	batch := &emptypb.Empty{}
	batch.ProtoReflect().SetUnknown(appendField(message, 2, encoded))
	return batch
}

func handOut(batch *emptypb.Empty, members []*member) {
	message := []byte(batch.ProtoReflect().GetUnknown())
	for _, each := range members {
		var result []byte
		result, message = takeFirstField(message)
		each.response, _ = takeFirstField(result)
	}
}

// takeFirstField returns the next field number 1, or nil, and what follows it.
func takeFirstField(message []byte) (value, rest []byte) {
	for {
		number, kind, length := protowire.ConsumeField(message)
		if length < 0 {
			return nil, nil
		}
		if number == 1 && kind == protowire.BytesType {
			_, _, tagLength := protowire.ConsumeTag(message)
			value, _ = protowire.ConsumeBytes(message[tagLength:])
			return value, message[length:]
		}
		message = message[length:]
	}
}
