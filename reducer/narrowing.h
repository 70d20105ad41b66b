/* C leaves it to the implementation what an integer becomes in a signed type that cannot hold it. Every OpenCL
 * compiler wraps, and so does the checker, but the reader of a report would blame that conversion first. */
#pragma once

#include "core/check/check.h"

/* Where a store wraps, gives its buffer the stored value's own type. False if there is no such store. */
bool narrowing_widen_outputs(Arena *arena, Case *c, const NodeTrace *trace);
/* Spells each conversion that wraps for the case's inputs in a way that the specification defines:
 * (short)x  =>  as_short((ushort)x). False if there is none. The case is defined, and must be resolved afterwards. */
bool narrowing_spell_out(Arena *arena, Case *c, Limits limits);
