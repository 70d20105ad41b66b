# How well findings are told apart, on the cases whose causes are labelled.

IDENTITY_DRIVERS ?= pocl7 pocl3 intel rusticl rusticl-sid zink-sid spirv oclgrind

.PHONY: bench-identity

$(BUILD)/bench-identity: $(BUILD)/obj/bench/identity.o $(LIBRARY)
	@$(LINK) $^ $(LIBS) -o $@

bench-identity: all $(BUILD)/bench-identity ## count false merges and twins among the regression cases
	@bench/identity.sh $(BUILD) $(IDENTITY_DRIVERS) | $(BUILD)/bench-identity
