{{- if .Values.grpcRoute.enabled }}
apiVersion: gateway.networking.k8s.io/v1
kind: GRPCRoute
metadata:
  name: {{ include "arbiter.name" . }}
  {{- include "arbiter.metadata" . | nindent 2 }}
spec:
  {{- if not .Values.grpcRoute.parentRefs }}{{ fail "grpcRoute needs parentRefs" }}{{ end }}
  parentRefs: {{ toJson .Values.grpcRoute.parentRefs }}
  hostnames: {{ toJson .Values.grpcRoute.hostnames }}
  rules:
    - matches:
        {{- range .Values.grpcRoute.methods }}
        - method: { service: arbiter.v1.ArbiterService, method: {{ quote . }} }
        {{- if not (has . (list "StartGame" "ListRulesets" "ReviewGames" "ReviewPgn")) }}
        - method: { service: arbiter.v1.ArbiterService, method: "Batch{{ . }}" }
        {{- end }}
        {{- else }}
        - method: { service: arbiter.v1.ArbiterService }
        {{- end }}
      backendRefs:
        - { name: {{ include "arbiter.name" . }}, port: 50051 }
{{- end }}
