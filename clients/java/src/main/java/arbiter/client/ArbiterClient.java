package arbiter.client;

import arbiter.v1.ApplyEventsRequest;
import arbiter.v1.ApplyEventsResponse;
import arbiter.v1.ArbiterServiceGrpc;
import arbiter.v1.ArbiterServiceGrpc.ArbiterServiceBlockingStub;
import arbiter.v1.ArbiterServiceGrpc.ArbiterServiceStub;
import arbiter.v1.Include;
import arbiter.v1.StartGameRequest;
import arbiter.v1.StartGameResponse;
import com.google.gson.Gson;
import com.google.gson.reflect.TypeToken;
import com.google.protobuf.ByteString;
import io.grpc.Channel;
import io.grpc.ChannelCredentials;
import io.grpc.ClientInterceptors;
import io.grpc.Grpc;
import io.grpc.InsecureChannelCredentials;
import io.grpc.ManagedChannelBuilder;
import io.grpc.Metadata;
import io.grpc.StatusRuntimeException;
import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.nio.charset.StandardCharsets;
import java.security.Security;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.concurrent.TimeUnit;
import java.util.function.Function;
import java.util.function.Supplier;

/** A connection to Arbiter with a 30 s deadline, retries, round robin and keepalive. */
public final class ArbiterClient implements AutoCloseable {
  static {
    // The JVM keeps an address for 30 s, by when a rollout may have replaced every replica.
    if (Security.getProperty("networkaddress.cache.ttl") == null && System.getProperty("sun.net.inetaddr.ttl") == null) {
      Security.setProperty("networkaddress.cache.ttl", "1");
    }
  }

  private final Batching batches = new Batching();
  private final Lines lines;
  private final Channel channel;
  // The blocking calls, so that closing can wait for them. One of a handle's may need several RPCs.
  private int underWay;
  private boolean closing;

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
    ManagedChannelBuilder<?> builder =
        Grpc.newChannelBuilder(target, credentials)
            .defaultServiceConfig(serviceConfig())
            .enableRetry()
            .perRpcBufferLimit(5 << 20)
            .retryBufferSize(256 << 20)
            .maxInboundMessageSize(64 << 20)
            .keepAliveTime(30, TimeUnit.SECONDS)
            .keepAliveWithoutCalls(true);
    lines = new Lines(builder::build);
    channel = ClientInterceptors.intercept(batching ? ClientInterceptors.intercept(lines, batches) : lines, new DefaultDeadline());
  }

  /** Makes one call, as in {@code call(stub -> stub.startGame(request))}. It may run twice. */
  public <T> T call(Function<ArbiterServiceBlockingStub, T> method) throws ArbiterException {
    return underWay(() -> callAdmitted(method));
  }

  <T> T underWay(Supplier<T> work) {
    synchronized (this) {
      if (closing) {
        throw new ArbiterException(Lines.CLOSED, new Metadata());
      }
      underWay++;
    }
    try {
      return work.get();
    } finally {
      synchronized (this) {
        underWay--;
      }
      closeIfIdle();
    }
  }

  <T> T callAdmitted(Function<ArbiterServiceBlockingStub, T> method) {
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
    StartGameRequest timed =
        request.hasTime() ? request : request.toBuilder().setTime(Times.of(Instant.now())).build();
    StartGameResponse answer = call(stub -> stub.startGame(timed));
    ApplyEventsResponse first = ApplyEventsResponse.newBuilder().setState(answer.getState()).setGame(answer.getGame()).build();
    return handle(first, request.getInclude(), null, answer.getNotesList());
  }

  /** Takes up a game from its token. */
  public GameHandle openGame(ByteString state) {
    return openGame(state, Include.getDefaultInstance(), null);
  }

  /** The same. With a store, which may be null, each new token is saved before it counts. */
  public GameHandle openGame(ByteString state, Include include, GameHandle.Store store) {
    ApplyEventsRequest request = ApplyEventsRequest.newBuilder().setState(state).setInclude(include).build();
    return handle(call(stub -> stub.applyEvents(request)), include, store, List.of());
  }

  /** Takes up a game with no call. Each of the handle's calls loads the newest token. */
  public GameHandle storedGame(GameHandle.Store store, Include include) {
    return handle(null, include, store, List.of());
  }

  private GameHandle handle(ApplyEventsResponse first, Include include, GameHandle.Store store, List<String> notes) {
    return new GameHandle(new HeldGame(this, first, include, store), notes, null, null);
  }

  /** For asynchronous calls and streams; pass their errors to {@link ArbiterException#from}. */
  public ArbiterServiceStub async() {
    return ArbiterServiceGrpc.newStub(channel);
  }

  /** Calls that have been made go on to their end. Later ones fail as CANCELLED. */
  @Override
  public void close() {
    synchronized (this) {
      closing = true;
    }
    closeIfIdle();
  }

  /** The same, but it cancels the calls that are under way. */
  public void closeNow() {
    close();
    lines.close(true);
  }

  private void closeIfIdle() {
    synchronized (this) {
      if (!closing || underWay > 0) {
        return;
      }
    }
    batches.close(() -> lines.close(false));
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
