/* Finding the expressions that say where in memory an access goes. A "subscript" is also an amount added to a pointer,
 * the offset of a vloadn or vstoren, or an image coordinate. */
#pragma once

#include "generators/site.h"

/* For Mutation.applies: a subscript with no effects, whose values were small and not negative. */
bool subscript_is_small(const Edit *edit, const Node *site);
/* The site is part of a subscript, or of the initialiser of a variable that a subscript uses. */
bool subscript_depends_on(const Node *site);
/* Whether a subscript uses the variable, directly or through other variables. */
bool subscript_uses(const Var *var);
/* Moves a long subscript into a variable, if it can, so that copies stay short. Returns what now stands there. */
Node *subscript_name(Edit *edit, Node *site);
/* An integer type other than `type` that holds all values from `low` to `high`. */
const Type *subscript_other_type(Rng *rng, const Type *type, int64_t low, int64_t high);
