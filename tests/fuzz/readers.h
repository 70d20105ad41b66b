/* Any bytes as a case, a piglit test and a .sim file: reading must be safe, and the //@ lines of whatever is read
 * must read back unchanged. Shared by the fuzz target and by the test that replays its inputs. */
#pragma once

#include "core/case/piglit.h"
#include "core/case/sim.h"

typedef struct {
    size_t cases;      /* that were read */
    const char *fault; /* or NULL */
} Readings;

static inline void read_back(Arena *arena, const Case *c, const ReadOptions *options, Readings *readings) {
    if (!c || !c->program) return;
    readings->cases++;
    Case *again = NULL;
    Error error;
    Status status = case_parse(arena, "printed.cl", string_bytes(case_print(arena, c)), options, &again, &error);
    if (status == STATUS_LIMIT) return;
    if (status != STATUS_OK)
        readings->fault = string_copy(arena, error.text);
    else if (!string_equal(case_print_directives(arena, c), case_print_directives(arena, again)))
        readings->fault = "the //@ lines changed";
}

/* From the top of the tree, where .sim files find their programs. */
static inline Readings read_every_way(Arena *arena, Bytes input) {
    ReadOptions options = {.limits = DEFAULT_LIMITS};
    options.limits.source_bytes = options.limits.buffer_bytes = options.limits.expansion = 1 << 16;
    Readings readings = {0};
    Error error;
    Case *c = NULL;
    PiglitTests tests = {0};
    if (sim_read(arena, "tests/kernels/input.sim", input, &options, &c, &error) == STATUS_OK) {
        read_back(arena, c, &options, &readings);
    } else if (!piglit_recognise(input)) {
        if (case_parse(arena, "input.cl", input, &options, &c, &error) == STATUS_OK)
            read_back(arena, c, &options, &readings);
    } else if (piglit_read(arena, "input.cl", input, &options, &tests, &error) == STATUS_OK) {
        for (size_t i = 0; i < tests.count; i++) read_back(arena, tests.at[i].c, &options, &readings);
    }
    return readings;
}
