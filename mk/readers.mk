# AFL++ on our own readers, under ASan and UBSan. An input that fails belongs in tests/fuzz/inputs/readers/found-*.

FUZZ_SECONDS ?= 300
READERS_BUILD := build/fuzz-readers

$(BUILD)/readers_fuzz: $(call objects,tests/fuzz/readers_fuzz.c $(call sources,core/base core/lang core/case))
	@$(LINK) -fsanitize=fuzzer $^ $(LIBS) -o $@

.PHONY: fuzz-readers
fuzz-readers: ## fuzz the readers of cases, piglit tests and .sim files for FUZZ_SECONDS
	@scripts/install-packages.sh build readers
	@AFL_QUIET=1 $(MAKE) --no-print-directory BUILD=$(READERS_BUILD) CC=afl-clang-fast SANITIZE=1 $(READERS_BUILD)/readers_fuzz
	@AFL_NO_UI=1 AFL_NO_AFFINITY=1 AFL_SKIP_CPUFREQ=1 AFL_I_DONT_CARE_ABOUT_MISSING_CRASHES=1 AFL_AUTORESUME=1 \
		afl-fuzz -i tests/fuzz/inputs/readers -o $(READERS_BUILD)/out -V $(FUZZ_SECONDS) -t 10000 -- \
		$(READERS_BUILD)/readers_fuzz >$(READERS_BUILD)/log || { tail $(READERS_BUILD)/log; exit 1; }
	@grep -E '^(execs_done|corpus_count|saved_crashes|saved_hangs)' $(READERS_BUILD)/out/default/fuzzer_stats
	@! find $(READERS_BUILD)/out/default/crashes $(READERS_BUILD)/out/default/hangs -name 'id:*' | grep .
