/* Making and rearranging nodes. A new expression has its type at once; one that breaks the typing rules has
 * type_invalid, which spreads upward and which program_resolve() refuses. So callers need not check each step. */
#pragma once

#include "core/lang/tree.h"

/* A list of nodes in the arena, with NULLs left out: NODES(arena, a, b). */
#define NODES(arena, ...) nodes_from(arena, (Node *[]){__VA_ARGS__}, sizeof((Node *[]){__VA_ARGS__}) / sizeof(Node *))
NodeList nodes_from(Arena *arena, Node *const *nodes, size_t count);

/* A bare node: enough for break, continue and default. */
Node *node_new(Arena *arena, NodeKind kind);
/* Types one node from its children, after its fields were set or changed by hand. Returns it. */
Node *node_retype(Arena *arena, Node *node);

Node *node_literal(Arena *arena, const Type *type, uint64_t bits);
/* `value` converted to any numeric type; for a vector, in every lane. */
Node *node_number(Arena *arena, const Type *type, int64_t value);
Node *node_real(Arena *arena, const Type *floating, double value);
Node *node_int(Arena *arena, int value);
/* Only as an argument of printf. */
Node *node_string(Arena *arena, const char *string);
/* Zero of any object type; for an array or a record, an init list. */
Node *node_zero(Arena *arena, const Type *type);
Node *node_var(Arena *arena, Var *var);
/* Also for ++ and --. */
Node *node_unary(Arena *arena, Op op, Node *operand);
Node *node_binary(Arena *arena, Op op, Node *left, Node *right);
/* OP_NONE for a plain assignment. */
Node *node_assign(Arena *arena, Op op, Node *left, Node *right);
Node *node_conditional(Arena *arena, Node *cond, Node *then, Node *otherwise);
Node *node_address(Arena *arena, Node *operand);
Node *node_deref(Arena *arena, Node *operand);
Node *node_index(Arena *arena, Node *base, Node *index);
Node *node_member(Arena *arena, Node *operand, Field *field);
Node *node_swizzle(Arena *arena, Node *operand, const uint8_t *lane, unsigned lanes);
Node *node_lane(Arena *arena, Node *operand, unsigned lane);
Node *node_cast(Arena *arena, const Type *type, Node *operand);
Node *node_convert(Arena *arena, const Type *type, bool saturate, Rounding rounding, Node *operand);
Node *node_reinterpret(Arena *arena, const Type *type, Node *operand);
Node *node_vector(Arena *arena, const Type *type, NodeList items);
Node *node_call(Arena *arena, Function *callee, NodeList arguments);
/* A vstore takes its lanes from its value. */
Node *node_builtin(Arena *arena, Builtin builtin, NodeList arguments);
/* vload, vload_half or vloada_half. */
Node *node_vload(Arena *arena, Builtin builtin, unsigned lanes, Node *offset, Node *pointer);
/* get_global_id(dimension) and its kin. */
Node *node_work_item(Arena *arena, Builtin builtin, unsigned dimension);
Node *node_barrier(Arena *arena, unsigned fences);
/* It takes its type from the declaration or list that it is put in. */
Node *node_init_list(Arena *arena, NodeList items);
/* The operand as a value of `type`: itself, a cast, or convert_T between vectors of equal lanes. */
Node *node_coerce(Arena *arena, const Type *type, Node *operand);

Var *var_new(Arena *arena, const char *name, const Type *type, Space space);
Node *node_block(Arena *arena, NodeList items);
/* The statement itself if it is a block, else a block that holds it; for NULL, an empty one. */
Node *node_as_block(Arena *arena, Node *body);
Node *node_declare(Arena *arena, Var *var, Node *init);
/* In these four, a body that is not a block is put in one. */
Node *node_if(Arena *arena, Node *cond, Node *then, Node *otherwise);
Node *node_for(Arena *arena, Node *init, Node *cond, Node *step, Node *body);
Node *node_loop(Arena *arena, NodeKind while_or_do, Node *cond, Node *body);
Node *node_switch(Arena *arena, Node *cond, Node *body);
Node *node_case(Arena *arena, uint64_t value);
Node *node_label(Arena *arena, NodeKind label_or_goto, const char *label);
Node *node_return(Arena *arena, Node *operand);
/* A helper with an empty body, added to the program. */
Function *function_add(Arena *arena, Program *program, const char *name, const Type *result);
/* The same, of a helper that returns its one parameter. */
Function *function_add_identity(Arena *arena, Program *program, const Type *type);

/* A deep copy for use in the same program, with the same ids. What it declares (variables, labels) is made anew;
 * what it only uses is shared. NULL gives NULL. */
Node *node_clone(Arena *arena, const Node *node);
/* A deep copy of a function of another program, with the functions, globals and records that it needs, all added
 * to `into`. A kernel whose name is taken gets a new one. */
Function *function_import(Arena *arena, Program *into, const Function *function);
/* Puts a copy of `value` in place of each use of `var` under `root`. */
void node_substitute(Arena *arena, Node *root, const Var *var, const Node *value);

/* These edit the tree around a node whose `parent` is right, and keep the parents of what they insert right. */

/* `replacement` may contain `node`: node_replace(n, node_unary(arena, OP_NOT, n)). NULL removes an item or part. */
void node_replace(Node *node, Node *replacement);
/* `statement` is an item of a block. */
void node_insert_before(Arena *arena, Node *statement, Node *added);
void node_insert_after(Arena *arena, Node *statement, Node *added);
void node_replace_with_all(Arena *arena, Node *statement, NodeList replacements);
void block_insert(Arena *arena, Node *block, size_t index, Node *added);
