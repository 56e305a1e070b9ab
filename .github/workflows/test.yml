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
      - run: apt-get update && apt-get install -y --no-install-recommends bzip2 ca-certificates git make
      - uses: actions/checkout@v4
      - uses: mamba-org/setup-micromamba@v2
        with:
          micromamba-binary-path: /usr/local/bin/micromamba
          init-shell: none
      - uses: actions/cache@v4
        with:
          path: ~/.cache/scifuzz
          key: libraries-${{ hashFiles('cmake/**', 'fuzzers/*/source.cmake', 'environment.yml') }}
          restore-keys: libraries-
      - run: git config --global --add safe.directory "$GITHUB_WORKSPACE"
      - run: .ci/run

  # The README's two commands, as a user of that system would run them.
  other-systems:
    runs-on: ubuntu-latest
    container: ${{ matrix.system }}
    strategy:
      fail-fast: false
      matrix:
        include:
          - { system: "debian:13", tools: own }
          - { system: "ubuntu:24.04", tools: own }
          - { system: "ubuntu:22.04", tools: conda }
          - { system: "rockylinux:8", tools: conda }
    defaults:
      run:
        shell: bash --login -eo pipefail {0}
    steps:
      - run: |
          if command -v apt-get; then
            apt-get update && apt-get install -y --no-install-recommends bzip2 ca-certificates git make
          else
            dnf install -y bzip2 findutils git-core
          fi
      - uses: actions/checkout@v4
      - if: matrix.tools == 'conda'
        uses: mamba-org/setup-micromamba@v2
        with:
          environment-file: environment.yml
      - uses: actions/cache@v4
        with:
          path: ~/.cache/scifuzz
          key: ${{ matrix.system }}-${{ hashFiles('cmake/**', 'fuzzers/*/source.cmake') }}
      # The findings stay out of the log, which may be public.
      - run: make fuzz-netcdf TIME=20 >campaign.log 2> >(grep -v '^new' >&2)
      - run: grep -E 'with [1-9][0-9]* repeatable crash group' campaign.log
      - run: make test
