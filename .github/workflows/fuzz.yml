name: Fuzzing
on:
  push:
    branches: [main]
  pull_request:
  schedule:
    - cron: "17 2 * * *"
  workflow_dispatch:
permissions:
  contents: read
  actions: read
jobs:
  # Anyone can read a public repository's logs and artifacts, and both would hold findings. A
  # scheduled event does not say which kind of repository it is in, so this asks.
  visibility:
    runs-on: ubuntu-latest
    outputs:
      private: ${{ steps.ask.outputs.private }}
    steps:
      - id: ask
        env:
          GH_TOKEN: ${{ github.token }}
        run: echo "private=$(gh api "repos/$GITHUB_REPOSITORY" --jq .private)" >>"$GITHUB_OUTPUT"

  # A crash counts against a pull request only if the last build of main does not have it.
  clusterfuzzlite:
    needs: visibility
    if: >-
      needs.visibility.outputs.private == 'true' &&
      (github.event_name == 'push' || github.event_name == 'pull_request')
    runs-on: ubuntu-latest
    strategy:
      fail-fast: false
      matrix:
        sanitizer: [address, undefined]
    steps:
      - uses: google/clusterfuzzlite/actions/build_fuzzers@v1
        with:
          language: c++
          github-token: ${{ github.token }}
          sanitizer: ${{ matrix.sanitizer }}
          upload-build: ${{ github.event_name == 'push' }}
      - if: github.event_name == 'pull_request'
        uses: google/clusterfuzzlite/actions/run_fuzzers@v1
        with:
          github-token: ${{ github.token }}
          sanitizer: ${{ matrix.sanitizer }}
          mode: code-change
          fuzz-seconds: 600

  # ClusterFuzzLite's long runs stop each target at its first crash, which takes seconds.
  campaign:
    needs: visibility
    if: >-
      needs.visibility.outputs.private == 'true' &&
      (github.event_name == 'schedule' || github.event_name == 'workflow_dispatch')
    runs-on: ubuntu-latest
    container: debian:12
    # A library that does not build then costs only its own job.
    strategy:
      fail-fast: false
      matrix:
        family: [hdf5, netcdf, hdf4, cfitsio, graphblas, lagraph, thinc]
    steps:
      - run: apt-get update && apt-get install -y --no-install-recommends ca-certificates git make
      - uses: actions/checkout@v4
      - uses: actions/cache@v4
        with:
          path: |
            campaign
            ~/.cache/scifuzz
          key: campaign-${{ matrix.family }}-${{ github.run_id }}
          restore-keys: campaign-${{ matrix.family }}-
      - run: make fuzz-${{ matrix.family }} LIBS=upstream TIME=600
      - run: build/bin/repro triage campaign
      - if: ${{ !cancelled() }}
        uses: actions/upload-artifact@v4
        with:
          name: findings-${{ matrix.family }}
          path: |
            campaign/findings
            campaign/report.html
