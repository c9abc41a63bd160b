# Put sites.yaml in ./config, name the folder of logs in FOOTPATH_LOGS, and run `docker compose up`.
# Every password is generated on the first start. See docs/deployment.md.
name: footpath

x-footpath: &footpath
  image: footpath
  pull_policy: never
  init: true
  environment:
    FOOTPATH_SITES: /config/sites.yaml
    FOOTPATH_DATABASE_URL: postgresql://footpath@postgres:5432/footpath
    FOOTPATH_POSTGRES_PASSWORD_FILE: /var/lib/footpath-secrets/postgres
    FOOTPATH_AIRFLOW_URL: http://api-server:8080
  volumes:
    - home:/var/lib/footpath
    - secrets:/var/lib/footpath-secrets:ro
    - ${FOOTPATH_CONFIG:-./config}:/config:ro
    - ${FOOTPATH_LOGS:-./logs}:/logs:ro
  group_add:
    - ${FOOTPATH_LOGS_GROUP:-4}  # adm, which may read web servers' logs on Debian and Ubuntu.

x-service: &service
  <<: *footpath
  restart: unless-stopped
  depends_on:
    prepare: {condition: service_completed_successfully}

x-health: &health
  interval: 30s
  timeout: 30s
  retries: 5
  start_period: 90s

services:
  secrets:
    <<: *footpath
    build: .
    pull_policy: build
    command: [secrets]
    volumes:
      - secrets:/var/lib/footpath-secrets

  postgres:
    image: postgres:18
    restart: unless-stopped
    command: [postgres, -c, max_connections=200, -c, shared_buffers=256MB, -c, max_wal_size=2GB,
              -c, log_min_error_statement=panic]
    shm_size: 512m
    environment:
      POSTGRES_USER: footpath
      POSTGRES_PASSWORD_FILE: /var/lib/footpath-secrets/postgres
      POSTGRES_INITDB_ARGS: --encoding=UTF8 --locale=C
    volumes:
      - postgres:/var/lib/postgresql
      - secrets:/var/lib/footpath-secrets:ro
    ports:
      - 127.0.0.1:${FOOTPATH_POSTGRES_PORT:-5433}:5432
    healthcheck:
      <<: *health
      interval: 5s
      test: [CMD, pg_isready, --host, 127.0.0.1, --username, footpath]
    depends_on:
      secrets: {condition: service_completed_successfully}

  prepare:
    <<: *footpath
    command: [prepare]
    depends_on:
      postgres: {condition: service_healthy}

  api-server:
    <<: *service
    command: [airflow, api-server, --host, 0.0.0.0, --port, "8080"]
    ports:
      - 127.0.0.1:${FOOTPATH_AIRFLOW_PORT:-8080}:8080
    healthcheck:
      <<: *health
      test: [CMD, python, -c, "import urllib.request as r; r.urlopen('http://127.0.0.1:8080/api/v2/monitor/health')"]

  scheduler:
    <<: *service
    command: [airflow, scheduler, --skip-serve-logs]
    healthcheck:
      <<: *health
      test: [CMD, python, -m, footpath.orchestration.container, airflow, jobs, check, --job-type, SchedulerJob, --allow-multiple, --limit, "100"]
    depends_on:
      api-server: {condition: service_healthy}

  dag-processor:
    <<: *service
    command: [airflow, dag-processor]
    healthcheck:
      <<: *health
      test: [CMD, python, -m, footpath.orchestration.container, airflow, jobs, check, --job-type, DagProcessorJob, --allow-multiple, --limit, "100"]

  links:
    <<: *service
    command: [footpath, serve, --host, 0.0.0.0, --port, "8000"]
    ports:
      - 127.0.0.1:${FOOTPATH_LINKS_PORT:-8000}:8000
    healthcheck:
      <<: *health
      test: [CMD, python, -c, "import urllib.request as r; r.urlopen('http://127.0.0.1:8000/health')"]

volumes:
  home:
  postgres:
  secrets:
