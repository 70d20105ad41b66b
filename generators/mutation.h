/* A mutation is one file and one line in mutations.def. It edits a copy of an admitted case; the engine then
 * resolves and checks the result, and drops it if it is not valid and defined. So a mutation may be hopeful. */
#pragma once

#include "core/base/random.h"
#include "core/check/check.h"

/* A mutant takes no more of the checker's steps than this, unless its parent did. */
enum { STEP_BUDGET = 1000000 };

/* Until its step is admitted, a bare operation has this plus its number as its line, which the checker reports. */
enum { BARE_OPERATION_LINE = 1 << 30 };

typedef struct {
    Arena *arena;
    Case *c;            /* the copy */
    const Check *check; /* of the case before this edit, with a trace; ids still match */
    Rng *rng;           /* for apply() only */
    const Case *donor;  /* another corpus entry to splice from, or NULL */
    /* Operations that may overflow or divide by zero are numbered as they are written, and are left bare unless their
     * bit is set here. When the checker objects to one, the engine sets its bit and repeats the edit. */
    uint64_t guarded;
    unsigned risky_operations;
} Edit;

/* What a family adds that would keep a mutant from testing anything else on many devices: they skip a case that needs
 * what they lack, and get printf wrong in many ways. Few mutants get such a family, and none of those is a parent. */
typedef enum {
    OPTIONAL_NONE,
    OPTIONAL_SUB_GROUPS,
    OPTIONAL_COLLECTIVES,
    OPTIONAL_NON_UNIFORM,
    OPTIONAL_GENERIC,
    OPTIONAL_PROGRAM_VARIABLES,
    OPTIONAL_C11,
    OPTIONAL_HALF,
    OPTIONAL_READ_WRITE_IMAGES,
    OPTIONAL_PRINTF,
    OPTIONAL_COUNT
} Optional;

typedef struct {
    const char *name;    /* family-form, such as "loop-peel" */
    const char *summary; /* one line for `mutate --list` */
    unsigned weight;     /* relative; 10 is usual */
    Optional optional;
    bool keeps_result;  /* every buffer that the parent has ends with the same contents */
    bool on_dead_code;  /* it is offered nodes that did not run, instead of those that did */
    bool makes_cheaper; /* it makes a case cheaper to compile, so half the mutants and all large ones start with it */
    bool stands_alone;  /* it brings all the code and inputs that a mutant needs, so it is its only step */
    bool on_commands;   /* it leaves the program alone and needs no site, so one build serves many of its results */
    /* Asked of each node. A mutation of the host side or of a signature takes a kernel's body as its site. */
    bool (*applies)(const Edit *edit, const Node *site);
    /* False if it gave up; the copy is then thrown away. */
    bool (*apply)(Edit *edit, Node *site);
} Mutation;

extern const Mutation *const mutations[];
extern const size_t mutation_count;

/* What the checker saw at a node of the copy; all zeros for a new node. */
const NodeTrace *edit_trace(const Edit *edit, const Node *node);
