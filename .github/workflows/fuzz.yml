name: ClusterFuzzLite
on:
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

  fuzz:
    needs: visibility
    if: needs.visibility.outputs.private == 'true'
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
      - uses: google/clusterfuzzlite/actions/run_fuzzers@v1
        with:
          github-token: ${{ github.token }}
          sanitizer: ${{ matrix.sanitizer }}
          mode: ${{ github.event_name == 'pull_request' && 'code-change' || 'batch' }}
          fuzz-seconds: ${{ github.event_name == 'pull_request' && 600 || 3600 }}

  prune:
    needs: [visibility, fuzz]
    if: >-
      !cancelled() && github.event_name != 'pull_request' &&
      needs.visibility.outputs.private == 'true'
    runs-on: ubuntu-latest
    steps:
      - uses: google/clusterfuzzlite/actions/build_fuzzers@v1
        with:
          language: c++
          github-token: ${{ github.token }}
      - uses: google/clusterfuzzlite/actions/run_fuzzers@v1
        with:
          github-token: ${{ github.token }}
          mode: prune
          fuzz-seconds: 1200
