# Laid over least.yaml, it takes every branch that the defaults do not.
image: {tag: v2, pullPolicy: Always, pullSecrets: [registry]}
database: {port: 6432, name: vale, user: game, sslMode: verify-full, caSecret: database-ca}
tokens: {audience: vale, issuer: "https://login.example.com"}
tls:
  gameSecret: game-tls
  webSecret: web-tls
  adminSecret: admin-tls
  linkSecret: link-tls
  linkName: localhost
content:
  volume: {emptyDir: {}}
  path: current/vale
  initContainers:
    - name: fetch
      image: example.com/fetch
      restartPolicy: Always
      volumeMounts: [{name: content, mountPath: /content}]
      securityContext: {allowPrivilegeEscalation: false, capabilities: {drop: [ALL]}}
browsers: {hosts: [console.example.com], origins: ["https://play.example.com"]}
logs: {format: json, level: warning}
shards:
  replicas: 5
  imageTag: v1
  drainWaitSeconds: 90
  threads: 8
  podAnnotations: {example.com/team: world}
  priorityClassName: game
  nodeSelector: {pool: shards}
  tolerations: [{key: pool, operator: Exists}]
  affinity:
    nodeAffinity:
      requiredDuringSchedulingIgnoredDuringExecution:
        nodeSelectorTerms: [{matchExpressions: [{key: pool, operator: Exists}]}]
gateways:
  replicas: 3
  autoscaling: {enabled: false}
  service: {type: LoadBalancer, port: 443, webPort: 8443, annotations: {example.com/balancer: tcp}}
networkPolicy:
  gameFrom: [{ipBlock: {cidr: 192.0.2.0/26}}]
  adminFrom: [{ipBlock: {cidr: 192.0.2.64/26}}]
  httpFrom: [{ipBlock: {cidr: 192.0.2.128/26}}]
  databaseTo: [{ipBlock: {cidr: 192.0.2.192/26}}]
  extraEgress: [{ports: [{port: 443}]}]
podSecurityContext: {runAsUser: null, runAsGroup: null, fsGroup: null}
extraEnv: [{name: YONDER_SEED, value: "7"}]
