/* Runs dense code on one input, with the checker's own operations on values. The checker proper needs a whole case
 * and stops at its first undefined input; this tries one new statement on many inputs in microseconds. It knows only
 * the constructs that dense code is made of, and the checker still admits every mutant. */
#pragma once

#include "core/check/value.h"

/* What one operation's results have been. */
typedef struct {
    uint64_t last;       /* its latest result, or for a comparison the difference of its operands */
    uint64_t boundaries; /* a bit for each boundary that one of those was on */
} Probe;

typedef struct {
    FloatMode mode;
    Lane *variables;     /* a variable's lanes start at its id */
    Probe *probes;       /* by node id; may be NULL */
    bool found_boundary; /* set when a probe gains a bit */
} Evaluation;

/* The expression's value as its `used_as` type. False if that is undefined, or a float that is not exact. */
bool evaluate_expression(Evaluation *evaluation, const Node *node, Lane *out);
/* The same for statements, from the one at `first` to the last. */
bool evaluate_statements(Evaluation *evaluation, NodeList statements, size_t first);

/* One of the values that probes count as boundaries: 0, or a limit of an integer type, or next to one of those. */
uint64_t boundary_value(uint64_t choice);
