image: { repository: registry.example/arbiter, tag: "1", pullSecrets: [{ name: pull }] }
autoscaling: { enabled: false }
flags: { max_nodes: 50000000, max_connection_age: 30s }
maxUnavailable: 25%
nodeSelector: { kubernetes.io/arch: amd64 }
tls: { secretName: arbiter-tls, mutual: true }
tokenKeys: { secretName: arbiter-keys }
grpcRoute: { enabled: true, parentRefs: [{ name: gateway }], hostnames: [arbiter.example], methods: [ReviewGames, ReviewPgn] }
serviceMonitor: { enabled: true, labels: { release: prometheus } }
prometheusRule: { enabled: true, labels: { release: prometheus } }
http: { enabled: true, corsOrigins: [https://a.example, https://b.example] }
tracing: { endpoint: "http://collector.monitoring:4318", env: { OTEL_TRACES_SAMPLER_ARG: 0.1, OTEL_BSP_MAX_QUEUE_SIZE: 1000000 } }
disabledMethods: [rulings, analysis]
