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

x-shard: &shard
  <<: *server
  networks: [back]
  volumes:
    - shard-keys:/keys/shard:ro
    - database-password:/keys/database:ro

x-shard-settings: &shard-settings
  <<: *server-settings
  YONDER_ROLE: shard
  YONDER_KEYS: /keys/shard
  YONDER_LINK: 0.0.0.0:7403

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
      YONDER_HTTP: 0.0.0.0:7402
    networks: [front, back]
    ports:
      - ${GAME_HOST:-127.0.0.1}:7400:7400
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

networks:
  front:
  back:
    internal: true

volumes:
  database:
  database-password:
  gateway-keys:
  shard-keys:
  bot-keys:
