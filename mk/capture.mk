# The OpenCL layer behind `cldiverge capture`. Like the worker, it shares a process with drivers and is never sanitized.

CAPTURE_OBJECTS := $(patsubst %.c,$(BUILD)/plain/%.o,$(call sources,fuzzer/capture) fuzzer/protocol/protocol.c)

all: $(BUILD)/cldiverge-capture.so

# Its symbols bind to its own, whatever names the program has. Drivers may call it back after the loader has let go.
$(BUILD)/cldiverge-capture.so: $(CAPTURE_OBJECTS)
	@$(CC) $(LDFLAGS) -shared -pthread -Wl,-Bsymbolic,-z,nodelete $^ -o $@

$(BUILD)/tests/capture/record_test: $(call objects,fuzzer/cli/captured.c)

test-programs: $(BUILD)/tests/capture-host

$(BUILD)/tests/capture-host: $(BUILD)/plain/tests/capture/host.o
	@mkdir -p $(@D)
	@$(CC) $(LDFLAGS) $^ -lOpenCL -o $@

-include $(CAPTURE_OBJECTS:.o=.d)
