{{/* What shards and gateways have in common. Each takes the root and a role. */}}

{{/* The chart's version is left off pods, so that a new chart alone restarts nothing. */}}
{{- define "yonder.podMetadata" -}}
labels: {{- include "yonder.selector" . | nindent 2 }}
{{- $annotations := deepCopy (index (first .).Values (print (last .) "s")).podAnnotations }}
{{- if eq (first .).Values.metrics.scrape "annotations" }}
{{- $annotations = merge $annotations (dict "prometheus.io/scrape" "true" "prometheus.io/port" "7402") }}
{{- end }}
{{- with $annotations }}
annotations: {{- toYaml . | nindent 2 }}
{{- end }}
{{- end -}}

{{- define "yonder.pod" -}}
{{- $values := (first .).Values -}}
{{- $own := index $values (print (last .) "s") -}}
automountServiceAccountToken: false
# A Service called yonder-admin would otherwise set YONDER_ADMIN_PORT and the like.
enableServiceLinks: false
securityContext:
  runAsNonRoot: true
  seccompProfile: {type: RuntimeDefault}
  {{- range $name, $value := $values.podSecurityContext }}
  {{ $name }}: {{ toJson $value }}
  {{- end }}
topologySpreadConstraints:
  - maxSkew: 1
    topologyKey: kubernetes.io/hostname
    whenUnsatisfiable: ScheduleAnyway
    labelSelector:
      matchLabels: {{- include "yonder.selector" . | nindent 8 }}
{{- with $values.content.initContainers }}
initContainers: {{ toJson . }}
{{- end }}
{{- with $values.image.pullSecrets }}
imagePullSecrets:
  {{- range . }}
  - name: {{ quote . }}
  {{- end }}
{{- end }}
{{- range $name, $value := pick $own "priorityClassName" "nodeSelector" "tolerations" "affinity" }}
{{- if $value }}
{{ $name }}: {{ toJson $value }}
{{- end }}
{{- end }}
{{- end -}}

{{- define "yonder.container" -}}
{{- $values := (first .).Values -}}
{{- $own := index $values (print (last .) "s") -}}
name: {{ last . }}
image: {{ print $values.image.repository ":" (coalesce $own.imageTag $values.image.tag (first .).Chart.AppVersion) | quote }}
imagePullPolicy: {{ $values.image.pullPolicy }}
args: [serve]
# A server that cannot start says why in its last line.
terminationMessagePolicy: FallbackToLogsOnError
securityContext:
  allowPrivilegeEscalation: false
  readOnlyRootFilesystem: true
  capabilities: {drop: [ALL]}
resources: {{- toYaml $own.resources | nindent 2 }}
# The port opens only after the world has loaded and the database has been migrated.
startupProbe:
  httpGet: {path: /healthz, port: http}
  periodSeconds: 2
  timeoutSeconds: 2
  failureThreshold: 150
livenessProbe:
  httpGet: {path: /healthz, port: http}
  periodSeconds: 10
  timeoutSeconds: 5
readinessProbe:
  httpGet: {path: /readyz, port: http}
  periodSeconds: 2
  timeoutSeconds: 2
volumeMounts:
  - {name: keys, mountPath: /keys/{{ last . }}, readOnly: true}
  - {name: database, mountPath: /keys/database, readOnly: true}
  {{- if eq (last .) "shard" }}
  - {name: recordings, mountPath: /recordings}
  {{- end }}
  {{- if $values.content.volume }}
  # Whole, since a subPath would hold on to the folder that a link led to at the start.
  - {name: content, mountPath: /content, readOnly: true}
  {{- end }}
{{- end -}}

{{- define "yonder.env" -}}
{{- $values := (first .).Values -}}
- {name: YONDER_ROLE, value: {{ last . }}}
- {name: YONDER_KEYS, value: /keys/{{ last . }}}
- {name: YONDER_DB, value: {{ include "yonder.databaseUrl" $values.database | quote }}}
- {name: YONDER_DB_PASSWORD_FILE, value: /keys/database/password}
- {name: YONDER_HTTP, value: "0.0.0.0:7402"}
- {name: YONDER_THREADS, value: "{{ int (index $values (print (last .) "s")).threads }}"}
- {name: YONDER_LOG_FORMAT, value: {{ $values.logs.format }}}
- {name: YONDER_LOG_LEVEL, value: {{ $values.logs.level }}}
{{- if $values.content.volume }}
- {name: YONDER_WORLD, value: {{ print "/content/" $values.content.path | clean | quote }}}
{{- end }}
{{- range $values.extraEnv }}
- {{ toJson . }}
{{- end }}
{{- end -}}

{{/* Takes the root. It ends in the list of the keys' sources, to which each role adds its own. */}}
{{- define "yonder.volumes" -}}
{{- with .Values -}}
{{- with .content.volume -}}
- {{ merge (dict "name" "content") . | toJson }}
{{ end -}}
- name: database
  projected:
    defaultMode: 288 # 0440
    sources:
      - secret:
          name: {{ quote .database.passwordSecret }}
          items: [{key: {{ quote .database.passwordKey }}, path: password}]
      {{- with .database.caSecret }}
      - secret:
          name: {{ quote . }}
          items: [{key: ca.crt, path: ca.crt}]
      {{- end }}
- name: keys
  projected:
    defaultMode: 288 # 0440
    sources:
      - secret: {name: {{ quote .keys.adminSecret }}}
      - secret: {name: {{ quote .keys.linkSecret }}}
{{- end -}}
{{- end -}}
