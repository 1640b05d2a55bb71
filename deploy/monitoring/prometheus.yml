# For the profile `monitoring` of docker-compose.yml.
global:
  scrape_interval: 5s
  evaluation_interval: 5s

rule_files: [alerts.yml]

scrape_configs:
  - job_name: yonder
    static_configs:
      - targets: ["gateway:7402", "shard-a:7402", "shard-b:7402"]
