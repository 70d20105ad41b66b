# The worker, and the drivers that it can load.

# Drivers bring their own allocators and signal handlers, so what shares a process with one is never sanitized.
$(BUILD)/plain/%.o: SANITIZERS :=
$(BUILD)/plain/%.o: %.c
	@mkdir -p $(@D)
	@echo "  CC $<"
	@$(COMPILE) -MMD -MP -c $< -o $@

WORKER_OBJECTS := $(patsubst %.c,$(BUILD)/plain/%.o,$(call sources,fuzzer/worker) fuzzer/protocol/protocol.c)
WORKER_EXPORTS := '__afl_*' '__sanitizer_cov_*' fsync fdatasync

.PHONY: worker
all: worker
worker: $(BUILD)/cldiverge-worker ## build only the worker, for a remote device; it needs just the ICD loader

$(BUILD)/cldiverge-worker: $(WORKER_OBJECTS)
	@$(CC) $(LDFLAGS) $^ $(WORKER_EXPORTS:%=-Wl,--export-dynamic-symbol=%) -lOpenCL -ldl -o $@

-include $(WORKER_OBJECTS:.o=.d)

# For the rule in fuzzer/target/resources.h: the cases beside the program, and the programs where a benchmark or a test,
# which lie one and two folders deeper, would have them if it were installed.
CASE_LINKS := $(BUILD)/seeds $(BUILD)/corpus
PROGRAM_LINKS := $(BUILD)/lib/cldiverge $(BUILD)/tests/lib/cldiverge

.PHONY: $(CASE_LINKS) $(PROGRAM_LINKS)
all: $(CASE_LINKS) $(PROGRAM_LINKS)

$(CASE_LINKS):
	@mkdir -p $(@D)
	@ln -sfnr $(@F) $@

$(PROGRAM_LINKS):
	@mkdir -p $(@D)
	@ln -sfnr $(BUILD) $@

DRIVERS ?= pocl7 intel

.PHONY: drivers
drivers: ## add current POCL and Intel's CPU runtime; DRIVERS=sid adds Debian sid's Mesa and GPU compilers
	@scripts/install-drivers.sh $(DRIVERS)

# The faulty test driver; tests/driver/faulty.c says how to use it.
FAULTY_OBJECTS := $(patsubst %.c,$(BUILD)/plain/%.o,$(wildcard tests/driver/*.c))

test-programs: $(BUILD)/tests/faulty.icd

$(BUILD)/tests/faulty.icd: $(BUILD)/tests/libfaulty.so $(BUILD)/tests/faulty-scanner
	@realpath $< >$@

$(BUILD)/tests/libfaulty.so: $(FAULTY_OBJECTS)
	@mkdir -p $(@D)
	@$(CC) $(LDFLAGS) -shared -Wl,-Bsymbolic $^ -ldl -o $@

$(BUILD)/tests/faulty-scanner: $(call objects,$(wildcard tests/driver/scanner/*.c)) $(LIBRARY)
	@mkdir -p $(@D)
	@$(LINK) $^ $(LIBS) -o $@

-include $(FAULTY_OBJECTS:.o=.d)

BENCH_CASES ?= 256
BENCH_DEVICES ?= intel rusticl

$(BUILD)/bench/speed: $(BUILD)/obj/bench/speed.o $(LIBRARY)
	@mkdir -p $(@D)
	@$(LINK) $^ $(LIBS) -o $@

.PHONY: bench
bench: all $(BUILD)/bench/speed ## measure what a campaign costs beyond compiling, on POCL and BENCH_DEVICES
	@rm -rf $(BUILD)/bench/speed-run
	@$(BUILD)/bench/speed $(BUILD)/bench/speed-run $(BENCH_CASES) $(BENCH_DEVICES) -- $(BENCH_FLAGS)

.PHONY: bench-crash
bench-crash: all ## measure what a frequent, known crash costs a campaign on rusticl-sid
	@bench/known-crash.sh $(BUILD) 100
