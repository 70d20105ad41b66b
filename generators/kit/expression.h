/* Random expressions of numeric types. */
#pragma once

#include "generators/kit/operand.h"

Node *kit_expression(Kit *kit, const Type *type, Uniformity uniformity, unsigned depth);
/* `left op right` for two values of one type. A guard against overflow or division by zero hides the operation from
 * the optimiser, so it gets one only where Edit.guarded says so. */
Node *kit_operate(Kit *kit, Op op, Node *left, Node *right);
/* + - * or << on two integers of one type, done in its unsigned form so that it cannot overflow. */
Node *kit_wrap(Kit *kit, Op op, Node *left, Node *right);
/* A numeric value as another numeric type, with any number of lanes. Defined for every value. */
Node *kit_reshape(Kit *kit, const Type *type, Node *value);
/* Any `lanes` lanes of a vector; distinct ones, if it has that many, so that the result can be assigned to. */
Node *kit_swizzle(Kit *kit, Node *vector, unsigned lanes);

enum {
    KIT_INTEGER_GROUPS = 1 << GROUP_INTEGER | 1 << GROUP_COMMON | 1 << GROUP_RELATIONAL,
    KIT_FLOATING_GROUPS = 1 << GROUP_MATH | 1 << GROUP_COMMON | 1 << GROUP_GEOMETRIC | 1 << GROUP_RELATIONAL
};

/* A pure built-in of one of the groups, given as bits (1 << group), that has an overload for `generic`. */
bool kit_pick_builtin(Kit *kit, unsigned groups, const Type *generic, Builtin *builtin, Overload *overload);
/* The call, with its arguments brought into the built-in's domain. */
Node *kit_call(Kit *kit, Builtin builtin, NodeList arguments);
/* Emits `count` calls of such built-ins on boundary values, each stored to an output of its own. */
void kit_sweep_builtins(Kit *kit, unsigned groups, const Type *generic, size_t count);
