package arbiter.client;

import io.grpc.CallOptions;
import io.grpc.Channel;
import io.grpc.ClientCall;
import io.grpc.ClientInterceptor;
import io.grpc.Context;
import io.grpc.MethodDescriptor;
import java.util.concurrent.TimeUnit;

/** Gives 30 s to a unary call that has no deadline. A service config's would cut longer ones. */
final class DefaultDeadline implements ClientInterceptor {
  static final int SECONDS = 30;

  @Override
  public <Q, A> ClientCall<Q, A> interceptCall(
      MethodDescriptor<Q, A> method, CallOptions options, Channel next) {
    boolean needsOne =
        method.getType() == MethodDescriptor.MethodType.UNARY
            && options.getDeadline() == null
            && Context.current().getDeadline() == null;
    return next.newCall(method, needsOne ? options.withDeadlineAfter(SECONDS, TimeUnit.SECONDS) : options);
  }
}
