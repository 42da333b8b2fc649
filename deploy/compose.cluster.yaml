# Adds PostgreSQL, NATS, two replicas of each service, Prometheus and Grafana to compose.yaml:
#
#     docker compose -f deploy/compose.yaml -f deploy/compose.cluster.yaml up -d

x-kept: &kept
  restart: unless-stopped
  logging:
    driver: local

x-replicated: &replicated
  deploy:
    replicas: 2
  environment:
    FRACAS_SECRET: ${FRACAS_SECRET:?Run deploy/make-keys first}
    FRACAS_DATABASE: postgres://fracas:${POSTGRES_PASSWORD}@postgres/fracas
    FRACAS_NATS: nats://fracas:${NATS_PASSWORD}@nats:4222
  depends_on:
    postgres: { condition: service_healthy }
    nats: { condition: service_started }

services:
  match:
    <<: *replicated
    # Longer than --drain-seconds, for an upgrade that changes the rules.
    stop_grace_period: 630s
  ai: *replicated
  trainer: *replicated

  postgres:
    <<: *kept
    image: postgres:15
    environment:
      POSTGRES_USER: fracas
      POSTGRES_PASSWORD: ${POSTGRES_PASSWORD:?Run deploy/make-keys first}
    volumes: ["postgres:/var/lib/postgresql/data"]
    shm_size: 256m
    healthcheck:
      # By TCP, since the server that sets up a new database listens only on its socket.
      test: [CMD, pg_isready, -h, 127.0.0.1, -U, fracas]
      interval: 2s
      retries: 30

  nats:
    <<: *kept
    image: nats:2.10-alpine
    command: [--user, fracas, --pass, "${NATS_PASSWORD:?Run deploy/make-keys first}"]

  prometheus:
    <<: *kept
    image: prom/prometheus:v2.53.4
    ports: ["127.0.0.1:9090:9090"]
    secrets: [fracas-key]
    volumes: ["./prometheus:/etc/prometheus:ro", "prometheus:/prometheus"]

  grafana:
    <<: *kept
    image: grafana/grafana:11.6.0
    ports: ["127.0.0.1:3000:3000"]
    environment:
      GF_SECURITY_ADMIN_PASSWORD: ${GRAFANA_PASSWORD:?Run deploy/make-keys first}
      GF_DASHBOARDS_DEFAULT_HOME_DASHBOARD_PATH: /etc/fracas/dashboard.json
    volumes:
      - ./grafana/datasource.yaml:/etc/grafana/provisioning/datasources/fracas.yaml:ro
      - ./grafana/provider.yaml:/etc/grafana/provisioning/dashboards/fracas.yaml:ro
      - ./grafana/dashboard.json:/etc/fracas/dashboard.json:ro
      - grafana:/var/lib/grafana

secrets:
  fracas-key:
    environment: FRACAS_KEY

volumes:
  postgres:
  prometheus:
  grafana:
