/* piglit's program tests: OpenCL C whose first comment of the form slash-star-bang holds a [config] section and
 * any number of [test] sections. */
#pragma once

#include "core/case/case.h"

typedef struct {
    const char *name;
    uint32_t line;
    /* The test's kernel with what it uses, one launch, and the outputs as `expect` lines. It has no `source`, so
     * it can be saved only if it is not `unsupported`. NULL if the test is skipped. */
    Case *c;
    const char *skipped; /* why: "it needs OpenCL C 2.0" */
    bool out_of_scope;   /* skipped for asking for half arithmetic, a later OpenCL C, or one vendor's device */
} PiglitTest;

typedef LIST(PiglitTest) PiglitTests;

bool piglit_recognise(Bytes contents);
/* `options` may be NULL for the defaults. Errors start with "path:line: "; a fault in one test only skips it. */
Status piglit_read(Arena *arena, const char *path, Bytes contents, const ReadOptions *options, PiglitTests *out,
                   Error *error);
