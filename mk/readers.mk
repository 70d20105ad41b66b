# AFL++ on our own readers, under ASan and UBSan. An input that fails belongs in tests/fuzz/inputs/*/found-*.

FUZZ_SECONDS ?= 300
READERS_BUILD := build/fuzz-readers
CASE_READERS := $(call sources,core/base core/lang core/case)

$(BUILD)/readers_fuzz: $(call objects,$(CASE_READERS))
$(BUILD)/captures_fuzz: $(call objects,$(CASE_READERS) fuzzer/cli/captured.c fuzzer/protocol/protocol.c)
$(BUILD)/protocol_fuzz: $(call objects,$(call sources,core/base) fuzzer/protocol/protocol.c \
	$(addprefix fuzzer/target/,signature.c outcome.c demangle.c))

$(BUILD)/%_fuzz: $(BUILD)/obj/tests/fuzz/%_fuzz.o
	@$(LINK) -fsanitize=fuzzer $^ $(LIBS) -o $@

$(BUILD)/sample-capture/record: $(call objects,tests/fuzz/sample_capture.c fuzzer/protocol/protocol.c)
	@mkdir -p $(@D)
	@$(LINK) $^ -o $(@D).out
	@$(@D).out >$@

# The target's name, and its first inputs.
define fuzz_reader
	@scripts/install-packages.sh build readers
	@AFL_QUIET=1 $(MAKE) --no-print-directory BUILD=$(READERS_BUILD) CC=afl-clang-fast SANITIZE=1 $(READERS_BUILD)/$(1)_fuzz
	@AFL_NO_UI=1 AFL_NO_AFFINITY=1 AFL_SKIP_CPUFREQ=1 AFL_I_DONT_CARE_ABOUT_MISSING_CRASHES=1 AFL_AUTORESUME=1 \
		afl-fuzz -i $(2) -o $(READERS_BUILD)/$(1) -V $(FUZZ_SECONDS) -t 10000 -- \
		$(READERS_BUILD)/$(1)_fuzz >$(READERS_BUILD)/$(1).log || { tail $(READERS_BUILD)/$(1).log; exit 1; }
	@grep -E '^(execs_done|corpus_count|saved_crashes|saved_hangs)' $(READERS_BUILD)/$(1)/default/fuzzer_stats
	@! find $(addprefix $(READERS_BUILD)/$(1)/default/,crashes hangs) -name 'id:*' | grep .
endef

.PHONY: fuzz-readers fuzz-protocol fuzz-captures

fuzz-readers: ## fuzz the readers of cases, piglit tests and .sim files for FUZZ_SECONDS
	$(call fuzz_reader,readers,tests/fuzz/inputs/readers)

fuzz-protocol: ## fuzz the reader of workers' messages for FUZZ_SECONDS
	$(call fuzz_reader,protocol,tests/fuzz/inputs/protocol)

fuzz-captures: $(BUILD)/sample-capture/record ## fuzz the reader of the capture layer's records for FUZZ_SECONDS
	$(call fuzz_reader,captures,$(<D))
