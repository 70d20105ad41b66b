/* OpenCL C 1.2 source to a resolved tree. Only core/lang/clang/ knows libclang. Safe to call from any thread. */
#pragma once

#include "core/base/limits.h"
#include "core/lang/tree.h"

typedef struct {
    const char *path; /* for messages, and for #include "..." */
    const char *text; /* UTF-8 */
    StringList include_folders;
    StringList defines; /* NAME or NAME=VALUE */
    StringList kernels; /* those that will be launched: what the others use may be unsupported */
    Limits limits;
} Source;

typedef struct {
    Program *program;
    uint32_t unsupported_line; /* with STATUS_UNSUPPORTED */
    bool has_includes;
    bool uses_extensions;    /* of Clang's: a driver may refuse the text */
    bool uses_device_macros; /* the text may mean something else on a device */
    bool says_more;          /* the text promises or allows a compiler something that the tree does not */
    bool incomplete;         /* the text holds what no launch needs and the tree lacks, which a device may refuse */
    StringList left_out;     /* the kernels among that, as "NAME, line 3: the function printf" */
} Parsed;

/* STATUS_INVALID with Clang's diagnostics, STATUS_LIMIT, or STATUS_UNSUPPORTED with the construct's name. */
Status parse_source(Arena *arena, const Source *source, Parsed *out, Error *error);
