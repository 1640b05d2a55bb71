# docs/operations.md says what each alert means, and what to do. Every process reports the
# yonder_cluster_ metrics, so those are taken once for each job and namespace.
groups:
  - name: yonder
    rules:
      - alert: YonderAbsent
        expr: absent(yonder_build_info)
        for: 5m
        labels: {severity: critical}
        annotations: {summary: "No Yonder process is being scraped"}

      - alert: YonderProcessDown
        expr: up == 0 and on (job, instance) max_over_time(yonder_build_info[1d])
        for: 2m
        labels: {severity: warning}
        annotations: {summary: "{{ $labels.instance }} does not answer"}

      - alert: YonderProcessRestarts
        expr: changes(process_start_time_seconds[30m]) >= 3 and on (job, instance) yonder_build_info
        labels: {severity: warning}
        annotations: {summary: "{{ $labels.instance }} keeps restarting"}

      - alert: YonderNotReady
        expr: yonder_ready == 0
        for: 5m
        labels: {severity: warning}
        annotations: {summary: "{{ $labels.instance }} is not ready"}

      - alert: YonderFilesRunOut
        expr: process_open_fds / process_max_fds > 0.8 and on (job, instance) yonder_build_info
        for: 5m
        labels: {severity: warning}
        annotations: {summary: "{{ $labels.instance }} is near its limit on open files"}

      - alert: YonderDatabaseAway
        expr: yonder_database_up == 0 or yonder_heartbeat_age_seconds > 3
        for: 1m
        labels: {severity: critical}
        annotations: {summary: "{{ $labels.instance }} cannot use the database"}

      - alert: YonderCommitsSlow
        expr: histogram_quantile(0.99, rate(yonder_commit_lag_seconds_bucket[5m])) > 0.25
        for: 10m
        labels: {severity: warning}
        annotations: {summary: "Commits of {{ $labels.instance }} take over 250 ms at p99"}

      - alert: YonderSectorPaused
        expr: yonder_sectors{state="paused"} > 0
        for: 1m
        labels: {severity: critical}
        annotations: {summary: "{{ $value }} sectors of {{ $labels.instance }} wait for a commit"}

      - alert: YonderSectorNotRun
        expr: max by (namespace, job) (yonder_cluster_sectors{state="orphaned"}) > 0
        for: 1m
        labels: {severity: critical}
        annotations: {summary: "No shard runs {{ $value }} sectors"}

      - alert: YonderSectorQuarantined
        expr: max by (namespace, job) (yonder_cluster_sectors{state="quarantined"}) > 0
        labels: {severity: critical}
        annotations: {summary: "{{ $value }} sectors are quarantined"}

      - alert: YonderSectorHeld
        expr: yonder_sectors{state="held"} > 0
        for: 10m
        labels: {severity: warning}
        annotations: {summary: "An operator holds {{ $value }} sectors of {{ $labels.instance }} still"}

      - alert: YonderLeasesLost
        expr: increase(yonder_lease_changes_total{change=~"seized|fenced|broken"}[15m]) > 0
        labels: {severity: warning}
        annotations: {summary: "Leases were {{ $labels.change }} at {{ $labels.instance }}"}

      - alert: YonderTicksSlow
        expr: histogram_quantile(0.99, rate(yonder_tick_seconds_bucket{state="awake"}[5m])) > 0.05
        for: 10m
        labels: {severity: warning}
        annotations: {summary: "Ticks of {{ $labels.instance }} take over 50 ms at p99"}

      - alert: YonderSectorSlowed
        expr: yonder_lowest_tempo_ratio < 1
        for: 5m
        labels: {severity: warning}
        annotations: {summary: "A sector of {{ $labels.instance }} runs at {{ $value | humanizePercentage }} of the tick rate"}

      - alert: YonderPlayersQueue
        expr: yonder_players{state="queued"} > 0
        for: 10m
        labels: {severity: warning}
        annotations: {summary: "{{ $value }} players wait for a seat at {{ $labels.instance }}"}

      - alert: YonderMailLate
        expr: max by (namespace, job) (yonder_cluster_mail_age_seconds) > 30
        for: 2m
        labels: {severity: warning}
        annotations: {summary: "Mail has waited for {{ $value | humanizeDuration }}"}

      - alert: YonderMailParked
        expr: max by (namespace, job) (yonder_cluster_mail{state="parked"}) > 0
        for: 15m
        labels: {severity: warning}
        annotations: {summary: "{{ $value }} messages could not be applied"}

      - alert: YonderLinkDown
        expr: yonder_shard_links{state="down"} > 0
        for: 2m
        labels: {severity: critical}
        annotations: {summary: "{{ $labels.instance }} cannot reach {{ $value }} shards"}

      - alert: YonderReloadFailed
        expr: increase(yonder_reloads_total{outcome="failed"}[15m]) > 0
        labels: {severity: warning}
        annotations: {summary: "A reload failed at {{ $labels.instance }}"}

      - alert: YonderContentDiffers
        expr: count by (namespace, job, world) (group by (namespace, job, world, fingerprint) (yonder_content_info)) > 1
        for: 30m
        labels: {severity: warning}
        annotations: {summary: "The processes of {{ $labels.world }} run {{ $value }} editions of its content"}

      - alert: YonderScenarioErrors
        expr: sum by (namespace, job, scenario) (increase(yonder_scenario_errors_total[15m])) > 0
        labels: {severity: warning}
        annotations: {summary: "The scenario {{ $labels.scenario }} is failing"}
