import arbiter.client.ArbiterClient;
import arbiter.v1.ValidateMoveRequest;
import com.google.gson.Gson;
import io.grpc.InsecureChannelCredentials;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Scanner;

/**
 * Validates the moves of a file of [FEN, SAN, FEN after], one at a time. Usage: JavaCaller FILE
 * HOST:PORT. tests/bench/clients.py describes the lines that it reads.
 */
public final class JavaCaller {
  private JavaCaller() {}

  private static double cpuSeconds() {
    return ProcessHandle.current().info().totalCpuDuration().orElseThrow().toNanos() / 1e9;
  }

  public static void main(String[] args) throws Exception {
    String[][] cases = new Gson().fromJson(Files.readString(Path.of(args[0])), String[][].class);
    try (ArbiterClient batched = new ArbiterClient(args[1]);
        ArbiterClient unbatched = new ArbiterClient(args[1], InsecureChannelCredentials.create(), false);
        Scanner lines = new Scanner(System.in)) {
      while (lines.hasNext()) {
        ArbiterClient client = lines.next().equals("batched") ? batched : unbatched;
        if (lines.nextInt() != 1) {
          throw new IllegalArgumentException("only one at a time");
        }
        int count = lines.nextInt();
        double cpu = cpuSeconds();
        long began = System.nanoTime();
        for (int i = 0; i < count; i++) {
          String[] each = cases[i % cases.length];
          ValidateMoveRequest.Builder request = ValidateMoveRequest.newBuilder().setMove(each[1]);
          request.getPositionBuilder().setFen(each[0]);
          if (!client.call(stub -> stub.validateMove(request.build())).getFen().equals(each[2])) {
            throw new IllegalStateException(each[0]);
          }
        }
        System.out.println(count + " " + (cpuSeconds() - cpu) + " " + (System.nanoTime() - began) / 1e9);
      }
    }
  }
}
