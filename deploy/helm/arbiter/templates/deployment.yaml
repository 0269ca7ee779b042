{{- $tls := .Values.tls.secretName }}
{{- $keys := .Values.tokenKeys.secretName }}
{{- if and .Values.tls.mutual (not $tls) }}{{ fail "tls.mutual needs tls.secretName" }}{{ end }}
{{- if and .Values.disabledMethods (hasKey .Values.flags "disabled_methods") }}{{ fail "disabledMethods needs flags.disabled_methods left out" }}{{ end }}
{{- /* The kubelet's gRPC probes speak only plaintext. */}}
{{- $probePort := ternary 50052 50051 (ne $tls "") }}
{{- $budget := div (int64 (.Values.flags.max_memory_bytes | default (mul .Values.memoryBudgetMiB 1048576))) 1048576 }}
{{- /* The server raises its budget to fit the largest request and answer. */}}
{{- $budget = max $budget (div (mul 16 (int64 .Values.flags.max_request_bytes)) 1048576) (div (mul 8 (int64 .Values.flags.max_response_bytes)) 1048576) }}
{{- $request := add $budget 96 }}
{{- /* Half the request again has room for plaintext gRPC connections. Other kinds take so many KiB each. */}}
{{- $each := add (ternary 152 0 (ne $tls "")) (ternary (ternary 112 20 (ne $tls "")) 0 .Values.http.enabled) }}
{{- $connections := div (mul (int64 (.Values.flags.max_connections | default 2048)) $each) 1024 }}
{{- $memory := dict "requests" (dict "memory" (printf "%dMi" $request)) "limits" (dict "memory" (printf "%dMi" (add $connections (div (mul $request 3) 2)))) }}
apiVersion: apps/v1
kind: Deployment
metadata:
  name: {{ include "arbiter.name" . }}
  {{- include "arbiter.metadata" . | nindent 2 }}
spec:
  {{- if not .Values.autoscaling.enabled }}
  replicas: {{ .Values.replicas }}
  {{- end }}
  strategy:
    rollingUpdate: { maxUnavailable: 0, maxSurge: 25% }
  selector:
    matchLabels: {{- include "arbiter.selector" . | nindent 6 }}
  template:
    metadata:
      labels: {{- include "arbiter.selector" . | nindent 8 }}
    spec:
      automountServiceAccountToken: false
      enableServiceLinks: false
      terminationGracePeriodSeconds: {{ add .Values.preStopSeconds .Values.drainSeconds 5 }}
      imagePullSecrets: {{ toJson .Values.image.pullSecrets }}
      nodeSelector: {{ toJson .Values.nodeSelector }}
      tolerations: {{ toJson .Values.tolerations }}
      securityContext:
        runAsNonRoot: true
        runAsUser: 65532
        runAsGroup: 65532
        fsGroup: 65532
        seccompProfile: { type: RuntimeDefault }
      topologySpreadConstraints:
        {{- range list "topology.kubernetes.io/zone" "kubernetes.io/hostname" }}
        - topologyKey: {{ . }}
          maxSkew: 1
          whenUnsatisfiable: ScheduleAnyway
          labelSelector:
            matchLabels: {{- include "arbiter.selector" $ | nindent 14 }}
        {{- end }}
      containers:
        - name: arbiter
          image: "{{ .Values.image.repository }}:{{ .Values.image.tag | default .Chart.AppVersion }}"
          imagePullPolicy: {{ .Values.image.pullPolicy }}
          args:
            - --drain_timeout={{ .Values.drainSeconds }}s
            {{- if ne (int .Values.memoryBudgetMiB) 160 }}
            - --max_memory_bytes={{ mul .Values.memoryBudgetMiB 1048576 }}
            {{- end }}
            {{- if $tls }}
            - --tls_cert=/secrets/tls/tls.crt
            - --tls_key=/secrets/tls/tls.key
            - --health_listen=0.0.0.0:{{ $probePort }}
            {{- end }}
            {{- if .Values.tls.mutual }}
            - --tls_client_ca=/secrets/tls/ca.crt
            {{- end }}
            {{- if .Values.http.enabled }}
            - --http_listen=0.0.0.0:8080
            {{- with .Values.http.corsOrigins }}
            - {{ printf "--http_cors_origins=%s" (join "," .) | quote }}
            {{- end }}
            {{- end }}
            {{- if $keys }}
            - --token_keys=/secrets/token/keys
            {{- end }}
            {{- with .Values.disabledMethods }}
            - --disabled_methods={{ join "," . }}
            {{- end }}
            {{- range $name, $value := .Values.flags }}
            - {{ printf "--%s=%s" $name (include "arbiter.text" $value) | quote }}
            {{- end }}
          {{- with .Values.tracing.endpoint }}
          env:
            - { name: OTEL_EXPORTER_OTLP_ENDPOINT, value: {{ quote . }} }
            {{- range $name, $value := $.Values.tracing.env }}
            - { name: {{ $name }}, value: {{ include "arbiter.text" $value | quote }} }
            {{- end }}
          {{- end }}
          ports:
            - { name: grpc, containerPort: 50051 }
            - { name: metrics, containerPort: 9090 }
            {{- if .Values.http.enabled }}
            - { name: http, containerPort: 8080 }
            {{- end }}
          readinessProbe:
            grpc: { port: {{ $probePort }}, service: readiness }
            periodSeconds: 2
            timeoutSeconds: 5
          livenessProbe:
            grpc: { port: {{ $probePort }}, service: liveness }
            periodSeconds: 10
            timeoutSeconds: 5
            failureThreshold: 6
          lifecycle:
            preStop:
              sleep: { seconds: {{ .Values.preStopSeconds }} }
          resources: {{ toJson (mergeOverwrite $memory (.Values.resources | default dict)) }}
          securityContext:
            allowPrivilegeEscalation: false
            readOnlyRootFilesystem: true
            capabilities: { drop: [ALL] }
          {{- /* Whole volumes: a subPath mount would never see a rotated secret. */}}
          volumeMounts:
            {{- range $name, $secret := dict "tls" $tls "token" $keys }}{{ if $secret }}
            - { name: {{ $name }}, mountPath: /secrets/{{ $name }}, readOnly: true }
            {{- end }}{{ end }}
      volumes:
        {{- range $name, $secret := dict "tls" $tls "token" $keys }}{{ if $secret }}
        - name: {{ $name }}
          secret: { secretName: {{ quote $secret }}, defaultMode: 0440 }
        {{- end }}{{ end }}
