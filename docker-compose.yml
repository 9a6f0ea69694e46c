# Neo4j and Qdrant for the services deployment (docs/deployments.md), and Unseen's server (docs/operations.md).
services:
  neo4j:
    image: neo4j:5.26.30-community
    ports:
      - 127.0.0.1:${UNSEEN_NEO4J_PORT:-7687}:7687
      - 127.0.0.1:${UNSEEN_NEO4J_BROWSER_PORT:-7474}:7474
    environment:
      NEO4J_AUTH: neo4j/${UNSEEN_NEO4J_PASSWORD:?Set UNSEEN_NEO4J_PASSWORD to a password of at least 8 characters}
      NEO4J_dbms_usage__report_enabled: "false"
      NEO4J_client_allow__telemetry: "false"
      NEO4J_server_bolt_telemetry_enabled: "false"
      NEO4J_server_memory_heap_max__size: ${UNSEEN_NEO4J_HEAP:-2G}
      NEO4J_server_memory_pagecache_size: ${UNSEEN_NEO4J_PAGE_CACHE:-2G}
    volumes:
      - neo4j:/data
    healthcheck:
      test: ["CMD", "wget", "--quiet", "--spider", "http://localhost:7474"]
      interval: 2s
      retries: 90
    restart: unless-stopped

  qdrant:
    image: qdrant/qdrant:v1.19.0
    ports:
      - 127.0.0.1:${UNSEEN_QDRANT_PORT:-6333}:6333
    environment:
      QDRANT__SERVICE__API_KEY: ${UNSEEN_QDRANT_API_KEY:?Set UNSEEN_QDRANT_API_KEY to a secret of your own}
      QDRANT__SERVICE__ENABLE_CORS: "false"
      QDRANT__TELEMETRY_DISABLED: "true"
    volumes:
      - qdrant:/qdrant/storage
    healthcheck:
      # The image has no HTTP client.
      test: ["CMD", "bash", "-c", "exec 3<>/dev/tcp/127.0.0.1/6333"]
      interval: 2s
      retries: 90
    restart: unless-stopped

  api:
    # Starts only when named, since it refuses to until the catalog has a token.
    profiles: [api]
    build: .
    init: true
    depends_on:
      neo4j: { condition: service_healthy }
      qdrant: { condition: service_healthy }
    ports:
      - 127.0.0.1:${UNSEEN_PORT:-4000}:4000
    environment:
      UNSEEN_NEO4J_URL: bolt://neo4j:7687
      UNSEEN_NEO4J_PASSWORD: ${UNSEEN_NEO4J_PASSWORD}
      UNSEEN_QDRANT_URL: http://qdrant:6333
      UNSEEN_QDRANT_API_KEY: ${UNSEEN_QDRANT_API_KEY}
    volumes:
      - catalog:/data
      - ${UNSEEN_MEDIA:-./media}:/media:ro
    # The server gives requests under way 20 seconds.
    stop_grace_period: 30s
    restart: unless-stopped

volumes:
  catalog:
  neo4j:
  qdrant:
