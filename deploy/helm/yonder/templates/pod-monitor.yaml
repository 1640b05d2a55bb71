{{- if eq .Values.metrics.scrape "podMonitor" }}
apiVersion: monitoring.coreos.com/v1
kind: PodMonitor
metadata:
  name: {{ include "yonder.name" . }}
  labels: {{- include "yonder.labels" (list . "metrics") | fromYaml | merge (deepCopy .Values.metrics.labels) | toYaml | nindent 4 }}
spec:
  selector:
    matchLabels:
      app.kubernetes.io/name: yonder
      app.kubernetes.io/instance: {{ quote .Release.Name }}
  podMetricsEndpoints:
    - port: http
      interval: 15s
      # The pod's name, which is also the shard's, outlasts its address.
      relabelings:
        - {sourceLabels: [__meta_kubernetes_pod_name], targetLabel: instance}
{{- end }}
