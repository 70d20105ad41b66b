/* The leaves of new expressions, and conditions whose outcome is known. */
#pragma once

#include "generators/kit/constant.h"
#include "generators/kit/geometry.h"

/* A new kernel argument: a scalar whose value the optimiser cannot know. */
Node *kit_argument(Kit *kit, const Type *type, uint64_t bits);
/* A load from an added input buffer. Unless it is uniform, each work-item gets another element. */
Node *kit_input(Kit *kit, const Type *type, Uniformity uniformity, ValueRange range);
/* A pointer to KIT_INPUT_ELEMENTS values of exactly this type. */
Var *kit_input_table(Kit *kit, const Type *type, ValueRange range);
/* One of the kit's values that pass the test, or NULL. Recent ones are likelier. Valid until the next is added. */
const KitValue *kit_pick_value(Kit *kit, bool (*test)(const KitValue *value, const void *context), const void *context);
/* The variable as an lvalue; for an array, one of its elements. */
Node *kit_access(Kit *kit, Var *var, Uniformity uniformity);
/* A variable, an input, an id or a constant. */
Node *kit_operand(Kit *kit, const Type *type, Uniformity uniformity);
/* An integer from 0 to `most`, of no fixed type: an id, an argument or a counter, bare where it is small enough. */
Node *kit_small(Kit *kit, uint64_t most, Uniformity uniformity);

typedef enum {
    TRUTH_ALWAYS,   /* for these inputs, though it may depend on ids and the optimiser cannot tell */
    TRUTH_NEVER,    /* likewise */
    TRUTH_UNIFORM,  /* either way, but the same within a group */
    TRUTH_DIVERGENT /* either way */
} Truth;

Node *kit_condition(Kit *kit, Truth truth);
