/* Moving data to another address space. Every pointer that is derived from what moved has to follow it, unless it is
 * generic. */
#pragma once

#include "generators/site.h"

/* Brings casts, pointer variables, and helpers' parameters and results into the space of what they are given. A
 * helper whose callers no longer agree is copied. */
void space_carry(Edit *edit);
/* Puts `place` where the variable was used, and carries its space. */
void space_move(Edit *edit, const Var *var, const Node *place);
/* Moves a private variable into the work-item's own part of `pool`, which has `slots` of space_slot_type() for each
 * value of `owner`. */
void space_move_to_pool(Edit *edit, Node *declaration, Var *pool, Node *owner);
/* An array's element, or else the variable's own type; and how many of them the variable holds. */
const Type *space_slot_type(const Var *var, size_t *slots);

/* Numbers, and arrays and structs of them: no pointers, bools or opaque types, whose sizes are the device's own. */
bool space_is_plain_data(const Type *type);
/* The declaration of a private variable of plain data that may be assigned to, and has no initialiser list. */
bool space_is_movable(const Node *site);
/* If the site is a use of a kernel's pointer parameter whose buffer nobody writes, that buffer; else NULL. */
const Buffer *space_unwritten_buffer(const Edit *edit, const Node *site);
/* The same for a copy of the buffer to stand in for the parameter: how many elements it needs, or 0 if it cannot be
 * done in `most_bytes`. */
size_t space_copy_length(const Edit *edit, const Node *site, size_t most_bytes);
/* for (i = first; i < count; i += stride) to[i] = from[i]; */
Node *space_copy_loop(Arena *arena, Var *to, Var *from, size_t count, Node *first, Node *stride);
/* How many elements of plain data the launches give a kernel's __local parameter at most; 0 for any other. */
size_t space_local_length(const Edit *edit, const Var *parameter);
