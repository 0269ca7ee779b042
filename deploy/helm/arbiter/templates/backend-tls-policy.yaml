{{- if and .Values.grpcRoute.enabled .Values.tls.secretName }}
{{- $check := .Values.grpcRoute.backendTls | default dict }}
apiVersion: gateway.networking.k8s.io/v1
kind: BackendTLSPolicy
metadata:
  name: {{ include "arbiter.name" . }}
  {{- include "arbiter.metadata" . | nindent 2 }}
spec:
  targetRefs:
    - { group: "", kind: Service, name: {{ include "arbiter.name" . }}, sectionName: grpc }
  validation:
    hostname: {{ $check.hostname | default (printf "%s.%s.svc" (include "arbiter.name" .) .Release.Namespace) | quote }}
    {{- if $check.caCertificateRefs }}
    caCertificateRefs: {{ toJson $check.caCertificateRefs }}
    {{- else }}
    wellKnownCACertificates: System
    {{- end }}
{{- end }}
