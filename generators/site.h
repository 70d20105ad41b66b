/* Questions that mutations ask about a site, and about the launches that reach it. */
#pragma once

#include "core/lang/build.h"
#include "core/lang/query.h"
#include "generators/mutation.h"

/* For Mutation.applies: the body of a kernel. */
bool site_is_kernel(const Edit *edit, const Node *site);
/* A number or vector that is read, where any expression may stand and not just a constant. */
bool site_is_value(const Node *site);
/* A value that may be computed just before its statement instead: it has no effects, and nothing in the statement
 * comes before it or decides whether it runs. */
bool site_can_hoist(const Node *site);
/* The least and greatest value that an integer expression had. False if it had none, or one beyond 30 bits. */
bool site_range(const Edit *edit, const Node *site, int64_t *low, int64_t *high);
/* `base[index]` or `*pointer` of a number or vector, reached through a pointer or in an array. */
bool site_is_access(const Node *site);
/* `target = value` as a statement. */
bool site_is_store(const Node *site);
/* A copy of `node` plus a constant; for 0, the copy alone. */
Node *site_plus(Arena *arena, const Node *node, int64_t amount);
/* The nodes of a function and of all that it calls. */
NodeList function_reachable_nodes(Arena *arena, const Function *function);

typedef LIST(Launch *) LaunchList;
LaunchList kernel_launches(const Edit *edit, const Function *kernel);

/* A use of a parameter of a kernel that no other kernel calls. */
bool site_is_kernel_parameter(const Node *site);
/* The buffer that every launch passes for a kernel's parameter; NULL if there is no such one. */
Buffer *parameter_buffer(const Edit *edit, const Var *parameter);
/* Takes it out of the kernel's signature and out of its launches. */
void parameter_remove(Edit *edit, const Var *parameter);
/* Whether any launch stores to one of the case's buffers. */
bool buffer_is_written(const Case *c, const Check *check, const Buffer *buffer);
/* An initialiser that gives an object of `type` these bytes. NULL for a union, a pointer, a bool or a half. */
Node *initialiser_from_bytes(Arena *arena, const Type *type, const uint8_t *bytes);
