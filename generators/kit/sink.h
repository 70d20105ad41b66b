/* Ways for new values to reach an output. Each work-item has its own slots in added buffers, so nothing races. */
#pragma once

#include "generators/kit/kit.h"

/* An lvalue of a numeric type in global memory that belongs to this work-item, and starts as zero. */
Node *kit_slot(Kit *kit, const Type *type);
/* Emits a store of a numeric value to a slot; for an lvalue that is an array or a record, of its parts. */
void kit_sink(Kit *kit, Node *value);
/* Emits a fold of a numeric value into a writable variable, or else a sink. */
void kit_consume(Kit *kit, Node *value);

/* Emits the declaration of a writable variable, which is sunk when its block ends. It may be an array. */
Var *kit_variable(Kit *kit, const Type *type, Uniformity uniformity);
/* A writable uint that is declared ahead of the site and sunk at the end of the function, so that it is live across
 * the code that is there already. Call it outside kit_enter(). */
Var *kit_accumulator(Kit *kit);

/* For kit.c. */
void kit_sink_observed(Kit *kit, size_t first_value);
void kit_lay_out_slots(Kit *kit);
bool kit_is_accumulator(const Var *var);
