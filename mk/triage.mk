# How well findings are told apart, on the cases whose causes are labelled.

IDENTITY_DRIVERS ?= pocl7 pocl3 intel rusticl oclgrind

.PHONY: bench-identity

$(BUILD)/bench-identity: $(BUILD)/obj/bench/identity.o $(LIBRARY)
	@$(LINK) $^ $(LIBS) -o $@

bench-identity: all $(BUILD)/bench-identity ## count false merges and twins among the regression cases
	@for driver in $(IDENTITY_DRIVERS); do \
		for case in $$(find corpus/regressions tests/triage/twins -name "$$driver-*.cl" | sort); do \
			$(BUILD)/cldiverge explain $$case -d $$driver --timeout 4 --json; \
		done; \
	done | $(BUILD)/bench-identity
