/* One step: a mutation applied at one site of an admitted case, and the result checked. */
#pragma once

#include "generators/mutation.h"

/* An admitted case, and what steers the choice of the next site. */
typedef struct {
    const Case *c;
    Check check;         /* with a trace */
    const bool *reaches; /* by node id: see reach_outputs() */
    const bool *added;   /* by node id: the last step made it; NULL before the first step */
} CheckedCase;

typedef enum {
    STEP_ADMITTED,
    STEP_NO_SITE,
    STEP_GAVE_UP,
    STEP_INVALID,    /* a compiler would refuse the result */
    STEP_TOO_COSTLY, /* to compile or to run */
    STEP_NOT_DEFINED
} StepOutcome;

typedef struct {
    StepOutcome outcome;
    CheckedCase checked;    /* if admitted */
    uint64_t checker_steps; /* the checker's steps, whatever the outcome */
    Error why;              /* if invalid or not defined */
    uint32_t line;          /* if not defined: where */
} Step;

CheckedCase checked_case_of(Arena *arena, const Case *c, const Check *check);
/* The result shares nothing with `from` or `donor`, which may be NULL. */
void step_take(Arena *arena, const CheckedCase *from, const Mutation *mutation, const Case *donor, Rng *rng, Step *out);

/* Checks with a trace, and with a budget of that many steps. */
Check step_check(Arena *arena, const Case *c, uint64_t budget);
/* Some drivers end a loop silently, and a display's watchdog may end a kernel. */
bool step_is_short_running(const Check *check, const Check *parent);
/* Its buffers hold more than a mutation may give a case. */
bool case_is_large(const Case *c);
/* How often POCL compiles for a case: once for each kernel, local size and use of an offset. */
size_t case_compilations(const Case *c);
/* The bytes of buffers and images that some launch stores to. `check` has a trace. */
size_t case_bytes_written(const Case *c, const Check *check);

/* Cuts a large case's buffers down to what its launches reach. False if the case is small already, or nothing can go.
 * The result shares nothing with `from`. */
bool trim_buffers(Arena *arena, const CheckedCase *from, CheckedCase *out);
