# The roles apart: docker compose up --build --detach
# Put settings such as TIMEGLAS_PUBLIC_URL in a file named .env beside this one. docs/operations.md has the rest.
name: timeglas

x-timeglas: &timeglas
  build: .
  restart: unless-stopped
  depends_on:
    redis:
      condition: service_healthy
  volumes:
    # A folder of your own must belong to user 1000.
    - ${TIMEGLAS_BACKUP_DIR:-backups}:/backups

x-store: &store
  TIMEGLAS_REDIS_URL: redis://redis:6379/0
  TIMEGLAS_ALLOW_UNSAFE_REDIS:
  TIMEGLAS_BACKUP_DIR: /backups
  TIMEGLAS_KEEP_BACKUPS:
  TIMEGLAS_LOG_FORMAT:
  TIMEGLAS_PUSH_SERVICES:

services:
  web:
    <<: *timeglas
    command: ["web"]
    environment:
      <<: *store
      TIMEGLAS_CHECKER_URL:
      TIMEGLAS_NO_PASSPHRASE:
      TIMEGLAS_PASSPHRASE:
      TIMEGLAS_PUBLIC_URL:
      TIMEGLAS_RATE_LIMITS:
      TIMEGLAS_TRUSTED_PROXIES:
      TIMEGLAS_WEB_PROCESSES:
    ports:
      - "${TIMEGLAS_PUBLISH:-8000}:8000"

  worker:
    <<: *timeglas
    command: ["worker"]
    environment:
      <<: *store
      TIMEGLAS_ABANDON_AFTER_DAYS:
      TIMEGLAS_PUSH_CONTACT:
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
  backups:
