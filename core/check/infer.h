/* Launches for a bare kernel, guessed from its text and mended with the checker's feedback. */
#pragma once

#include "core/check/check.h"

/* An ordinary launch under which a kernel is undefined. */
typedef struct {
    const char *circumstance; /* "with several groups" */
    bool is_certain;          /* no launch or argument would mend it */
    bool is_the_case;         /* no kernel is defined, and the inferred case has this very launch */
    const Case *c;            /* with that launch alone */
    Check check;
} Hazard;

/* A kernel that has no launch in the case. */
typedef struct {
    const char *kernel;
    const char *kind, *reason; /* as in a Problem */
    uint32_t line;
} LeftOut;

/* What guessing showed beyond the case itself. It is all zeros for a case that came with launches. */
typedef struct {
    bool guessed;
    LIST(Hazard) hazards;
    LIST(LeftOut) left_out;
} Inference;

/* Gives a case that has no launches a launch, with buffers, for each kernel that is defined under some guess. If there
 * is none, it gets the likeliest launch of one kernel. `launch_guessed` is set, unless that launch shows a certain
 * hazard, whose verdict owes nothing to the guess. `kernels` picks by name, and if empty takes all. A case without a
 * tree is left as it is. STATUS_INVALID if there is no such kernel. */
Status infer_launches(Arena *arena, Case *c, StringList kernels, const CheckOptions *options, Inference *out,
                      Error *error);
/* The first certain hazard, or NULL. */
const Hazard *inference_certain_hazard(const Inference *inference);
