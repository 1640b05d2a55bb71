{{- $role := list . "gateway" -}}
{{- $tls := list -}}
{{- range list "game" "web" "admin" "link" -}}
{{- if index $.Values.tls (print . "Secret") }}{{ $tls = append $tls . }}{{ end -}}
{{- end -}}
{{- $admin := print (include "yonder.name" .) "-admin" -}}
{{- $inCluster := print $admin "." .Release.Namespace -}}
{{- $hosts := concat (list $admin $inCluster (print $inCluster ".svc")) .Values.browsers.hosts -}}
apiVersion: apps/v1
kind: Deployment
metadata:
  name: {{ include "yonder.name" . }}-gateway
  labels: {{- include "yonder.labels" $role | nindent 4 }}
spec:
  {{- if not .Values.gateways.autoscaling.enabled }}
  replicas: {{ int .Values.gateways.replicas }}
  {{- end }}
  strategy:
    rollingUpdate: {maxSurge: 1, maxUnavailable: 0}
  minReadySeconds: 5
  selector:
    matchLabels: {{- include "yonder.selector" $role | nindent 6 }}
  template:
    metadata: {{- include "yonder.podMetadata" $role | nindent 6 }}
    spec:
      {{- include "yonder.pod" $role | nindent 6 }}
      terminationGracePeriodSeconds: 40
      containers:
        - {{- include "yonder.container" $role | nindent 10 }}
          # The Service must drop this pod before its streams end, or clients would resume here.
          lifecycle:
            preStop:
              exec: {command: [sleep, "5"]}
          ports:
            - {name: game, containerPort: 7400}
            - {name: admin, containerPort: 7401}
            - {name: http, containerPort: 7402}
            - {name: web, containerPort: 7404}
          env:
            - {name: YONDER_GAME, value: "0.0.0.0:7400"}
            - {name: YONDER_ADMIN, value: "0.0.0.0:7401"}
            - {name: YONDER_WEB, value: "0.0.0.0:7404"}
            - {name: YONDER_ALLOW_HOSTS, value: {{ join "," $hosts | quote }}}
            {{- with .Values.browsers.origins }}
            - {name: YONDER_ALLOW_ORIGINS, value: {{ join "," . | quote }}}
            {{- end }}
            - {name: YONDER_AUDIENCE, value: {{ quote .Values.tokens.audience }}}
            {{- with .Values.tokens.issuer }}
            - {name: YONDER_ISSUER, value: {{ quote . }}}
            {{- end }}
            {{- with $tls }}
            - {name: YONDER_TLS, value: {{ join "," . | quote }}}
            {{- end }}
            {{- if .Values.tls.linkSecret }}
            - {name: YONDER_TLS_LINK_NAME, value: {{ quote .Values.tls.linkName }}}
            {{- end }}
            {{- include "yonder.env" $role | nindent 12 }}
      volumes:
        {{- include "yonder.volumes" . | nindent 8 }}
              - secret: {name: {{ quote .Values.keys.playerSecret }}}
              {{- range without $tls "link" }}
              {{- include "yonder.certificate" (list . (index $.Values.tls (print . "Secret"))) | nindent 14 }}
              {{- end }}
              {{- with .Values.tls.linkSecret }}
              - secret:
                  name: {{ quote . }}
                  items: [{key: ca.crt, path: ca.crt}]
              {{- end }}
