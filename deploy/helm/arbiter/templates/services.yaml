{{- range $headless := list false true }}
---
apiVersion: v1
kind: Service
metadata:
  name: {{ include "arbiter.name" $ }}{{ if $headless }}-headless{{ end }}
  {{- include "arbiter.metadata" $ | nindent 2 }}
spec:
  selector: {{- include "arbiter.selector" $ | nindent 4 }}
  ports:
    - name: grpc
      port: 50051
      appProtocol: {{ ternary "https" "kubernetes.io/h2c" (ne $.Values.tls.secretName "") }}
  {{- if $.Values.http.enabled }}
    - { name: http, port: 8080, appProtocol: {{ ternary "https" "http" (ne $.Values.tls.secretName "") }} }
  {{- end }}
  {{- if $headless }}
    - { name: metrics, port: 9090 }
  clusterIP: None
  {{- end }}
{{- end }}
