# How many distinct bugs a campaign finds from the seeds alone, and the corpus that ships.

YIELD_TIME ?= 30m
YIELD_JOBS ?= 2
YIELD_SEED ?= 1
YIELD_ORACLE ?= pocl7
YIELD_DEVICES ?= pocl7 intel rusticl-sid zink-sid spirv:intel
CORPUS_MUTANTS ?= 3000
CORPUS_SIZE ?= 72

.PHONY: bench-yield corpus

bench-yield: ## install current drivers, fuzz the seeds on them for 30 minutes, and count the findings
	@scripts/install-packages.sh build run bench
	@$(MAKE) --no-print-directory -j$(JOBS) all
	@scripts/install-drivers.sh pocl7 intel $$($(BUILD)/cldiverge devices | grep -q '^rusticl-sid ' || echo sid)
	@bench/yield.sh $(BUILD) $(YIELD_TIME) $(YIELD_JOBS) $(YIELD_SEED) $(YIELD_ORACLE) $(YIELD_DEVICES)

$(BUILD)/bench/distil: $(BUILD)/obj/bench/distil.o $(LIBRARY)
	@mkdir -p $(@D)
	@$(LINK) $^ $(LIBS) -o $@

# A case that fails somewhere would hand its failure down to all its mutants, so it is left out.
corpus: all $(BUILD)/bench/distil ## distil corpus/mutant-*.cl anew, keeping those that pass on every device
	@rm -rf $(BUILD)/distilled
	@$(BUILD)/bench/distil seeds $(BUILD)/distilled $(CORPUS_MUTANTS) $(CORPUS_SIZE)
	@$(BUILD)/cldiverge run --json $(BUILD)/distilled/*.cl >$(BUILD)/distilled/verdicts || [ $$? -eq 1 ]
	@grep -Ev '"verdict": *"(ok|skipped)"' $(BUILD)/distilled/verdicts | sed -n 's/.*"case": *"\([^"]*\)".*/\1/p' | xargs rm -f
	@mkdir -p corpus && rm -f corpus/mutant-*.cl && cp $(BUILD)/distilled/*.cl corpus/
	@echo "$$(ls corpus/mutant-*.cl | wc -l) of them pass on every device, and are now in corpus/"
