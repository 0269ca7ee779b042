{{- if .Values.networkPolicy.enabled }}
apiVersion: networking.k8s.io/v1
kind: NetworkPolicy
metadata:
  name: {{ include "arbiter.name" . }}
  {{- include "arbiter.metadata" . | nindent 2 }}
spec:
  podSelector:
    matchLabels: {{- include "arbiter.selector" . | nindent 6 }}
  policyTypes: [Ingress, Egress] # Arbiter calls nothing but a collector of spans.
  ingress:
    - from: {{ toJson .Values.networkPolicy.clients }}
      ports: [{ port: grpc }{{ if .Values.http.enabled }}, { port: http }{{ end }}]
    - from: {{ toJson .Values.networkPolicy.scrapers }}
      ports: [{ port: metrics }]
  {{- with .Values.tracing.endpoint }}
  {{- $url := urlParse . }}
  egress:
    - to: {{ toJson $.Values.networkPolicy.collectors }}
      ports: [{ port: {{ regexFind ":[0-9]+$" $url.host | trimPrefix ":" | default (ternary 443 80 (eq $url.scheme "https")) }} }]
    - ports: [{ port: 53, protocol: UDP }, { port: 53, protocol: TCP }]
  {{- end }}
{{- end }}
