{{- $role := list . "shard" -}}
{{- $name := print (include "yonder.name" .) "-shard" -}}
# Shards need no disk. They are a StatefulSet for the sake of names that outlast a restart,
# since sectors are pinned by name, and of upgrades that take one at a time.
apiVersion: apps/v1
kind: StatefulSet
metadata:
  name: {{ $name }}
  labels: {{- include "yonder.labels" $role | nindent 4 }}
spec:
  serviceName: {{ $name }}
  replicas: {{ int .Values.shards.replicas }}
  podManagementPolicy: Parallel
  updateStrategy: {type: RollingUpdate}
  # Time for gateways to dial the new shard, before the next one hands it sectors.
  minReadySeconds: 10
  selector:
    matchLabels: {{- include "yonder.selector" $role | nindent 6 }}
  template:
    metadata: {{- include "yonder.podMetadata" $role | nindent 6 }}
    spec:
      {{- include "yonder.pod" $role | nindent 6 }}
      # The wait for fights, 20 s to commit, and 10 s to spare.
      terminationGracePeriodSeconds: {{ add .Values.shards.drainWaitSeconds 30 }}
      containers:
        - {{- include "yonder.container" $role | nindent 10 }}
          ports:
            - {name: http, containerPort: 7402}
            - {name: link, containerPort: 7403}
          env:
            - name: YONDER_NAME
              valueFrom: {fieldRef: {fieldPath: metadata.name}}
            # A name could resolve to the last pod for as long as DNS remembers it.
            - name: YONDER_ADVERTISE
              valueFrom: {fieldRef: {fieldPath: status.podIP}}
            - {name: YONDER_LINK, value: "0.0.0.0:7403"}
            - {name: YONDER_RECORDINGS, value: /recordings}
            - {name: YONDER_DRAIN_WAIT, value: "{{ int .Values.shards.drainWaitSeconds }}"}
            {{- if .Values.tls.linkSecret }}
            - {name: YONDER_TLS, value: link}
            {{- end }}
            {{- include "yonder.env" $role | nindent 12 }}
      volumes:
        - {name: recordings, emptyDir: {}}
        {{- include "yonder.volumes" . | nindent 8 }}
              {{- with .Values.tls.linkSecret }}
              {{- include "yonder.certificate" (list "link" .) | nindent 14 }}
              {{- end }}
---
apiVersion: v1
kind: Service
metadata:
  name: {{ $name }}
  labels: {{- include "yonder.labels" $role | nindent 4 }}
spec:
  clusterIP: None
  publishNotReadyAddresses: true
  selector: {{- include "yonder.selector" $role | nindent 4 }}
  ports:
    - {name: http, port: 7402, targetPort: http}
