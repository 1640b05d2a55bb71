{{- $policy := .Values.networkPolicy -}}
{{- $scrapers := ternary list .Values.metrics.from (eq .Values.metrics.scrape "none") -}}
{{- if $policy.enabled }}
{{- range list "shard" "gateway" }}
---
apiVersion: networking.k8s.io/v1
kind: NetworkPolicy
metadata:
  name: {{ include "yonder.name" $ }}-{{ . }}
  labels: {{- include "yonder.labels" (list $ .) | nindent 4 }}
spec:
  podSelector:
    matchLabels: {{- include "yonder.selector" (list $ .) | nindent 6 }}
  policyTypes: [Ingress, Egress]
  ingress:
    {{- if eq . "shard" }}
    - ports: [{port: 7403}]
      from:
        - podSelector:
            matchLabels: {{- include "yonder.selector" (list $ "gateway") | nindent 14 }}
    {{- else }}
    - ports: [{port: 7400}, {port: 7404}]
      {{- with $policy.gameFrom }}
      from: {{ toJson . }}
      {{- end }}
    {{- with $policy.adminFrom }}
    - ports: [{port: 7401}]
      from: {{ toJson . }}
    {{- end }}
    {{- end }}
    {{- with concat $policy.httpFrom $scrapers }}
    - ports: [{port: 7402}]
      from: {{ toJson . }}
    {{- end }}
  egress:
    - ports: [{port: 53, protocol: UDP}, {port: 53, protocol: TCP}]
    - ports: [{port: {{ int $.Values.database.port }}}]
      {{- with $policy.databaseTo }}
      to: {{ toJson . }}
      {{- end }}
    {{- range $policy.extraEgress }}
    - {{ toJson . }}
    {{- end }}
    {{- if eq . "gateway" }}
    - ports: [{port: 7403}]
      to:
        - podSelector:
            matchLabels: {{- include "yonder.selector" (list $ "shard") | nindent 14 }}
    {{- end }}
{{- end }}
{{- end }}
