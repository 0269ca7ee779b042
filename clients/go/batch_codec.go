package arbiter

import (
	"arbiter.example/go/arbiterv1"
	"google.golang.org/protobuf/encoding/protowire"
	"google.golang.org/protobuf/proto"
)

// batchCodec writes and reads any method's batch as a []*member. The items stay bytes, which each
// caller's own goroutine converts.
type batchCodec struct{}

func (batchCodec) Name() string { return "proto" }

func appendField(message []byte, number protowire.Number, value []byte) []byte {
	return protowire.AppendBytes(protowire.AppendTag(message, number, protowire.BytesType), value)
}

func (batchCodec) Marshal(value interface{}) ([]byte, error) {
	var message []byte
	options := &arbiterv1.BatchOptions{DeferSlow: true}
	for i, each := range value.([]*member) {
		message = appendField(message, 1, each.request)
		if each.trace != nil {
			each.trace.Item = int32(i)
			options.Traces = append(options.Traces, each.trace)
		}
	}
	encoded, err := proto.Marshal(options)
	return appendField(message, 2, encoded), err
}

func (batchCodec) Unmarshal(message []byte, value interface{}) error {
	message = append([]byte(nil), message...) // gRPC may reuse its buffer.
	for _, each := range value.([]*member) {
		var result []byte
		result, message = takeFirstField(message)
		each.response, _ = takeFirstField(result)
	}
	return nil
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
