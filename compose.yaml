# Passwords and keys go in .env beside this file; there are no default ones.
# One scholar, who wants only Neo4j:  docker compose up -d neo4j    (docs/team.md)
# A team:                             docker compose up -d --build  (docs/team.md)

x-bhashya: &bhashya
  build: .
  init: true
  restart: unless-stopped
  env_file:
    - path: .env
      required: false
  environment:
    BHASHYA_HOME: /data
    BHASHYA_DATABASE_URL: postgresql://bhashya@postgres:5432/bhashya
    # Apart from the address, so that it may hold any character.
    PGPASSWORD: "${POSTGRES_PASSWORD:-}"
    NEO4J_URI: bolt://neo4j:7687
    NEO4J_USERNAME: neo4j
    NEO4J_PASSWORD: "${NEO4J_PASSWORD:-}"
  depends_on:
    postgres: { condition: service_healthy }
    neo4j: { condition: service_healthy }

services:
  neo4j:
    image: neo4j:5.26
    restart: unless-stopped
    environment:
      NEO4J_AUTH: "neo4j/${NEO4J_PASSWORD:?put NEO4J_PASSWORD, of 8 characters or more, in .env}"
      NEO4J_dbms_usage__report_enabled: "false"
    ports:
      - "127.0.0.1:7474:7474"
      - "127.0.0.1:7687:7687"
    volumes:
      - neo4j:/data
    healthcheck:
      test: [CMD, wget, --quiet, --output-document=/dev/null, "http://127.0.0.1:7474"]
      interval: 10s
      start_period: 2m

  postgres:
    image: postgres:17
    restart: unless-stopped
    command: [postgres, -c, max_connections=200]
    shm_size: 256mb
    environment:
      POSTGRES_USER: bhashya
      # PostgreSQL itself refuses an empty one. To demand it here would also bar the scholar who wants only Neo4j.
      POSTGRES_PASSWORD: "${POSTGRES_PASSWORD:-}"
    ports:
      - "127.0.0.1:5432:5432"
    volumes:
      - postgres:/var/lib/postgresql/data
    healthcheck:
      test: [CMD, pg_isready, --host=127.0.0.1, --username=bhashya]
      interval: 10s
      start_period: 1m

  workbench:
    <<: *bhashya
    # It shows no data until sign-in is set up. Only then set WORKBENCH_ADDRESS, if the proxy is on another machine.
    command: [--host, 0.0.0.0, --port, "8501", --no-browser]
    ports:
      - "${WORKBENCH_ADDRESS:-127.0.0.1}:8501:8501"
    volumes:
      - workbench:/data
    healthcheck:
      test: [CMD, python, -c, "import urllib.request as web; web.urlopen('http://127.0.0.1:8501/_stcore/health')"]
      interval: 30s
      start_period: 1m

  worker:
    <<: *bhashya
    command: [worker]
    deploy:
      replicas: ${WORKERS:-2}
    # Time for a hosted model's answer to arrive and be saved.
    stop_grace_period: 2m
    healthcheck:
      test: [CMD-SHELL, "find /data/worker-ready -mmin -1 | grep -q ."]
      interval: 30s
      start_period: 1m

volumes:
  neo4j:
  postgres:
  workbench:
