package arbiter.client;

import com.google.protobuf.Timestamp;
import java.time.Duration;
import java.time.Instant;

/** Between Java's times and protobuf's. */
final class Times {
  private Times() {}

  static Timestamp of(Instant time) {
    return Timestamp.newBuilder().setSeconds(time.getEpochSecond()).setNanos(time.getNano()).build();
  }

  static com.google.protobuf.Duration of(Duration length) {
    Duration size = length.abs(); // Protobuf gives both parts the sign, and Java only the seconds.
    int sign = length.isNegative() ? -1 : 1;
    return com.google.protobuf.Duration.newBuilder().setSeconds(sign * size.getSeconds()).setNanos(sign * size.getNano()).build();
  }

  static Instant of(Timestamp time) {
    return Instant.ofEpochSecond(time.getSeconds(), time.getNanos());
  }

  static Duration of(com.google.protobuf.Duration length) {
    return Duration.ofSeconds(length.getSeconds(), length.getNanos());
  }
}
