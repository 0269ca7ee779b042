package arbiter.client;

import arbiter.v1.BatchOptions;
import com.google.protobuf.ByteString;
import com.google.protobuf.InvalidProtocolBufferException;
import com.google.protobuf.UnknownFieldSet;
import io.grpc.MethodDescriptor;
import io.grpc.Status;
import java.io.IOException;
import java.io.InputStream;
import java.util.ArrayList;
import java.util.List;

/** Writes and reads any method's batch, with the items left as bytes. */
final class BatchWire implements MethodDescriptor.Marshaller<ByteString> {
  private BatchWire() {}

  static MethodDescriptor<ByteString, ByteString> method(String path) {
    return MethodDescriptor.newBuilder(new BatchWire(), new BatchWire())
        .setType(MethodDescriptor.MethodType.UNARY)
        .setFullMethodName(path)
        .build();
  }

  static ByteString request(List<BatchedCall<?, ?>> calls) {
    UnknownFieldSet.Field.Builder items = UnknownFieldSet.Field.newBuilder();
    BatchOptions.Builder options = BatchOptions.newBuilder().setDeferSlow(true);
    for (int i = 0; i < calls.size(); i++) {
      BatchedCall<?, ?> call = calls.get(i);
      items.addLengthDelimited(call.message().toByteString());
      if (!call.header("traceparent").isEmpty()) {
        options
            .addTracesBuilder()
            .setItem(i)
            .setTraceparent(call.header("traceparent"))
            .setTracestate(call.header("tracestate"));
      }
    }
    return UnknownFieldSet.newBuilder()
        .addField(1, items.build())
        .mergeLengthDelimitedField(2, options.build().toByteString())
        .build()
        .toByteString();
  }

  /** For each item its response, or no bytes. */
  static List<ByteString> responses(ByteString batch) {
    List<ByteString> responses = new ArrayList<>();
    try {
      for (ByteString result : firstFields(batch)) {
        responses.add(ByteString.copyFrom(firstFields(result)));
      }
    } catch (InvalidProtocolBufferException unreadable) {
      return List.of();
    }
    return responses;
  }

  private static List<ByteString> firstFields(ByteString message)
      throws InvalidProtocolBufferException {
    return UnknownFieldSet.parseFrom(message).getField(1).getLengthDelimitedList();
  }

  @Override
  public InputStream stream(ByteString bytes) {
    return bytes.newInput();
  }

  @Override
  public ByteString parse(InputStream stream) {
    try {
      return ByteString.readFrom(stream);
    } catch (IOException error) {
      throw Status.INTERNAL.withCause(error).asRuntimeException();
    }
  }
}
