name: Tests
on:
  push:
    branches: [main]
  pull_request:
permissions:
  contents: read
jobs:
  test:
    runs-on: ubuntu-latest
    container: debian:12
    steps:
      - run: apt-get update && apt-get install -y --no-install-recommends ca-certificates git make
      - uses: actions/checkout@v4
      - uses: actions/cache@v4
        with:
          path: ~/.cache/scifuzz
          key: libraries-${{ hashFiles('cmake/**', 'fuzzers/*/source.cmake') }}
          restore-keys: libraries-
      - run: git config --global --add safe.directory "$GITHUB_WORKSPACE"
      - run: .ci/run
