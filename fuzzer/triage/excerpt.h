/* The part of a user's case that goes into a report, which is made to be published. */
#pragma once

#include "fuzzer/triage/confirm.h"

typedef struct {
    const char *file;    /* a case file with `expect` lines */
    const char *kernel;  /* the OpenCL C in it */
    const char *note;    /* a sentence on how it differs from the user's text, or NULL */
    Confirmed confirmed; /* `file` as it was read back, and how it ran */
} Excerpt;

/* The whole program as the printer lays it out. It is not run. */
Status excerpt_whole(Arena *arena, const Triage *triage, const Case *c, Excerpt *out, Error *error);
/* The least that behaves on the triage's target as the case does. If it can, it is the printed kernel with no comment,
 * no macro, and nothing that the launches do not use. */
Status excerpt_least(Arena *arena, const Triage *triage, const Case *c, Excerpt *out, Error *error);
