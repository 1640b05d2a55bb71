{{- $role := list . "gateway" -}}
apiVersion: v1
kind: Service
metadata:
  name: {{ include "yonder.name" . }}-game
  labels: {{- include "yonder.labels" $role | nindent 4 }}
  {{- with .Values.gateways.service.annotations }}
  annotations: {{- toYaml . | nindent 4 }}
  {{- end }}
spec:
  type: {{ .Values.gateways.service.type }}
  selector: {{- include "yonder.selector" $role | nindent 4 }}
  ports:
    - {name: game, port: {{ int .Values.gateways.service.port }}, targetPort: game}
    - {name: web, port: {{ int .Values.gateways.service.webPort }}, targetPort: web}
---
apiVersion: v1
kind: Service
metadata:
  name: {{ include "yonder.name" . }}-admin
  labels: {{- include "yonder.labels" $role | nindent 4 }}
spec:
  type: ClusterIP
  selector: {{- include "yonder.selector" $role | nindent 4 }}
  ports:
    - {name: admin, port: 7401, targetPort: admin}
    - {name: http, port: 7402, targetPort: http}
