/* Random nested statements. They end, race with nothing, and hold barriers only where control is uniform. */
#pragma once

#include "generators/kit/expression.h"
#include "generators/kit/sink.h"

typedef enum {
    FORM_ASSIGN,
    FORM_STORE, /* to global memory */
    FORM_BRANCH,
    FORM_LOOP,
    FORM_SWITCH,
    FORM_JUMP, /* break or continue */
    FORM_RETURN,
    FORM_GOTO,
    FORM_BARRIER,
    FORM_EXCHANGE,
    FORM_GUEST,
    FORM_COUNT
} Form;

/* Statements of a mutation's own making. */
typedef struct {
    void (*emit)(Kit *kit, void *context);
    void *context;
    bool needs_convergence;
} Guest;

/* How likely each form is. */
typedef struct {
    unsigned weight[FORM_COUNT];
    Guest guest;
} Mix;

/* kit_site(), in a function with few loops and branches so far. Two nests in one kernel mostly fail for two reasons,
 * which take longer to tell apart than to find one by one. */
bool kit_nest_site(const Edit *edit, const Node *site);
bool kit_convergent_nest_site(const Edit *edit, const Node *site);
/* A mix that lacks some forms altogether: what one form hides in a compiler, another mix shows. */
Mix kit_mix(Kit *kit, bool synchronises);
/* Emits a few writable variables for statements to work on. */
void kit_state(Kit *kit);
/* Emits about `size` statements, nested ones included. */
void kit_statements(Kit *kit, const Mix *mix, unsigned size);
/* Emits variables and a small nest in which the guest stands at least once. */
void kit_nest_around(Kit *kit, Guest guest);
/* Emits something to stand between making a value and using it: nothing, a barrier, or a few statements. */
void kit_filler(Kit *kit);
/* A block of a few statements that will never run, and so may hold barriers wherever it stands. */
Node *kit_dead_block(Kit *kit);
/* Emits one assignment to a writable variable, or else a sink. */
void kit_assignment(Kit *kit);

/* A counted loop of at most a few trips, around what is emitted between these two. */
typedef struct {
    KitScope scope;
    Var *counter;
    Node *bound;
} KitLoop;

KitLoop kit_loop_begin(Kit *kit, Node *bound, uint64_t most, Uniformity uniformity);
void kit_loop_end(Kit *kit, KitLoop loop);

/* A return from the kit's function. */
Node *kit_return(Kit *kit);
/* Emits a barrier with at least these fences. Control must be convergent. */
void kit_barrier(Kit *kit, unsigned fences);
/* Emits rounds in which the work-items of a group pass values to each other. Control must be convergent. */
void kit_exchange(Kit *kit, const Type *type);
