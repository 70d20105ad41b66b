/* What a pass is: it lists reductions that might make a case smaller, and makes one when asked. It need not know
 * whether the reduction is valid, defined or smaller; the search finds that out before any driver is asked. */
#pragma once

#include "core/base/map.h"
#include "core/lang/build.h"
#include "core/lang/query.h"
#include "reducer/reducer.h"

/* A case that takes the checker more steps than this is too slow to check a hundred times a round. */
enum { SLOW_CASE_STEPS = 50000 };

typedef struct Pass Pass;

/* Reductions of a tier are tried once the earlier tiers have few left. */
typedef enum {
    TIER_BULK,       /* what is almost surely dead, and what makes checking slow */
    TIER_STATEMENT,  /* statements, variables, functions and launches */
    TIER_EXPRESSION, /* what is inside the statements that stay */
    TIER_POLISH,     /* types, spellings, numbers and sizes */
    TIER_COUNT
} Tier;

/* A reduction outlives the case that it was listed for, so it names its subject by what stays the same in later cases:
 * the reducer numbers the `line` of each node, launch and command, and keeps the names of parameters and buffers
 * distinct. */
typedef struct {
    const Node *node;     /* the subject; for a function or one of its parameters, the function's body */
    const Launch *launch; /* or NULL */
    const char *name;     /* of a parameter, buffer, field or option; or NULL */
    uint64_t choice;      /* which of the pass's reductions of that subject */
    unsigned forms;       /* if more than one, the reduction takes the first form that leaves the case defined */
    double chance;        /* a guess at how likely the case is to fail still */
    uint64_t gain;        /* a guess at what it saves, in the units of size.h; 0 for the size of `node` */
    bool erases;          /* nothing of `node` stays, so it cannot succeed where erasing a part of it did not */
    /* Set by survey_offer(): */
    const Pass *pass;
    uint64_t key;
} Reduction;
typedef LIST(Reduction) ReductionList;

/* The case whose reductions are being listed. */
typedef struct {
    Arena *arena;
    const Case *c;
    const Check *check; /* with a trace */
    Symptom symptom;
    uint64_t program_size;
    const bool *matters; /* by node id: see influence.h */
    const Pass *pass;
    ReductionList reductions;
    Map keys; /* of those */
} Listing;

/* A reduction's subject, in a resolved copy that may be changed at will. Other reductions may have been made since it
 * was listed: a node keeps its kind, but its type and its children may be new. */
typedef struct {
    Arena *arena;
    Case *c;
    const Check *check; /* with a trace, from before the reduction */
    Node *node;
    Launch *launch;
    const char *name;
    uint64_t choice;
    unsigned form;
} Site;

struct Pass {
    const char *name;
    const char *does; /* for a report's twin: "drop a statement" */
    Tier tier;
    /* Either or both: */
    void (*list)(Listing *listing);
    void (*list_at)(Listing *listing, const Node *node);
    /* False if the reduction makes no sense here; the copy is then thrown away. */
    bool (*apply)(const Site *site);
    bool on_commands; /* so a twin shows its edit in the //@ lines */
};

#define PASS(name) extern const Pass pass_##name;
#include "reducer/passes.def"
#undef PASS

/* The reductions of every pass. */
ReductionList reductions_list(Arena *arena, const Case *c, const Check *check, Symptom symptom);
void listing_add(Listing *listing, Reduction reduction);
/* The chance that code of this size can go, if the failure rests on about `needed` places in the program. */
double listing_chance(const Listing *listing, uint64_t size, double needed);
