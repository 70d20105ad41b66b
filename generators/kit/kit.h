/* The toolkit that mutations write new code with. A Kit stands just before one statement and knows what may be used
 * there. Code is emitted into it in order, and kit_close() puts it in the tree:
 *
 *     Kit kit = kit_open(edit, site);
 *     kit_sink(&kit, kit_expression(&kit, kit_type(&kit), MAY_VARY, 3));
 *     return kit_close(&kit);
 *
 * Whatever was taken from a kit may rely on declarations that kit_close() adds, so close it even if nothing was
 * emitted. Nearly every function here draws random numbers: call at most one in a full expression. */
#pragma once

#include "core/lang/build.h"
#include "core/lang/query.h"
#include "generators/mutation.h"

/* Whether a value has to be the same for all work-items of a group. */
typedef enum { MAY_VARY, UNIFORM } Uniformity;

/* An initialised variable in scope: a number, a vector, or an array of them. */
typedef struct {
    Var *var;
    bool uniform;
    bool writable; /* new code may assign to it; if it is uniform, only uniform values under uniform control */
    bool observed; /* it is stored to an output when its block ends */
    bool bounded;  /* an integer from 0 to `high` */
    uint64_t high;
} KitValue;

/* What is known of control at the point where code is emitted. */
typedef struct {
    bool convergent;   /* a barrier may stand here */
    bool repeats;      /* one work-item may come here more than once */
    bool in_loop;      /* of the kit's own making, so break and continue have a target */
    bool loop_uniform; /* all work-items of a group must leave that loop together */
    uint64_t runs;     /* an estimate, over all work-items */
} KitControl;

/* An added buffer of numbers or vectors. */
typedef struct {
    const Type *type;
    Var *pointer;
    size_t buffer;
    Var *row;     /* of an output: the index of this work-item's first slot */
    size_t slots; /* likewise: how many it has */
} KitBuffer;

enum { KIT_INPUT_ELEMENTS = 64 };

typedef struct {
    Var *pointer;
    bool is_small; /* it holds small values only */
} KitInput;

typedef struct {
    Edit *edit;
    Arena *arena;
    Rng *rng;
    Function *function;
    Node *site; /* a statement */
    KitControl control;
    LIST(KitValue) values; /* outermost first */
    bool rich;             /* expressions use built-ins, conversions and all types, not just plain operators */
    bool doubles;          /* rarely set, because a device without doubles skips the whole case */
    unsigned barriers;     /* in the function so far */
    unsigned guests;       /* emitted so far; see statement.h */

    NodeList preamble, code;
    unsigned labels;
    const Var *excluded; /* not offered for now */
    Var *item;           /* holds kit_item() */
    LIST(KitInput) inputs;
    LIST(KitBuffer) outputs;
    Var *counts[2], *limit; /* scalar arguments, added on first use */
} Kit;

/* For Mutation.applies: a statement that runs seldom enough, in a function small enough, to take new code. */
bool kit_site(const Edit *edit, const Node *site);
/* The same, where a barrier may stand. */
bool kit_convergent_site(const Edit *edit, const Node *site);
/* The same, and it may be moved into a block of its own: it is no declaration and no label. */
bool kit_movable_site(const Edit *edit, const Node *site);
/* A movable one that no jump leaves, so that a new loop, switch or function may be put around it. */
bool kit_enclosable_site(const Edit *edit, const Node *site);
/* A scalar numeric expression whose value is read, in a kit_site(), and which need not be a constant. */
bool kit_value_site(const Edit *edit, const Node *site);

/* `site` is a statement, or an expression within one. */
Kit kit_open(Edit *edit, Node *site);
/* Inserts the code before the site, which must still be an item of its block. Returns true. */
bool kit_close(Kit *kit);
/* The same, but it may choose to insert it after the site. */
bool kit_close_beside(Kit *kit);

void kit_emit(Kit *kit, Node *statement);

/* What is emitted between these two comes back as a block; values and control are then as they were. */
typedef struct {
    NodeList code;
    size_t values;
    KitControl control;
} KitScope;

KitScope kit_enter(Kit *kit);
Node *kit_leave(Kit *kit, KitScope scope);

/* Emits `T name = init`, and offers the variable to later expressions. */
Var *kit_let(Kit *kit, const char *name, Node *init, Uniformity uniformity);
/* The entry of the variable that was offered last, to say more about it. */
KitValue *kit_newest(Kit *kit);

/* Adds a parameter to the function. A helper gets it from its callers, and so on up to the kernels. */
Var *kit_parameter(Kit *kit, const char *name, const Type *type, Argument argument);
/* A zeroed buffer of `count` numbers or vectors, and a parameter that points to it. */
KitBuffer kit_buffer(Kit *kit, const char *name, const Type *type, size_t count, Space space, Qualifiers qualifiers);
/* A __local array of the kernel, or else a __local pointer parameter. */
Var *kit_local_memory(Kit *kit, const char *name, const Type *type, size_t count);

/* A label that the function does not have yet. */
const char *kit_label(Kit *kit);
/* Moves a movable statement and up to `most - 1` that follow it, or at times the rest of its block, into a new block
 * in their place, and returns that. */
Node *kit_gather(Edit *edit, Node *statement, size_t most);
