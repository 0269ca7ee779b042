package arbiter.client;

import java.util.concurrent.Executor;
import java.util.concurrent.Executors;
import java.util.concurrent.ScheduledThreadPoolExecutor;

/** The daemon threads that all clients share. */
final class Threads {
  static final ScheduledThreadPoolExecutor TIMERS =
      new ScheduledThreadPoolExecutor(1, Threads::daemon);

  /** For a call that names no executor. As with gRPC's own, a slow callback delays no other. */
  static final Executor CALLBACKS = Executors.newCachedThreadPool(Threads::daemon);

  static {
    TIMERS.setRemoveOnCancelPolicy(true);
  }

  private Threads() {}

  private static Thread daemon(Runnable work) {
    Thread thread = new Thread(work, "arbiter-client");
    thread.setDaemon(true);
    return thread;
  }
}
