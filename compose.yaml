# The scaled-out casino, for a TLS proxy on this host. docs/production.md says what goes in .env.
name: casino

x-casino: &casino
  build: .
  restart: unless-stopped
  init: true
  cap_drop: [ALL]
  security_opt: ["no-new-privileges:true"]
  stop_grace_period: 30s
  environment:
    CASINO_URL: ${CASINO_URL:?set it in .env, like https://casino.example}
    CASINO_SECRET_KEY: ${CASINO_SECRET_KEY:?set it in .env}
    CASINO_METRICS_TOKEN: ${CASINO_METRICS_TOKEN:-}
    CASINO_PLAYER_RATE: ${CASINO_PLAYER_RATE:-}
    CASINO_PROXIES: 172.29.71.1  # The host's proxy arrives from the gateway, below.
    DATABASE_URL: postgres://casino:${POSTGRES_PASSWORD:?set it in .env}@postgres/casino
    REDIS_URL: redis://:${REDIS_PASSWORD:?set it in .env}@redis:6379/0

services:
  web:
    <<: *casino
    command: [casino, serve, --host, 0.0.0.0, --workers, "${CASINO_WORKERS:-2}"]
    ports: ["127.0.0.1:8000:8000"]
    depends_on:
      postgres: {condition: service_healthy}
      redis: {condition: service_healthy}

  timers:
    <<: *casino
    command: [celery, -A, casino, worker, --beat, --concurrency, "1"]
    healthcheck:
      test: [CMD, celery, -A, casino, inspect, ping]
      interval: 60s
      timeout: 20s
      start_period: 30s
    depends_on:
      web: {condition: service_healthy}  # which migrates

  postgres:
    image: postgres:15
    restart: unless-stopped
    shm_size: 256mb
    environment:
      POSTGRES_USER: casino
      POSTGRES_PASSWORD: ${POSTGRES_PASSWORD:?set it in .env}
    volumes: ["database:/var/lib/postgresql/data"]
    healthcheck:
      test: [CMD, pg_isready, --host, 127.0.0.1, --username, casino]
      interval: 5s
      start_period: 30s

  redis:
    image: redis:7
    restart: unless-stopped
    command: [redis-server, --save, "", --requirepass, "${REDIS_PASSWORD:?set it in .env}"]
    environment:
      REDISCLI_AUTH: ${REDIS_PASSWORD:?set it in .env}
    healthcheck:
      test: [CMD-SHELL, redis-cli ping | grep -q PONG]
      interval: 5s

networks:
  default:
    ipam:
      config: [{subnet: 172.29.71.0/24, gateway: 172.29.71.1}]

volumes:
  database:
