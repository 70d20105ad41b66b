/* The fuzz target for the capture layer's records: reading must be safe, and so must reading the case that comes out.
 */
#include "core/case/case.h"
#include "fuzzer/cli/captured.h"

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size);

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    Arena arena = {0};
    ReadOptions options = {.limits = DEFAULT_LIMITS};
    options.limits.source_bytes = options.limits.buffer_bytes = options.limits.expansion = 1 << 16;
    Captured captured;
    Case *c = NULL;
    Error error;
    if (captured_read(&arena, (Bytes){data, size}, &captured, &error) == STATUS_OK)
        (void)case_parse(&arena, "captured.cl", string_bytes(captured.text), &options, &c, &error);
    arena_free(&arena);
    return 0;
}
