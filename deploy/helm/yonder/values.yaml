# docs/containers.md has a worked example. Every value that ends in "Secret" is the name of a Secret
# in the release's namespace: the chart makes none, and takes no secret as a value.

image:
  # Required. Built by deploy/Dockerfile, with your world in it.
  repository: ""
  # The chart's appVersion when empty. It may end in a digest, as in v2@sha256:...
  tag: ""
  pullPolicy: IfNotPresent
  pullSecrets: []

# Content from a volume in place of the image's, so that `yonder ctl reload` can bring in new.
content:
  # The source of a volume, such as {persistentVolumeClaim: {claimName: vale}}, or {emptyDir: {}}
  # for initContainers to fill. Every server mounts it read-only. When empty, the image's is served.
  volume: {}
  # The world's folder within it. It may be a symbolic link, which is followed at each load.
  path: ""
  # For every pod. They may mount the volume "content". One with restartPolicy Always is a sidecar.
  initContainers: []

database:
  # Required.
  host: ""
  port: 5432
  name: yonder
  user: yonder
  # As libpq's sslmode. verify-ca and verify-full need caSecret.
  sslMode: require
  # Holds ca.crt.
  caSecret: ""
  # Required. Holds the password, under passwordKey.
  passwordSecret: ""
  passwordKey: password

# All three are required, and are mounted whole, so a key is added or removed with no restart.
keys:
  # Holds player.ID.pem or player.ID.secret. Only gateways see it.
  playerSecret: ""
  # Holds admin.ID.pem or admin.ID.secret.
  adminSecret: ""
  # Holds link.secret, and link.other.secret while it rotates.
  linkSecret: ""

# What players' tokens must name. An empty issuer accepts any.
tokens:
  audience: yonder
  issuer: ""

browsers:
  # Names by which operators reach the console, besides localhost and those of the admin Service.
  hosts: []
  # Sites whose pages may play, such as https://play.example.com, or "*" for any.
  origins: []

logs:
  # text or json.
  format: text
  level: info

metrics:
  # How Prometheus finds the pods: none, annotations (prometheus.io/scrape), or podMonitor, which
  # needs the Prometheus operator.
  scrape: none
  # The peers that the network policy then admits to the HTTP port.
  from:
    - namespaceSelector: {matchLabels: {kubernetes.io/metadata.name: monitoring}}
  # Of the PodMonitor, for your Prometheus's podMonitorSelector.
  labels: {}

# A port speaks TLS when its Secret is named. Each holds tls.crt and tls.key.
tls:
  gameSecret: ""
  webSecret: ""
  adminSecret: ""
  # Also holds ca.crt, which is all that gateways see of it.
  linkSecret: ""
  # What the link's certificate names.
  linkName: yonder-link

shards:
  replicas: 2
  # In place of image.tag, to hold shards back while gateways are upgraded.
  imageTag: ""
  # How long a stopping shard waits for players' fights. Its grace period is 30 s more.
  drainWaitSeconds: 20
  # For ticks. The program would otherwise count the node's cores, and not the pod's.
  threads: 2
  # No CPU limit: one would stop the heartbeat along with the ticks.
  resources:
    requests: {cpu: "1", memory: 512Mi}
    limits: {memory: 2Gi}
  podAnnotations: {}
  priorityClassName: ""
  nodeSelector: {}
  tolerations: []
  affinity: {}

gateways:
  # Without autoscaling.
  replicas: 2
  autoscaling:
    enabled: true
    minReplicas: 2
    maxReplicas: 8
    # Of the CPU request.
    cpuPercent: 60
  # For players' two ports alone: gRPC and the WebSocket. The admin Service is always a ClusterIP.
  service:
    type: ClusterIP
    port: 7400
    webPort: 7404
    annotations: {}
  threads: 2
  resources:
    requests: {cpu: "1", memory: 512Mi}
    limits: {memory: 2Gi}
  podAnnotations: {}
  priorityClassName: ""
  nodeSelector: {}
  tolerations: []
  affinity: {}

# Each list is of NetworkPolicy peers, such as {namespaceSelector: {matchLabels: {team: ops}}}.
networkPolicy:
  enabled: true
  # To both of the ports for players. Anyone, when empty.
  gameFrom: []
  # Nobody, when empty. The kubelet's probes and `kubectl port-forward` need no entry.
  adminFrom: []
  httpFrom: []
  # Any host on database.port, when empty.
  databaseTo: []
  # More egress rules, as for a sidecar that fetches content. They apply to the whole pod.
  extraEgress: []

# For every pod. A platform that assigns its own ids needs these three set to null.
podSecurityContext:
  runAsUser: 10001
  runAsGroup: 10001
  fsGroup: 10001

# More variables for every server, such as {name: YONDER_SEED, value: "7"}.
extraEnv: []
