# The three services on SQLite, behind nginx at http://localhost:8080. See docs/deploying.md.
name: fracas

x-confined: &confined
  restart: unless-stopped
  read_only: true
  cap_drop: [ALL]
  security_opt: ["no-new-privileges:true"]
  ulimits:
    nofile: 65536
  logging:
    driver: local

x-build: &build
  context: ..
  dockerfile: deploy/Dockerfile

x-service: &service
  <<: *confined
  pull_policy: build
  stop_grace_period: 15s
  volumes: ["data:/data"]
  # Any other FRACAS_ settings, such as a webhook's.
  env_file: [{ path: fracas.env, required: false }]
  environment:
    FRACAS_KEY: ${FRACAS_KEY:?Run deploy/make-keys first}
    FRACAS_SECRET: ${FRACAS_SECRET:-}
    FRACAS_MATCH_URL: /services/match
    FRACAS_AI_URL: /services/ai
    FRACAS_TRAINER_URL: /services/trainer
    FRACAS_BRAINS_URL: http://ai:8081
    # Only nginx has a published port, and it replaces the header.
    FRACAS_PROXIES: 10.0.0.0/8,172.16.0.0/12,192.168.0.0/16

services:
  match:
    <<: *service
    image: fracas-match
    build: { <<: *build, target: match }

  ai:
    <<: *service
    image: fracas-ai
    build: { <<: *build, target: ai }

  trainer:
    <<: *service
    image: fracas-trainer
    build: { <<: *build, target: trainer }

  nginx:
    <<: *confined
    image: nginx:1.28-alpine
    user: nginx
    entrypoint: [nginx, -c, /etc/fracas/nginx.conf, -e, stderr, -g, daemon off;]
    ports: ["${PUBLISH:-127.0.0.1:8080}:8080"]
    tmpfs: [/tmp]
    volumes:
      - ./nginx/nginx.conf:/etc/fracas/nginx.conf:ro
      - ./nginx/upstreams.conf:/etc/fracas/upstreams.conf:ro
      - ./nginx/${LISTEN:-listen.conf}:/etc/fracas/listen.conf:ro
      - ./tls:/etc/tls:ro
    depends_on: [match, ai, trainer]

volumes:
  data:
