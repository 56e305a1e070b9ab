# Replace each value that starts with FILL_IN, here and in the Dockerfile, before submitting.
homepage: "FILL_IN_REPOSITORY_ADDRESS"
main_repo: "FILL_IN_REPOSITORY_ADDRESS"
primary_contact: "FILL_IN_CONTACT@example.invalid"
language: c++
base_os_version: ubuntu-24-04
# Only what `make oss-fuzz-check` has run. OSS-Fuzz adds the coverage build by itself.
fuzzing_engines:
  - libfuzzer
  - afl
sanitizers:
  - address
  - undefined
architectures:
  - x86_64
