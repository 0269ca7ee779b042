import arbiter.client.ArbiterClient;
import arbiter.client.ArbiterException;
import arbiter.v1.ArbiterServiceGrpc;
import arbiter.v1.ReviewGamesRequest;
import arbiter.v1.ReviewGamesResponse;
import com.google.protobuf.Message;
import com.google.protobuf.util.JsonFormat;
import io.grpc.InsecureChannelCredentials;
import io.grpc.MethodDescriptor;
import io.grpc.stub.ClientCalls;
import io.grpc.stub.StreamObserver;
import java.util.Scanner;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.TimeUnit;

/** Drives the installed client. tests/clients/driving.py describes the lines that it reads. */
public final class Driver {
  private Driver() {}

  private static Message review(ArbiterClient client, ReviewGamesRequest request) throws Exception {
    CompletableFuture<Message> first = new CompletableFuture<>();
    StreamObserver<ReviewGamesRequest> requests =
        client.async().reviewGames(new StreamObserver<ReviewGamesResponse>() {
          @Override public void onNext(ReviewGamesResponse review) { first.complete(review); }
          @Override public void onError(Throwable error) { first.completeExceptionally(error); }
          @Override public void onCompleted() {}
        });
    requests.onNext(request);
    requests.onCompleted();
    try {
      return first.get();
    } catch (ExecutionException error) {
      throw ArbiterException.from(error);
    }
  }

  @SuppressWarnings("unchecked")
  private static Message send(ArbiterClient client, String name, String json) throws Exception {
    Class<?> type = Class.forName("arbiter.v1." + name + "Request");
    Message.Builder request = (Message.Builder) type.getMethod("newBuilder").invoke(null);
    JsonFormat.parser().merge(json, request);
    if (name.equals("ReviewGames")) {
      return review(client, (ReviewGamesRequest) request.build());
    }
    Object found = ArbiterServiceGrpc.class.getMethod("get" + name + "Method").invoke(null);
    MethodDescriptor<Message, Message> method = (MethodDescriptor<Message, Message>) found;
    String seconds = System.getenv("TIMEOUT");
    return client.call(given -> {
      var stub = seconds == null ? given : given.withDeadlineAfter(Long.parseLong(seconds), TimeUnit.SECONDS);
      return ClientCalls.blockingUnaryCall(stub.getChannel(), method, stub.getCallOptions(), request.build());
    });
  }

  public static void main(String[] args) throws Exception {
    boolean batching = System.getenv("NO_BATCHING") == null;
    try (ArbiterClient client = new ArbiterClient(args[0], InsecureChannelCredentials.create(), batching);
        Scanner lines = new Scanner(System.in)) {
      while (lines.hasNext()) {
        String name = lines.next();
        String text = lines.nextLine().trim();
        if (name.equals("Together") || name.equals("Closing")) {
          Scenes.together(client, text.split(" "), name.equals("Closing"));
          continue;
        }
        if (name.equals("Handle")) {
          new Thread(() -> Handles.run(args[0], text.split(" ", 7))).start();
          continue;
        }
        try {
          Message response = send(client, name, text);
          String json = JsonFormat.printer().omittingInsignificantWhitespace().print(response);
          System.out.println("{\"response\": " + json + "}");
        } catch (ArbiterException error) {
          System.out.printf("{\"error\": {\"code\": %d, \"field\": \"%s\", \"reason\": \"%s\"}}%n",
              error.getStatus().getCode().value(), error.getField(), error.getReason());
        }
      }
    }
  }
}
