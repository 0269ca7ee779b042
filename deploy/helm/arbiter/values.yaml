image:
  repository: arbiter # Where you pushed it.
  tag: "" # By default, the chart's appVersion.
  pullPolicy: IfNotPresent
  pullSecrets: []

replicas: 3 # Ignored when autoscaling.
autoscaling:
  enabled: true
  minReplicas: 3
  maxReplicas: 20
  cpuUtilization: 60

# The server's --max_memory_bytes. Unless `resources` names them, the pod's memory request is this
# and 96 MiB for the program and its slack, and its limit half as much again, plus what TLS connections take.
memoryBudgetMiB: 160

# No CPU limit: throttling would stall every call in a pod at once.
resources:
  requests: { cpu: "1" }

# Server flags by name, such as `max_plies: 1000`.
flags: {}

# Methods to refuse: their names, or the groups rulings, analysis and review. To give review pods of
# its own, install the chart twice: with [review] for live games, and with [rulings] for review.
disabledMethods: []

preStopSeconds: 8 # Time for the pod's endpoint to be withdrawn everywhere.
drainSeconds: 15
maxUnavailable: 1
nodeSelector: {}
tolerations: []

# Calls over HTTP, /openapi.json and the console, on port 8080 of the Service, with the same TLS.
http:
  enabled: false
  corsOrigins: [] # Such as [https://chess.example].

tracing:
  endpoint: "" # An OTLP collector, such as http://collector.monitoring:4318. Setting it turns tracing on.
  env: {} # Other OTEL_* variables, such as `OTEL_TRACES_SAMPLER: parentbased_always_off`.

tls:
  secretName: "" # A kubernetes.io/tls secret. Setting it turns TLS on.
  mutual: false # Require client certificates signed by the secret's ca.crt.

tokenKeys:
  secretName: "" # A secret whose `keys` entry holds the signing keys, one a line.

networkPolicy:
  enabled: true
  # NetworkPolicy peers. By default, pods of this namespace may call, and any namespace may scrape.
  clients: [{ podSelector: {} }]
  scrapers: [{ namespaceSelector: {} }]
  collectors: [{ namespaceSelector: {} }] # Where spans may be sent, on the endpoint's port.

grpcRoute:
  enabled: false
  parentRefs: []
  hostnames: []
  methods: [] # Route only these, such as [ReviewGames, ReviewPgn], and their batch methods. By default, all.
  # With TLS, how the gateway checks the pods' certificate. By default it must name the Service, as
  # NAME.NAMESPACE.svc, and be signed by one of the system's roots.
  backendTls:
    hostname: ""
    caCertificateRefs: [] # Such as [{ group: "", kind: ConfigMap, name: arbiter-ca }].

serviceMonitor:
  enabled: false
  labels: {}

prometheusRule:
  enabled: false
  labels: {}
