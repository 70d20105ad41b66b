/* OpenCL C source to a resolved tree. Only core/lang/clang/ knows libclang. Safe to call from any thread. */
#pragma once

#include "core/base/limits.h"
#include "core/lang/tree.h"

/* What a byte that is not UTF-8 has become by the time that a text is parsed. Only a comment may hold it. */
#define UNDECODED "\ufffd"
#define UNDECODED_ADVICE "This line has a byte that is not UTF-8 (U+FFFD): save the file as UTF-8."

typedef struct {
    const char *path; /* for messages, and for #include "..." */
    const char *text; /* UTF-8 */
    StringList include_folders;
    StringList defines; /* NAME or NAME=VALUE */
    StringList kernels; /* those that will be launched: what the others use may be unsupported */
    unsigned language;  /* 200 or 300 if it is built as that version */
    bool single_precision_constants;
    Limits limits;
} Source;

/* What is wrong with a source before it runs. A tree holds only the values that Clang folded, and could not show it. */
typedef enum {
    FAULT_NONE,
    FAULT_CONSTANT_OVERFLOW,      /* undefined */
    FAULT_IMPLEMENTATION_DEFINED, /* each compiler has its own answer */
} SourceFault;

/* A kernel that is not launched, and that the tree cannot hold. */
typedef struct {
    const char *name, *construct;
    uint32_t line;
} UnsupportedKernel;
typedef LIST(UnsupportedKernel) UnsupportedKernels;

typedef struct {
    Program *program;
    uint32_t unsupported_line;    /* with STATUS_UNSUPPORTED */
    SourceFault fault;            /* the same */
    StringList headers;           /* the included files' names, without folders */
    bool uses_extensions;         /* of Clang's: a driver may refuse the text */
    const char *warning;          /* about one of those that is a common mistake, or NULL */
    const char *why_not_portable; /* why a driver may read the text otherwise than the tree; NULL if it may not */
    UnsupportedKernels left_out;
} Parsed;

/* STATUS_INVALID with Clang's diagnostics, STATUS_LIMIT, or STATUS_UNSUPPORTED with the construct's name. */
Status parse_source(Arena *arena, const Source *source, Parsed *out, Error *error);
