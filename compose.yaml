# The roles apart: docker compose up --build --detach
# Set TIMEGLAS_PUBLIC_URL to the address that players use. docs/operations.md has the rest.
name: timeglas

x-timeglas: &timeglas
  build: .
  restart: unless-stopped
  depends_on:
    redis:
      condition: service_healthy

services:
  web:
    <<: *timeglas
    command: ["web"]
    environment:
      TIMEGLAS_REDIS_URL: redis://redis:6379/0
      TIMEGLAS_PUBLIC_URL:
      TIMEGLAS_PASSPHRASE:
      TIMEGLAS_TRUSTED_PROXIES:
      TIMEGLAS_LOG_FORMAT:
    ports:
      - "${TIMEGLAS_PUBLISH:-8000}:8000"

  worker:
    <<: *timeglas
    command: ["worker"]
    environment:
      TIMEGLAS_REDIS_URL: redis://redis:6379/0
      TIMEGLAS_ABANDON_AFTER_DAYS:
      TIMEGLAS_LOG_FORMAT:
    # The image's check asks a web server.
    healthcheck:
      disable: true

  # It publishes no port, so only the containers above, and this machine itself, can reach it.
  redis:
    image: redis:8
    command: ["redis-server", "--appendonly", "yes", "--appendfsync", "always", "--save", "", "--maxmemory-policy", "noeviction"]
    restart: unless-stopped
    volumes:
      - games:/data
    healthcheck:
      test: ["CMD-SHELL", "redis-cli ping | grep -q PONG"]
      interval: 2s
      start_period: 2m

volumes:
  games:
