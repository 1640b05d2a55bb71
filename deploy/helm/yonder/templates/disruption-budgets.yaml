{{- range list "shard" "gateway" }}
---
apiVersion: policy/v1
kind: PodDisruptionBudget
metadata:
  name: {{ include "yonder.name" $ }}-{{ . }}
  labels: {{- include "yonder.labels" (list $ .) | nindent 4 }}
spec:
  maxUnavailable: 1
  selector:
    matchLabels: {{- include "yonder.selector" (list $ .) | nindent 6 }}
{{- end }}
