# The custom mutator and the target for afl-fuzz. Neither needs AFL++ to build.

MUTATOR := $(BUILD)/cldiverge-mutator.so
HARNESS := $(BUILD)/cldiverge-harness

.PHONY: afl bench-afl
all: $(MUTATOR) $(HARNESS)

# The library's names stay hidden, so that none can meet one of afl-fuzz's own.
$(MUTATOR): $(call objects,$(call sources,fuzzer/afl/mutator)) $(LIBRARY)
	@$(LINK) -shared -Wl,--exclude-libs,ALL -Wl,-Bsymbolic $^ $(LIBS) -o $@

$(HARNESS): $(call objects,$(call sources,fuzzer/afl/harness)) $(LIBRARY)
	@$(LINK) $^ $(LIBS) -o $@

FUZZING_TIME ?= 10m

afl: ## install what is missing, build, and fuzz under afl-fuzz for FUZZING_TIME, into build/afl
	@scripts/install-packages.sh build run test
	@$(MAKE) --no-print-directory -j$$(nproc) all
	@$(BUILD)/cldiverge afl -o $(BUILD)/afl --time $(FUZZING_TIME) || [ $$? = 1 ]

COMPARED_INPUTS ?= seeds
COMPARED_DEVICES ?= pocl3 pocl7 rusticl

bench-afl: all ## compare `afl` with `fuzz -j 1` for FUZZING_TIME on three drivers (see `make drivers`)
	@bench/afl.sh $(BUILD) $(FUZZING_TIME) $(COMPARED_INPUTS) $(COMPARED_DEVICES)

# The test driver once more, built as a driver's developer would build theirs for coverage feedback.
ifneq ($(shell command -v afl-clang-fast),)
test-programs: $(BUILD)/tests/libfaulty-instrumented.so
endif

$(BUILD)/tests/libfaulty-instrumented.so: $(wildcard tests/driver/*.c tests/driver/*.h tests/driver/*.def)
	@mkdir -p $(@D)
	@AFL_QUIET=1 afl-clang-fast $(LANGUAGE) -O1 -fPIC -shared -Wl,-Bsymbolic $(filter %.c,$^) -ldl -o $@
