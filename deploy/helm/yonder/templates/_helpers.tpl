{{/* Short enough for a StatefulSet's pods, whose names are also the shards'. */}}
{{- define "yonder.name" -}}
{{- $name := ternary .Release.Name (print .Release.Name "-yonder") (contains "yonder" .Release.Name) -}}
{{- if or (gt (len $name) 46) (not (regexMatch "^[a-z][a-z0-9-]*$" $name)) -}}
{{- fail (printf "The release's name gives %q, which must begin with a letter and have at most 46 letters, digits and dashes." $name) -}}
{{- end -}}
{{- $name -}}
{{- end -}}

{{/* These two take the root and a role. */}}
{{- define "yonder.selector" -}}
app.kubernetes.io/name: yonder
app.kubernetes.io/instance: {{ (first .).Release.Name | quote }}
app.kubernetes.io/component: {{ last . }}
{{- end -}}

{{- define "yonder.labels" -}}
{{ include "yonder.selector" . }}
app.kubernetes.io/managed-by: {{ (first .).Release.Service }}
helm.sh/chart: yonder-{{ (first .).Chart.Version | replace "+" "_" }}
{{- end -}}

{{- define "yonder.databaseUrl" -}}
host={{ .host }} port={{ int .port }} dbname={{ .name }} user={{ .user }} sslmode={{ .sslMode }}
{{- if .caSecret }} sslrootcert=/keys/database/ca.crt{{ end -}}
{{- end -}}

{{/* Takes a port's name and its Secret's. */}}
{{- define "yonder.certificate" -}}
- secret:
    name: {{ last . | quote }}
    items:
      - {key: tls.crt, path: tls.{{ first . }}.crt}
      - {key: tls.key, path: tls.{{ first . }}.key}
{{- end -}}
