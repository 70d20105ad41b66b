/* Calls of the built-ins that combine values: collectives and the atomics of C11. */
#pragma once

#include "generators/kit/constant.h"

/* One of the feature's built-ins that pass the test, which may be NULL. There must be one. */
Builtin kit_pick_of_feature(Kit *kit, Feature feature, bool (*test)(const BuiltinInfo *info));
/* A scalar type that the collective takes, and in which its sums and products cannot overflow into undefined behaviour
 * if they are made of values in kit_operand_range(). */
const Type *kit_collective_type(Kit *kit, Builtin builtin);
ValueRange kit_operand_range(const Type *type, Combiner combiner);
/* The same step in plain code. */
Node *kit_combine(Kit *kit, Combiner combiner, Node *a, Node *b);
/* The value that leaves any other as it is. */
Node *kit_neutral(Kit *kit, Combiner combiner, const Type *type);
/* 0 or 1, for a vote, which may give any other value for true. */
Node *kit_truth(Kit *kit, Node *value);

/* For Mutation.applies: an integer of 32 or 64 bits without effects, which all of a group work out together. */
bool kit_collective_value_site(const Edit *edit, const Node *site);
/* The site's value again, as its inclusive scan less its exclusive one. The calls are emitted before its statement. */
Node *kit_scan_difference(Kit *kit, const Node *site, Builtin inclusive, Builtin exclusive);
