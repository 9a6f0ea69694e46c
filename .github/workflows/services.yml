name: Tests

on:
  push:
    branches: [main]
  pull_request:

permissions:
  contents: read

jobs:
  test:
    name: Embedded, the package, and Neo4j and Qdrant containers, Node ${{ matrix.node }}
    runs-on: ubuntu-24.04
    timeout-minutes: 90
    strategy:
      fail-fast: false
      matrix:
        node: ["20", latest]
    steps:
      - uses: actions/checkout@v4
        with:
          persist-credentials: false
      - uses: actions/setup-node@v4
        with:
          node-version: ${{ matrix.node }}
          cache: npm
      # ONNX Runtime would download GPU libraries, which no test uses.
      - run: ONNXRUNTIME_NODE_INSTALL=skip npm ci
      - run: npm test
      - run: npm run check:package
      # Without an engine the tests would fall back to the Qdrant front, and this job is for the real server.
      - run: docker info
      - run: npm run test:services

  image:
    name: The server's image, through the compose file
    runs-on: ubuntu-24.04
    timeout-minutes: 30
    steps:
      - uses: actions/checkout@v4
        with:
          persist-credentials: false
      - run: printf 'UNSEEN_NEO4J_PASSWORD=%s\nUNSEEN_QDRANT_API_KEY=%s\n' "$(openssl rand -hex 16)" "$(openssl rand -hex 16)" > .env
      - run: docker compose run --rm api token add ci > /dev/null
      - run: docker compose up --detach --wait api
      - run: curl --fail http://127.0.0.1:4000/readyz
