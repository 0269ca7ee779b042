rule_files: [../../deploy/helm/arbiter/files/alerts.yaml]
tests:
  - name: every alert fires when its cause is there
    interval: 1m
    input_series:
      - { series: 'arbiter_ready{job="a"}', values: 0x30 }
      - { series: 'arbiter_build_info{job="a"}', values: 1x30 }
      - { series: 'arbiter_calls_shed_total{job="a"}', values: 0+60x30 }
      - { series: 'grpc_server_handled_total{job="a",grpc_service="arbiter.v1.ArbiterService",grpc_code="OK"}', values: 0+100x30 }
      - { series: 'grpc_server_handled_total{job="a",grpc_service="arbiter.v1.ArbiterService",grpc_code="Internal"}', values: 0+5x30 }
      - { series: 'grpc_server_handling_seconds_bucket{job="a",grpc_service="arbiter.v1.ArbiterService",grpc_method="ApplyEvents",le="0.05"}', values: 0+90x30 }
      - { series: 'grpc_server_handling_seconds_bucket{job="a",grpc_service="arbiter.v1.ArbiterService",grpc_method="ApplyEvents",le="+Inf"}', values: 0+100x30 }
      - { series: 'arbiter_queue_wait_seconds_bucket{job="a",pool="ruling",le="0.1"}', values: 0+90x30 }
      - { series: 'arbiter_queue_wait_seconds_bucket{job="a",pool="ruling",le="+Inf"}', values: 0+100x30 }
      - { series: 'arbiter_accept_failures_total{job="a"}', values: 0+1x30 }
      - { series: 'arbiter_winnability_verdicts_total{job="a",verdict="undetermined"}', values: 0+1x30 }
      - { series: 'process_resident_memory_bytes{job="a"}', values: 400000000x30 }
      - { series: 'arbiter_memory_budget_bytes{job="a",share="held"}', values: 209715200x30 }
      - { series: 'arbiter_secret_stale{job="a",secret="tls"}', values: 1x30 }
    promql_expr_test:
      - expr: count by (alertname) (ALERTS{alertstate="firing"})
        eval_time: 25m
        exp_samples:
          - { labels: '{alertname="ArbiterDown"}', value: 1 }
          - { labels: '{alertname="ArbiterShedding"}', value: 1 }
          - { labels: '{alertname="ArbiterFailing"}', value: 1 }
          - { labels: '{alertname="ArbiterSlowMoves"}', value: 1 }
          - { labels: '{alertname="ArbiterRulingsWait"}', value: 1 }
          - { labels: '{alertname="ArbiterCannotAccept"}', value: 1 }
          - { labels: '{alertname="ArbiterUndetermined"}', value: 1 }
          - { labels: '{alertname="ArbiterMemory"}', value: 1 }
          - { labels: '{alertname="ArbiterStaleSecret"}', value: 1 }
  - name: none fires for a healthy server
    interval: 1m
    input_series:
      - { series: 'arbiter_ready{job="a"}', values: 1x30 }
      - { series: 'arbiter_build_info{job="a"}', values: 1x30 }
      - { series: 'arbiter_calls_shed_total{job="a"}', values: 7x30 }
      - { series: 'arbiter_queue_wait_seconds_bucket{job="a",pool="search",le="1"}', values: 0+90x30 }
      - { series: 'arbiter_queue_wait_seconds_bucket{job="a",pool="search",le="+Inf"}', values: 0+100x30 }
      - { series: 'grpc_server_handled_total{job="a",grpc_service="arbiter.v1.ArbiterService",grpc_code="InvalidArgument"}', values: 0+100x30 }
      - { series: 'process_resident_memory_bytes{job="a"}', values: 40000000x30 }
      - { series: 'arbiter_memory_budget_bytes{job="a",share="held"}', values: 209715200x30 }
      - { series: 'process_resident_memory_bytes{job="other"}', values: 400000000x30 }
    promql_expr_test:
      - { expr: ALERTS, eval_time: 25m, exp_samples: [] }
