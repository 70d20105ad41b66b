/* The AFL++ target for the worker protocol: `make fuzz-protocol`. */
#include "tests/fuzz/protocol.h"

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size);

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    try_frame(data, size);
    return 0;
}
