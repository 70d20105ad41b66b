# Benchmarks of the reducer and of the reproducers, on a folder of cases that say which drivers they fail on.

CVISE_FACTOR ?= 10

.PHONY: bench-reduce bench-repro

# Beside the worker, which it has to find.
$(BUILD)/still-fails: $(BUILD)/obj/bench/still-fails.o $(LIBRARY)
	@$(LINK) $^ $(LIBS) -o $@

bench-reduce: all $(BUILD)/still-fails ## reduce the failing cases in CASES=DIR, and let C-Vise try the same
	@bench/reduce.sh $(BUILD) $(CVISE_FACTOR) $(if $(CASES),$(wildcard $(CASES)/*.cl))

bench-repro: all ## run the repro.c of each case in CASES=DIR on every device
	@bench/repro.sh $(BUILD) $(if $(CASES),$(wildcard $(CASES)/*.cl))
