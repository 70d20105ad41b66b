# `make` builds; `make help` lists the rest. All output goes to $(BUILD).

BUILD ?= $(if $(SANITIZE),build/sanitized,build)
LLVM ?= $(firstword $(foreach v,19 20 21 18 17,$(patsubst %/include/clang-c,%,$(wildcard /usr/lib/llvm-$(v)/include/clang-c))) /usr)

CFLAGS ?= -O2 -g1
WARNINGS := -Wall -Wextra -Wconversion -Wshadow -Wstrict-prototypes -Wmissing-prototypes -Wformat=2 -Wvla
SANITIZERS := $(if $(SANITIZE),-fsanitize=address -fsanitize=undefined -fno-sanitize-recover=all)
GLIB := $(patsubst -I%,-isystem %,$(shell pkg-config --silence-errors --cflags glib-2.0))
LANGUAGE = -std=c11 -D_GNU_SOURCE -DCL_TARGET_OPENCL_VERSION=120 -I. -isystem $(LLVM)/include $(GLIB)
# The checker's float ranges rely on each operation being rounded as written.
COMPILE = $(CC) $(LANGUAGE) $(WARNINGS) $(if $(STRICT),-Werror) -ffp-contract=off -fPIC -pthread $(SANITIZERS) \
	$(CPPFLAGS) $(CFLAGS)
LINK = $(CC) -pthread $(SANITIZERS) $(LDFLAGS) -Wl,--as-needed
LIBS = -L$(LLVM)/lib -Wl,-rpath,$(LLVM)/lib -lclang $(shell pkg-config --libs glib-2.0 sqlite3 jansson zlib) -l:libstdc++.so.6 -ldl -lm

sources = $(sort $(shell find $(1) -name '*.c' 2>/dev/null))
objects = $(patsubst %.c,$(BUILD)/obj/%.o,$(1))

LIBRARY := $(BUILD)/libcldiverge.a
LIBRARY_SOURCES := $(call sources,core generators reducer $(addprefix fuzzer/,protocol target triage report store pages campaign)) \
	$(wildcard fuzzer/afl/*.c)
C_FILES := $(sort $(shell find core generators reducer fuzzer tests bench -name '*.[ch]' 2>/dev/null))

.DEFAULT_GOAL := all
.DELETE_ON_ERROR:
.SECONDARY:
.PHONY: all clean help

all: $(BUILD)/cldiverge ## build the program, its worker, and the AFL++ mutator and harness

$(BUILD)/obj/%.o: %.c
	@mkdir -p $(@D)
	@echo "  CC $<"
	@$(COMPILE) -MMD -MP -c $< -o $@

$(LIBRARY): $(call objects,$(LIBRARY_SOURCES))
	@rm -f $@
	@$(AR) qcs $@ $^

$(BUILD)/cldiverge: $(call objects,$(call sources,fuzzer/cli)) $(LIBRARY)
	@$(LINK) $^ $(LIBS) -o $@

clean: ## remove the build
	rm -rf build

help: ## list these targets
	@sed -n 's/^\([a-z-]*\):.*## \(.*\)/\1\t\2/p' Makefile mk/*.mk | expand -t 16

include $(wildcard mk/*.mk)
-include $(patsubst %.o,%.d,$(call objects,$(filter %.c,$(C_FILES))))
