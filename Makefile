# Forwards to CMake and repro. `make help` lists the goals and variables.

TIME ?= $(if $(filter bench,$(MAKECMDGOALS)),180,120)
RUNS ?= 3
PREFIX ?= /usr/local
OUT ?= campaign
FAMILIES := $(patsubst fuzzers/%/library.cmake,%,$(wildcard fuzzers/*/library.cmake))
RECIPES := $(wildcard fuzzers/*/source.cmake fuzzers/*/*/source.cmake)
SOURCES := $(shell echo $(notdir $(RECIPES:/source.cmake=_SRC)) | tr a-z A-Z)
# Exported, so that the shell gets them as text whatever characters they hold.
export TIME JOBS CORPUS OUT FAIL_ON_NEW BASELINE LIBS EXPLORER ENGINE SANITIZER ASSERTS
export RUNS PREFIX MORE_LIBRARIES $(SOURCES)

BUILD = scripts/build.sh
FOR_AUDIT = SCIFUZZ_PLAIN_BUILD=$$(SANITIZER=plain ENGINE= ASSERTS= $(BUILD) tools_audit) && \
  export SCIFUZZ_PLAIN_BUILD
CAMPAIGN = --time "$$TIME" --out "$$OUT" $${JOBS:+--jobs "$$JOBS"} $${CORPUS:+--corpus "$$CORPUS"} \
  $${BASELINE:+--baseline "$$BASELINE"} $(if $(filter 1 on,$(FAIL_ON_NEW)),--fail-on-new)
# Any other word would switch the gate off without saying so.
ifneq ($(filter-out 0 1 on off,$(FAIL_ON_NEW)),)
  $(error FAIL_ON_NEW must be 0 or 1, not '$(FAIL_ON_NEW)')
endif

.PHONY: all fuzz test lint seeds newer-seeds coverage bench scoreboard oss-fuzz-check install \
  package help
.NOTPARALLEL:

all:
	@$(BUILD) all >/dev/null

fuzz: fuzz-all ;

fuzz-%:
	@triage=; if [ -t 1 ]; then triage=--triage; fi; \
	  exec scripts/fuzz.sh $* $(CAMPAIGN) $$triage

# audit would otherwise build its libraries within the time limit of the first test that runs it.
test:
	@scripts/install-packages.sh test
	@folder=$$($(BUILD) all) && $(FOR_AUDIT) && \
	  ctest --test-dir "$$folder" --parallel "$$(nproc)" --output-on-failure --no-tests=error

lint:
	@scripts/install-packages.sh lint
	@folder=$$($(BUILD) libraries) && scripts/lint.sh "$$folder"

seeds:
	@$(BUILD) seeds conformance_files >/dev/null

newer-seeds:
	@$(BUILD) newer_seeds >/dev/null

coverage:
	@scripts/coverage.sh "$$OUT"

bench:
	@scripts/install-packages.sh bench
	@folder=$$($(BUILD) bench_programs) && \
	  bench/known_bugs.sh "$$folder" "$$TIME" "$$RUNS" && \
	  bench/baselines.sh "$$folder" "$$TIME" "$$RUNS"

scoreboard:
	@$(BUILD) repro_programs >/dev/null && examples/readers/scoreboard.sh scoreboard

oss-fuzz-check:
	@scripts/oss-fuzz-check.sh

install:
	@$(FOR_AUDIT) && folder=$$($(BUILD) fuzzers_all) && cmake --install "$$folder" --prefix "$$PREFIX"

package:
	@scripts/install-packages.sh package
	@$(FOR_AUDIT) && folder=$$($(BUILD) fuzzers_all) && cd "$$folder" && cpack

define HELP
Goals
  make               build repro and every target into build/bin
  make fuzz-NAME     fuzz one target, or a library: $(FAMILIES).
                     On a terminal, go on to explain and rank the findings
  make fuzz          fuzz every target
  make test          run the tests
  make lint          run clang-format, clang-tidy, shellcheck, flake8 and mypy
  make seeds         write the seeds and the conformance files again
  make newer-seeds   write those that the default set is too old for; give LIBS
  make coverage      write the source coverage of OUT's corpus, and list what it misses
  make bench         find published bugs, and race other harnesses, RUNS=3 times for TIME=180
  make scoreboard    score the example readers against the conformance suite
  make oss-fuzz-check  build and check the targets as OSS-Fuzz would
  make install       install under PREFIX=/usr/local
  make package       write a .deb into build/
Variables
  TIME=120           wall seconds for the whole family; 0 runs until interrupted
  JOBS=N             fuzzers at once (default: all cores)
  CORPUS=dir         your own files, as more seeds
  OUT=campaign       where the corpus and the findings go
  ENGINE=libfuzzer   or afl
  SANITIZER=address  or undefined, or valgrind
  ASSERTS=1          keep the libraries' own assertions
  FAIL_ON_NEW=1      fail on a finding that is not yet a regression case
  BASELINE=dir       with it, only on one that this earlier campaign's libraries lack
  LIBS=debian13      or debian12, newest, upstream, or the prefix of installed libraries.
                     More of them, after commas, judge what the first finds
  EXPLORER=debian13  the set that explores for a prefix
  NAME_SRC=dir       build this source tree instead: $(SOURCES)
  MORE_LIBRARIES=dir  a library folder from outside the project
endef

help:
	@: $(info $(HELP))
