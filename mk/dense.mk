# What the dense family of mutations finds for its CPU time.

DENSE_TIME ?= 10m
DENSE_SEED ?= 1
DENSE_TARGETS ?= pocl7 intel rusticl-sid zink-sid spirv:intel

.PHONY: bench-dense

bench-dense: all ## count miscompiles for each CPU hour on five targets, with and without the dense mutations
	@bench/dense.sh $(BUILD) $(DENSE_TIME) $(DENSE_SEED) $(DENSE_TARGETS)
