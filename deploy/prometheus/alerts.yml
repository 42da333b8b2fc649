groups:
  - name: fracas
    rules:
      - alert: FracasServiceDown
        # Not `up == 0`: a replica that has stopped drops out of the DNS, and has no `up` at all.
        expr: >-
          absent(fracas_build_info{service="match"})
          or absent(fracas_build_info{service="ai"})
          or absent(fracas_build_info{service="trainer"})
        for: 1m
        labels: { severity: critical }
        annotations:
          summary: No replica of {{ $labels.service }} answers. Read its log.

      - alert: FracasReplicaAlone
        expr: fracas_replicas < 2
        for: 5m
        labels: { severity: warning }
        annotations:
          summary: "{{ $labels.instance }} reaches no other replica to take over its rooms."

      - alert: FracasNatsAway
        expr: fracas_nats_connected == 0
        for: 1m
        labels: { severity: critical }
        annotations:
          summary: "{{ $labels.instance }} has lost NATS, and serves only its own rooms."

      - alert: FracasLeasesLost
        expr: increase(fracas_leases_lost_total[10m]) > 0
        labels: { severity: warning }
        annotations:
          summary: "{{ $labels.instance }} was taken for dead. Look for a frozen or starved machine."

      - alert: FracasRequestsFailing
        expr: >-
          sum by (service) (rate(fracas_requests_total{status=~"5.."}[5m]))
          / sum by (service) (rate(fracas_requests_total[5m])) > 0.05
        for: 5m
        labels: { severity: critical }
        annotations:
          summary: Over 5% of requests to {{ $labels.service }} fail. Check its database and limits.

      - alert: FracasTicksLate
        expr: >-
          histogram_quantile(0.99, rate(fracas_tick_lateness_seconds_bucket[5m])) > 0.025
        for: 10m
        labels: { severity: warning }
        annotations:
          summary: Ticks are late on {{ $labels.instance }}. Give it more CPU, or add a replica.

      - alert: FracasTicksDropped
        expr: rate(fracas_ticks_dropped_total[2m]) > 0
        for: 5m
        labels: { severity: critical }
        annotations:
          summary: Rooms on {{ $labels.instance }} run slower than real time.

      - alert: FracasQueueFilling
        # Half of the default --max-queued-jobs.
        expr: fracas_jobs > 512
        for: 2m
        labels: { severity: warning }
        annotations:
          summary: The {{ $labels.queue }} jobs of {{ $labels.instance }} are piling up.

      - alert: FracasConnectionsNearLimit
        # 80% of the default --max-connections.
        expr: fracas_connections > 12000
        for: 5m
        labels: { severity: warning }
        annotations:
          summary: "{{ $labels.instance }} will soon refuse connections. Add a replica."

      - alert: FracasMatchmakingFailing
        expr: increase(fracas_queue_failures_total[10m]) > 0
        labels: { severity: warning }
        annotations:
          summary: A queue could not make a match. The log of {{ $labels.instance }} says why.

      - alert: FracasWebhooksGivenUp
        expr: max(fracas_webhooks_given_up) > 0
        labels: { severity: warning }
        annotations:
          summary: Webhooks wait for you. Mend the receiver, then POST /v1/webhooks/retry.
