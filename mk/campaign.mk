# Campaigns. FUZZ_FLAGS is passed on, such as FUZZ_FLAGS='-d rusticl -j 4'.

HOURS ?= 8
FUZZ_FOLDER ?= $(BUILD)/fuzz
# Outside the build, so that `make clean` leaves its history alone.
NIGHTLY_FOLDER ?= nightly

.PHONY: fuzz nightly bench-memory

fuzz: ## install what is missing, build, and fuzz every CPU device for about a minute
	@scripts/install-packages.sh build run
	@$(MAKE) --no-print-directory -j$(JOBS) all
	@$(BUILD)/cldiverge fuzz -o '$(FUZZ_FOLDER)' --time 1m $(FUZZ_FLAGS) || [ $$? -eq 1 ]

nightly: ## the same for HOURS=8 on the lasting NIGHTLY_FOLDER; fails if a finding is new or back
	@scripts/install-packages.sh build run
	@$(MAKE) --no-print-directory -j$(JOBS) all
	@$(BUILD)/cldiverge fuzz -o '$(NIGHTLY_FOLDER)' --time '$(HOURS)h' $(FUZZ_FLAGS)

bench-memory: all $(BUILD)/tests/faulty.icd ## the peak memory of a campaign with a large seed that fails
	@bench/large-seed.sh $(BUILD)
