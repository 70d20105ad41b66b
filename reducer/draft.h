/* A draft is a defined case in an arena of its own. Reductions turn one draft into the next. */
#pragma once

#include "reducer/pass.h"
#include "reducer/size.h"

/* A zeroed Draft is an empty one. */
typedef struct {
    Arena arena;
    Case *c;
    Check check; /* defined, with a trace */
    Size size;
} Draft;

/* What all drafts of one search share. */
typedef struct {
    Limits limits;
    uint32_t last_tag; /* the highest number given to a node or launch, as its `line` */
    bool needs_output; /* a case that stores nothing is of no use */
} Drafting;

/* False if `start` is not defined. */
bool draft_start(Drafting *drafting, const Case *start, Draft *out);
/* False, with `out` empty, unless the reduction gives a valid, defined and smaller case. */
bool draft_reduce(Drafting *drafting, const Draft *from, const Reduction *reduction, Draft *out);
/* The last steps, which make a case easier to read and no smaller: see narrowing.h and names.h. */
typedef enum { RESPELL_OUTPUTS, RESPELL_NARROWING, RESPELL_NAMES, RESPELL_COUNT } Respelling;
/* False, with `out` empty, if there is nothing to change. */
bool draft_respell(Drafting *drafting, const Draft *from, Respelling respelling, Draft *out);
/* A copy for the caller, without the tags. */
Case *draft_export(Arena *arena, const Draft *draft);

void draft_free(Draft *draft);
/* Frees `to`, and leaves `from` empty. */
void draft_move(Draft *to, Draft *from);
