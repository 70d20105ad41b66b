/* A case's shape is the set of its traits: its operations and which feeds which, its control structure, and the kinds
 * of memory that it uses. A reduced case has nothing left that its failure can do without, so its shape describes the
 * bug. A larger case has every trait of any part of it, which is how a known bug is found in one. */
#pragma once

#include "core/case/command.h"
#include "core/check/check.h"

/* Those that say most about a cause come first. */
typedef enum {
    TRAIT_COMMAND,    /* "clEnqueueFillImage" */
    TRAIT_OPERAND,    /* of a command: "a sub-buffer" */
    TRAIT_LENGTH,     /* "a loop of thousands of iterations" */
    TRAIT_NESTING,    /* "a barrier in a loop" */
    TRAIT_BUILTIN,    /* "mad_sat on 64-bit integers" */
    TRAIT_MEMORY,     /* "a struct passed to a kernel" */
    TRAIT_RARE,       /* few failures need it: "a required group size", "an image passed to a helper" */
    TRAIT_ORDER,      /* "a return before a barrier" */
    TRAIT_FLOW,       /* "negation feeding narrowing" */
    TRAIT_OPERATOR,   /* "negation of 16-bit integers" */
    TRAIT_CONVERSION, /* "narrowing to 16-bit integers" */
    TRAIT_CONSTRUCT,  /* "a loop" */
    TRAIT_CONTEXT,    /* "a vector", "a global offset" */
    TRAIT_KIND_COUNT
} TraitKind;

/* The keys that other code asks for. */
#define TRAIT_REQUIRED_GROUP "rare: a required group size"
#define TRAIT_UNFILLED_SUB_GROUP "rare: a required sub-group size that the group does not fill"
#define TRAIT_LOOP_ON_ID "order: a loop on an id"
#define TRAIT_BRANCH_ON_ID "order: a branch on an id"
#define TRAIT_EARLY_RETURN "context: a return before work-items synchronise"
#define TRAIT_GUARDED_LOOP "context: a loop that only some work-items reach, and no barrier"
#define TRAIT_UNEVEN_SUB_GROUPS "context: a sub-group function that only some sub-groups reach"
#define TRAIT_LONE_BARRIER "context: a barrier in groups of one"

typedef struct {
    TraitKind kind;
    const char *key;   /* "builtin: sin, cos or tan": what is stored and compared */
    const char *words; /* "cos on float" */
    NodeList sites;    /* where it shows; for a flow, the operation that feeds the other */
} Trait;

/* Sorted by kind. */
typedef LIST(Trait) TraitList;

/* `check` has a trace. Code that did not run counts too, since the compiler saw it. */
TraitList shape_of(Arena *arena, const Case *c, const Check *check);
/* The keys of the traits that one command gives its case. */
StringList shape_of_command(Arena *arena, const Case *c, const HostCommand *command);
/* The keys, which are how Evidence holds a shape. */
StringList shape_keys(Arena *arena, TraitList shape);
const Trait *shape_find(TraitList shape, const char *key);
/* Whether a case is small enough for its shape to say something about its failure. */
bool shape_is_telling(StringList shape);
/* Small, and with no barrier and nothing nested: arithmetic, in one loop or branch at most. */
bool shape_is_simple(StringList shape);
/* "cospi on float", "a barrier in a loop, with a private array". */
const char *shape_words(Arena *arena, TraitList shape);

TraitKind trait_kind(const char *key);
/* The key without its kind. */
const char *trait_words(const char *key);
/* The keys of one kind. */
StringList shape_part(Arena *arena, StringList shape, TraitKind kind);
/* The keys of commands and their operands. */
StringList shape_host_part(Arena *arena, StringList shape);
/* The keys of loops, branches and barriers, and of how they lie to each other. */
StringList shape_control_part(Arena *arena, StringList shape);
bool shape_has_kind(StringList shape, TraitKind kind);
/* From 0 to 1, by weight: how much of `part` is in `whole`; and how much of the two together is in both. */
double shape_share(StringList part, StringList whole);
double shape_likeness(StringList a, StringList b);
