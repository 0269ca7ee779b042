import arbiter.client.ArbiterClient;
import arbiter.client.ArbiterException;
import arbiter.v1.ValidateMoveRequest;
import arbiter.v1.ValidateMoveResponse;
import io.grpc.Context;
import io.grpc.Metadata;
import io.grpc.stub.MetadataUtils;
import io.grpc.stub.StreamObserver;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.TimeUnit;

/** The driver's lines that take more than one call. */
final class Scenes {
  private Scenes() {}

  static void together(ArbiterClient client, String[] calls, boolean thenClose) throws InterruptedException {
    CountDownLatch left = new CountDownLatch(calls.length);
    for (int i = 0; i < calls.length; i++) {
      int index = i;
      oneOfMany(client, calls[i].split(",", -1)).thenAccept(outcome -> {
        System.out.println("[" + index + ", \"" + outcome + "\"]");
        left.countDown();
      });
    }
    if (thenClose) {
      client.close();
    }
    left.await();
  }

  private static CompletableFuture<String> oneOfMany(ArbiterClient client, String[] parts) {
    Metadata headers = new Metadata();
    if (!parts[3].isEmpty()) {
      headers.put(Metadata.Key.of("traceparent", Metadata.ASCII_STRING_MARSHALLER), parts[3]);
    }
    var plain = client.async().withWaitForReady().withInterceptors(MetadataUtils.newAttachHeadersInterceptor(headers));
    var stub = parts[1].isEmpty() ? plain : plain.withDeadlineAfter(Long.parseLong(parts[1]), TimeUnit.MILLISECONDS);
    Context.CancellableContext context = Context.current().withCancellation();
    if (!parts[2].isEmpty()) {
      CompletableFuture.delayedExecutor(Long.parseLong(parts[2]), TimeUnit.MILLISECONDS).execute(context::close);
    }
    CompletableFuture<String> outcome = new CompletableFuture<>();
    context.run(() -> stub.validateMove(ValidateMoveRequest.newBuilder().setMove(parts[0]).build(), new StreamObserver<>() {
      @Override public void onNext(ValidateMoveResponse answer) { outcome.complete(answer.getMove().getSan()); }
      @Override public void onCompleted() {}
      @Override public void onError(Throwable cause) {
        ArbiterException error = ArbiterException.from(cause);
        outcome.complete(error.getStatus().getCode().value() + ":" + error.getField());
      }
    }));
    return outcome;
  }
}
