package arbiter.client;

import arbiter.v1.ArbiterServiceGrpc;
import arbiter.v1.ArbiterServiceGrpc.ArbiterServiceBlockingStub;
import arbiter.v1.ArbiterServiceGrpc.ArbiterServiceStub;
import arbiter.v1.Include;
import arbiter.v1.StartGameRequest;
import com.google.gson.Gson;
import com.google.gson.reflect.TypeToken;
import com.google.protobuf.ByteString;
import io.grpc.ChannelCredentials;
import io.grpc.Grpc;
import io.grpc.InsecureChannelCredentials;
import io.grpc.ManagedChannel;
import io.grpc.StatusRuntimeException;
import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.nio.charset.StandardCharsets;
import java.util.List;
import java.util.Map;
import java.util.concurrent.TimeUnit;
import java.util.function.Function;

/** A connection to Arbiter with a 30 s deadline, retries, round robin and keepalive. */
public final class ArbiterClient implements AutoCloseable {
  private final Batching batches = new Batching();
  private final ManagedChannel channel;

  /** Connects in plaintext. */
  public ArbiterClient(String target) {
    this(target, InsecureChannelCredentials.create());
  }

  /** Connects with the given credentials, such as {@code TlsChannelCredentials}. */
  public ArbiterClient(String target, ChannelCredentials credentials) {
    this(target, credentials, true);
  }

  /** Unless {@code batching} is off, calls that are pending together travel as one batch. */
  public ArbiterClient(String target, ChannelCredentials credentials, boolean batching) {
    channel =
        Grpc.newChannelBuilder(target, credentials)
            .defaultServiceConfig(serviceConfig())
            .enableRetry()
            .perRpcBufferLimit(5 << 20)
            .retryBufferSize(256 << 20)
            .intercept(batching ? List.of(batches) : List.of())
            .intercept(new DefaultDeadline())
            .maxInboundMessageSize(64 << 20)
            .keepAliveTime(30, TimeUnit.SECONDS)
            .keepAliveWithoutCalls(true)
            .build();
  }

  /** Makes one call, as in {@code call(stub -> stub.startGame(request))}. It may run twice. */
  public <T> T call(Function<ArbiterServiceBlockingStub, T> method) throws ArbiterException {
    try {
      return once(method);
    } catch (ArbiterException error) {
      if (!error.wasCutOff()) {
        throw error;
      }
      return once(method);
    }
  }

  private <T> T once(Function<ArbiterServiceBlockingStub, T> method) {
    try {
      // This library reconnects only after a second or more, which can outlast the retries.
      return method.apply(ArbiterServiceGrpc.newBlockingStub(channel).withWaitForReady());
    } catch (StatusRuntimeException error) {
      throw ArbiterException.from(error);
    }
  }

  /** Starts a game, now unless the request has a time. Its include holds for every later call. */
  public GameHandle newGame(StartGameRequest request) {
    return new GameHandle(this, request);
  }

  /** Takes up a game from its token. */
  public GameHandle openGame(ByteString state) {
    return openGame(state, Include.getDefaultInstance(), null);
  }

  /** The same. With a store, which may be null, each new token is saved before it counts. */
  public GameHandle openGame(ByteString state, Include include, GameHandle.Store store) {
    return new GameHandle(this, state, include, store);
  }

  /** For asynchronous calls and streams; pass their errors to {@link ArbiterException#from}. */
  public ArbiterServiceStub async() {
    return ArbiterServiceGrpc.newStub(channel);
  }

  /** Calls that have been made go on to their end. */
  @Override
  public void close() {
    batches.close(channel::shutdown);
  }

  private static Map<String, ?> serviceConfig() {
    try (InputStream json = ArbiterClient.class.getResourceAsStream("service_config.json")) {
      String text = new String(json.readAllBytes(), StandardCharsets.UTF_8);
      return new Gson().fromJson(text, new TypeToken<Map<String, Object>>() {}.getType());
    } catch (IOException error) {
      throw new UncheckedIOException(error);
    }
  }
}
