/* Questions about a tree. Those that look upward need a resolved program. */
#pragma once

#include "core/lang/tree.h"

size_t node_child_count(const Node *node);
Node *node_child(const Node *node, size_t index);
/* `root` and all below it, parents first. Empty for NULL. */
NodeList node_list_all(Arena *arena, const Node *root);
/* The first node at or below `root`, which may be NULL, that passes the test. */
Node *node_find(const Node *root, bool (*test)(const Node *node, const void *context), const void *context);
/* The same, but it also looks into the functions that are called. */
Node *node_find_reachable(const Node *root, bool (*test)(const Node *node, const void *context), const void *context);
size_t node_count(const Node *root);
/* The same structure, values and variables. */
bool node_equal(const Node *a, const Node *b);

bool node_is_expression(const Node *node);
bool node_is_loop(const Node *node);
/* Whether it is a call of one of the atomic functions that OpenCL C 2.0 takes from C11. */
bool node_is_c11_atomic(const Node *node);
/* The scope that an atomic, a fence or a barrier names or implies; SCOPE_WORK_GROUP for those of OpenCL C 1.2. */
MemoryScope node_memory_scope(const Node *call);
/* Whether it is a call of a sub-group function, or names the scope of a sub-group. */
bool node_uses_sub_groups(const Node *node);
bool node_is_builtin(const Node *node, Builtin builtin);
/* An item of a block. */
bool node_is_statement(const Node *node);
/* It designates an object, or lanes of one. */
bool node_is_lvalue(const Node *node);
/* Its parent takes its value, rather than assigning to it, taking its address, selecting from it or discarding it. */
bool node_is_read(const Node *node);
/* Where an lvalue lives, and how it is qualified. */
Space node_space(const Node *lvalue);
Qualifiers node_qualifiers(const Node *lvalue);
/* The variable at the bottom of a[i].x, *(p + 1), &a[i] or (T *)p; NULL if there is none. */
Var *node_base_var(const Node *node);
/* The variable that an lvalue is, or is a part of; NULL if a pointer leads to it. */
Var *node_named_var(const Node *lvalue);
/* The variable that this assignment or increment changes, whole or in part, by name; else NULL. */
Var *node_changed_var(const Node *node);
/* The variable whose address the node takes from this child, by & or by decay other than for indexing; else NULL. */
Var *node_exposed_var(const Node *node, const Node *child);
/* Folds an integer constant expression. False if it is none, or if its value is undefined. */
bool node_constant(const Node *node, uint64_t *bits);
/* It may stand in the initialiser of a __constant or __global variable. */
bool node_is_static_initialiser(const Node *node);

bool node_ends_in_return(const Node *block);
bool node_has_kind(const Node *root, NodeKind kind);
bool node_uses(const Node *root, const Var *var);
/* It assigns to the variable or a part of it, or takes its address. */
bool node_may_change(const Node *root, const Var *var);
/* It stores, calls a helper or synchronises. */
bool node_has_effects(const Node *root);
/* A call of a built-in that waits for the other work-items of its group or sub-group. */
bool node_joins_group(const Node *node);
/* It holds a barrier, a collective or an async copy, in a helper too. */
bool node_synchronises(const Node *root);
/* Control may leave it, or enter it, by a jump whose other end is outside it; `return` included. */
bool node_has_outside_jump(const Node *root);

/* A goto or a case label that enters a loop in the middle, or NULL. Whether a device takes such irreducible control
 * flow is up to it (6.9). */
const Node *program_side_entry(const Program *program);

bool node_is_within(const Node *node, const Node *ancestor);
/* The nearest statement at or above the node; NULL for a function's body and at program scope. */
Node *node_statement(const Node *node);
Node *node_enclosing_loop(const Node *node);
size_t node_index_in_parent(const Node *item);
/* The variables in scope just before the node, innermost first, program-scope ones last. */
VarList node_scope(Arena *arena, const Program *program, const Node *node);
/* Its place among its function's parameters. */
size_t parameter_index(const Var *parameter);
