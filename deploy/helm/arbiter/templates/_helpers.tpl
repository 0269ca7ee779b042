{{- define "arbiter.name" -}}
{{ ternary .Release.Name (printf "%s-arbiter" .Release.Name) (contains "arbiter" .Release.Name) | trunc 54 | trimSuffix "-" }}
{{- end }}

{{- define "arbiter.selector" -}}
app.kubernetes.io/name: arbiter
app.kubernetes.io/instance: {{ .Release.Name }}
{{- end }}

{{- define "arbiter.metadata" -}}
namespace: {{ .Release.Namespace }}
labels:
  {{- include "arbiter.selector" . | nindent 2 }}
  app.kubernetes.io/version: {{ .Chart.AppVersion | quote }}
  app.kubernetes.io/managed-by: {{ .Release.Service }}
{{- end }}

{{- /* A value as it was written. Printed directly, the number 1000000 would be 1e+06. */}}
{{- define "arbiter.text" -}}
{{ if kindIs "string" . }}{{ . }}{{ else if not (kindIs "invalid" .) }}{{ toJson . }}{{ end }}
{{- end }}
