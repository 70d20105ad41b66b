# Tests and linters. Every tests/**/NAME_test.c is a program; TESTS="WORD..." runs those whose path has a WORD.

TEST_SOURCES := $(filter %_test.c,$(C_FILES))
tests_with = $(foreach test,$(TEST_SOURCES),$(if $(strip $(foreach word,$(1),$(findstring $(word),$(test)))),$(test)))
CHOSEN_TESTS := $(if $(TESTS),$(call tests_with,$(TESTS)),$(TEST_SOURCES))
TEST_PROGRAMS := $(CHOSEN_TESTS:%.c=$(BUILD)/%)
TEST_SUPPORT := $(BUILD)/libtestsupport.a
JOBS := $(shell nproc)

.PHONY: test quick test-programs run-tests lint lint-files format

$(TEST_SUPPORT): $(call objects,$(call sources,tests/support))
	@rm -f $@
	@$(AR) qcs $@ $^

$(BUILD)/tests/%_test: $(BUILD)/obj/tests/%_test.o $(TEST_SUPPORT) $(LIBRARY)
	@mkdir -p $(@D)
	@$(LINK) $(filter %.o,$^) $(filter %.a,$^) $(LIBS) -lcmocka -o $@

test-programs: all $(TEST_PROGRAMS)

run-tests: test-programs
	$(if $(TEST_PROGRAMS),,$(error No test has "$(TESTS)" in its path))
	@tests/run.sh $(BUILD) $(TEST_PROGRAMS)

test: ## install what is missing, build, and run the tests; SANITIZE=1 runs them under ASan and UBSan
	@scripts/install-packages.sh build run test
	@$(MAKE) --no-print-directory -j$(JOBS) run-tests

QUICK_TESTS := tests/base/ tests/lang/ tests/case/ tests/check/ tests/value/ tests/cli/flags

quick: ## build, and run the tests that start no driver; it takes under a minute
	@$(MAKE) --no-print-directory -j$(JOBS) run-tests TESTS="$(QUICK_TESTS)"

LINTED ?= $(C_FILES)

$(BUILD)/lint/%.c.ok: %.c $(filter %.h,$(C_FILES)) .clang-tidy
	@mkdir -p $(@D)
	@$(COMPILE) -Werror -fsyntax-only $<
	@clang-tidy --quiet $< -- $(LANGUAGE) >$@.log 2>&1 || { cat $@.log; exit 1; }
	@mv $@.log $@

lint-files: $(patsubst %,$(BUILD)/lint/%.ok,$(filter %.c,$(LINTED)))
	@clang-format --dry-run --Werror $(LINTED)

lint: ## check the format and the includes, and run clang-tidy, shellcheck and the compiler with warnings as errors
	@scripts/install-packages.sh build test lint
	@$(MAKE) --no-print-directory -j$(JOBS) lint-files
	@scripts/check-layers.sh
	@shellcheck .ci/run $$(find scripts packaging tests bench -name '*.sh' -o -name '*.bash')
	@echo "lint: clean"

format: ## format the C files in place
	clang-format -i $(LINTED)
