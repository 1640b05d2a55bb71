# A cluster on one machine: `docker compose up`. See docs/containers.md.
name: yonder

x-program: &program
  image: yonder
  pull_policy: never
  read_only: true
  cap_drop: [ALL]
  security_opt: ["no-new-privileges:true"]

x-server: &server
  <<: *program
  restart: unless-stopped
  # YONDER_DRAIN_WAIT for fights to end, 20 s to commit, and 10 s to spare.
  stop_grace_period: 50s
  depends_on:
    keys: {condition: service_completed_successfully}
    postgres: {condition: service_healthy}
  logging:
    driver: local

x-server-settings: &server-settings
  YONDER_DB: postgresql://yonder@postgres/yonder
  YONDER_DB_PASSWORD_FILE: /keys/database/password
  YONDER_DRAIN_WAIT: "20"
  YONDER_HTTP: 0.0.0.0:7402
  YONDER_LOG_FORMAT: ${LOG_FORMAT:-text}

x-shard: &shard
  <<: *server
  networks: [back]
  volumes:
    - shard-keys:/keys/shard:ro
    - database-password:/keys/database:ro
    - recordings:/recordings

x-shard-settings: &shard-settings
  <<: *server-settings
  YONDER_ROLE: shard
  YONDER_KEYS: /keys/shard
  YONDER_LINK: 0.0.0.0:7403
  YONDER_RECORDINGS: /recordings

x-monitor: &monitor
  profiles: [monitoring]
  restart: unless-stopped
  cap_drop: [ALL]
  security_opt: ["no-new-privileges:true"]
  logging:
    driver: local

services:
  # Makes whichever secrets are missing, and gives shards and bots only the ones that they need.
  keys:
    <<: *program
    build:
      context: .
      dockerfile: deploy/Dockerfile
      additional_contexts:
        world: ${WORLD:-./worlds/vale}
    entrypoint: [sh, -ec]
    command:
      - |
        yonder token init /keys/gateway --db-password-file /keys/database/password
        rm -f /keys/shard/* /keys/bots/*
        cp -p /keys/gateway/admin.* /keys/gateway/link.* /keys/shard
        cp -p /keys/gateway/player.* /keys/bots
    healthcheck: {disable: true}
    network_mode: none
    volumes:
      - gateway-keys:/keys/gateway
      - shard-keys:/keys/shard
      - bot-keys:/keys/bots
      - database-password:/keys/database

  postgres:
    image: postgres:15-bookworm
    # Each shard may open 28 connections, and each gateway 22.
    command: [postgres, --max_connections=200]
    restart: unless-stopped
    stop_grace_period: 60s
    shm_size: 256m
    security_opt: ["no-new-privileges:true"]
    depends_on:
      keys: {condition: service_completed_successfully}
    environment:
      POSTGRES_USER: yonder
      POSTGRES_PASSWORD_FILE: /keys/database/password
    healthcheck:
      # By TCP, since the server that sets up a new database answers on the socket and then stops.
      test: [CMD, pg_isready, --host=127.0.0.1, --username=yonder]
      interval: 2s
      start_period: 60s
    logging:
      driver: local
    networks: [back]
    volumes:
      - database:/var/lib/postgresql/data
      - database-password:/keys/database:ro

  shard-a:
    <<: *shard
    environment:
      <<: *shard-settings
      YONDER_NAME: shard-a
      YONDER_ADVERTISE: shard-a

  shard-b:
    <<: *shard
    environment:
      <<: *shard-settings
      YONDER_NAME: shard-b
      YONDER_ADVERTISE: shard-b

  gateway:
    <<: *server
    environment:
      <<: *server-settings
      YONDER_ROLE: gateway
      YONDER_KEYS: /keys/gateway
      YONDER_GAME: 0.0.0.0:7400
      YONDER_ADMIN: 0.0.0.0:7401
      YONDER_WEB: 0.0.0.0:7404
      YONDER_ALLOW_HOSTS: ${ALLOW_HOSTS:-gateway}
      # Passed on only if it is set.
      YONDER_ALLOW_ORIGINS:
    networks: [front, back]
    ports:
      - ${GAME_HOST:-127.0.0.1}:7400:7400
      - ${GAME_HOST:-127.0.0.1}:7404:7404
      - 127.0.0.1:7401:7401
      - 127.0.0.1:7402:7402
    volumes:
      - gateway-keys:/keys/gateway:ro
      - database-password:/keys/database:ro

  bots:
    <<: *program
    profiles: [bots]
    command: [bots, --game, "gateway:7400", --count, "${BOTS:-20}", --seconds, "${BOT_SECONDS:-600}"]
    environment:
      YONDER_KEYS: /keys/bots
    depends_on:
      shard-a: {condition: service_healthy}
      shard-b: {condition: service_healthy}
      gateway: {condition: service_healthy}
    healthcheck: {disable: true}
    networks: [front]
    volumes:
      - bot-keys:/keys/bots:ro

  prometheus:
    <<: *monitor
    image: prom/prometheus:v2.53.4
    networks: [back, monitoring]
    ports: ["127.0.0.1:9090:9090"]
    volumes:
      - ./deploy/monitoring/prometheus.yml:/etc/prometheus/prometheus.yml:ro
      - ./deploy/monitoring/alerts.yml:/etc/prometheus/alerts.yml:ro
      - metrics:/prometheus

  # Anyone on this machine may look. It has no account, and so no default password.
  grafana:
    <<: *monitor
    image: grafana/grafana:11.6.0
    environment:
      GF_AUTH_ANONYMOUS_ENABLED: "true"
      GF_AUTH_DISABLE_LOGIN_FORM: "true"
      GF_SECURITY_DISABLE_INITIAL_ADMIN_CREATION: "true"
      GF_ANALYTICS_REPORTING_ENABLED: "false"
      GF_DASHBOARDS_DEFAULT_HOME_DASHBOARD_PATH: /etc/grafana/dashboards/yonder.json
    networks: [monitoring]
    ports: ["127.0.0.1:3000:3000"]
    volumes:
      - ./deploy/monitoring/grafana:/etc/grafana/provisioning:ro
      - ./deploy/monitoring/dashboards:/etc/grafana/dashboards:ro

networks:
  front:
  monitoring:
  back:
    internal: true

volumes:
  database:
  database-password:
  gateway-keys:
  shard-keys:
  bot-keys:
  recordings:
  metrics:
