# The checker against the expected values of piglit's OpenCL program tests.

.PHONY: conformance

$(BUILD)/bench/conformance: $(BUILD)/obj/bench/conformance.o $(LIBRARY)
	@mkdir -p $(@D)
	@$(LINK) $^ $(LIBS) -o $@

conformance: $(BUILD)/bench/conformance ## run the checker on piglit's OpenCL program tests in PIGLIT=DIR
	@test -n "$(PIGLIT)" || { echo "make conformance needs PIGLIT=DIR, a folder of piglit's program tests" >&2; exit 2; }
	@$< "$(PIGLIT)"
