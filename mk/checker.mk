# How fast the checker is, and whether drivers agree with it.

AGREEMENT_MUTANTS ?= 20000
AGREEMENT_SEED ?= 1
AGREEMENT_DEVICES ?= oclgrind rusticl pocl3

.PHONY: bench-checker bench-agreement

# They stand beside the worker, which they look for in their own folder.
$(BUILD)/bench-checker $(BUILD)/bench-agreement: $(BUILD)/bench-%: $(BUILD)/obj/bench/%.o $(BUILD)/obj/bench/rig.o $(LIBRARY)
	@$(LINK) $^ $(LIBS) -o $@

bench-checker: all $(BUILD)/bench-checker ## time the checker against Oclgrind, at ten times the size, and on mutants
	@$(BUILD)/bench-checker seeds

bench-agreement: all $(BUILD)/bench-agreement ## look among 20,000 mutants for those where no driver agrees with the checker
	@rm -rf $(BUILD)/disagreements
	@$(BUILD)/bench-agreement seeds $(BUILD)/disagreements $(AGREEMENT_MUTANTS) $(AGREEMENT_SEED) $(AGREEMENT_DEVICES)
