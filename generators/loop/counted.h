/* Recognising loops of the form  for (i = start; i < bound; i += stride)  and taking them apart. */
#pragma once

#include "generators/site.h"

typedef struct {
    Node *loop;
    Var *counter;   /* a private integer that the body leaves alone */
    Node *start;    /* NULL if the loop does not set the counter itself */
    Node *bound;    /* has no effects, and does not use the counter */
    int64_t stride; /* from 1 to a few hundred */
} Counted;

/* False for any other node. */
bool counted_match(const Node *site, Counted *out);
/* For Mutation.applies: a counted loop that sets its counter. */
bool counted_has_start(const Edit *edit, const Node *site);
/* For a site that is known to match. */
Counted counted_loop(const Node *site);
/* Its body may be copied, and its trips counted ahead: no break or continue, and a bound that stays the same. */
bool counted_is_regular(const Counted *counted);

/* start + trips * stride, of a new copy of the start. */
Node *counted_after(Arena *arena, const Counted *counted, Node *trips);
/* Makes the number of trips depend on `small`, an integer from 0 to a few, in one of several ways. */
void counted_depend_on(Edit *edit, const Counted *counted, Node *small);
/* `counter += amount`, or `counter++`. */
Node *counted_step(Arena *arena, Var *counter, int64_t amount);
/* A copy of the body, with `value` converted to the counter's type in the counter's place. */
Node *counted_body_at(Arena *arena, const Counted *counted, Node *value);
/* Puts a loop ahead that takes `factor` trips at a time while so many are left, and returns its empty body. The old
 * loop then does the remainder. */
Node *counted_add_wide_loop(Edit *edit, const Counted *counted, unsigned factor);

/* A loop that may be copied and moved: no goto or switch leads into it, and it is not too large. */
bool loop_is_plain(const Node *site);
/* It has a break, or a continue, of its own. */
bool loop_has_jump(const Node *loop, NodeKind break_or_continue);
/* The expression has no effects, and the same value all through the loop. */
bool loop_keeps_value(const Node *loop, const Node *expression);
/* Its usual number of trips. */
uint64_t loop_trips(const Edit *edit, const Node *loop);
/* for (init; ...)  =>  { init; for (; ...) }.  Returns the block. */
Node *loop_lift_init(Arena *arena, Node *loop);
/* Adds a statement to the end of `block`; of a block that declares nothing, only its items. */
void block_append_flat(Arena *arena, Node *block, Node *statement);
