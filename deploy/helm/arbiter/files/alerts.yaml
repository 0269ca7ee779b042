groups:
  - name: arbiter
    rules:
      - alert: ArbiterDown
        expr: absent(arbiter_ready == 1)
        for: 2m
        labels: { severity: critical }
        annotations:
          summary: No replica is ready.
          action: Read the pods' last log line; a failed start names its cause there.
      - alert: ArbiterShedding
        expr: sum by (job) (rate(arbiter_calls_shed_total[5m])) > 0.1
        for: 5m
        labels: { severity: warning }
        annotations:
          summary: Calls are being refused for overload.
          action: Add replicas, or give bulk searches and reviews a deployment of their own.
      - alert: ArbiterFailing
        expr: |
          sum by (job) (rate(grpc_server_handled_total{grpc_service="arbiter.v1.ArbiterService", grpc_code=~"Internal|DeadlineExceeded"}[5m]))
            / sum by (job) (rate(grpc_server_handled_total{grpc_service="arbiter.v1.ArbiterService"}[5m])) > 0.01
        for: 5m
        labels: { severity: critical }
        annotations:
          summary: Over 1% of calls fail or miss their deadline.
          action: Look at queue depth and CPU throttling, and roll back if a release has just gone out.
      - alert: ArbiterSlowMoves
        expr: |
          histogram_quantile(0.99, sum by (job, le) (rate(grpc_server_handling_seconds_bucket{grpc_service="arbiter.v1.ArbiterService", grpc_method=~"ValidateMove|ApplyEvents"}[5m]))) > 0.01
        for: 10m
        labels: { severity: warning }
        annotations:
          summary: The slowest 1% of moves take over 10 ms.
          action: Remove any CPU limit, and add replicas.
      - alert: ArbiterRulingsWait
        expr: |
          histogram_quantile(0.99, sum by (job, le) (rate(arbiter_queue_wait_seconds_bucket{pool="ruling"}[5m]))) > 0.025
        for: 5m
        labels: { severity: warning }
        annotations:
          summary: The slowest 1% of queued rulings wait over 25 ms for a thread.
          action: Add replicas, or raise --batch_threads if processors are idle. --slow_call logs whose calls wait.
      - alert: ArbiterCannotAccept
        expr: increase(arbiter_accept_failures_total[5m]) > 0
        labels: { severity: warning }
        annotations:
          summary: A replica could not accept connections.
          action: Raise its limit on open files, or lower --max_connections.
      - alert: ArbiterUndetermined
        expr: sum by (job) (increase(arbiter_winnability_verdicts_total{verdict="undetermined"}[1h])) > 10
        labels: { severity: info }
        annotations:
          summary: Searches are running out of budget, so some results are provisional.
          action: Ask again about those games with a larger node_budget, or raise --default_nodes everywhere.
      - alert: ArbiterMemory
        expr: process_resident_memory_bytes > on (job, instance) (sum by (job, instance) (arbiter_memory_budget_bytes) + 100 * 1024 * 1024)
        for: 10m
        labels: { severity: warning }
        annotations:
          summary: A replica is close to the chart's memory limit.
          action: Lower --max_connections, or raise the limit.
      - alert: ArbiterStaleSecret
        expr: arbiter_secret_stale == 1
        for: 5m
        labels: { severity: warning }
        annotations:
          summary: A replica cannot use its certificate or key file, and is keeping the last good one.
          action: Mend the file that the pod's log names, before the pod restarts.
