/* Dense code: a long run of arithmetic in which results are used again, with hundreds of inputs to try it on.
 *
 *     short v3 = in3[row];
 *     uint v7 = (uint)v3 >> 5;
 *     short v8 = min(v3, (short)v7);
 *     ...
 *     out[row] = v8;
 *
 * It is grown one statement at a time on sample inputs. A statement is drawn again if its result hardly varies, or if
 * it is undefined for many samples. So nothing needs a guard, which would hide the operation from the optimiser:
 * inputs that overflow or divide by zero are left out instead. */
#pragma once

#include "generators/dense/evaluate.h"
#include "generators/kit/kit.h"

typedef enum {
    OPERATION_CONDITION,
    OPERATION_OPERATOR,
    OPERATION_FUNCTION,
    OPERATION_IDIOM,
    OPERATION_VECTOR,
    OPERATION_FLOAT,
    OPERATION_KINDS
} OperationKind;

/* What sets one mutation of the family apart. */
typedef struct {
    unsigned operations[OPERATION_KINDS]; /* at most so many rows of each kind are drawn for a kernel */
    unsigned branches, loops;             /* percent of statements */
    bool halves;                          /* its floating type is half */
} DenseStyle;

/* For Mutation.applies: a statement that each work-item runs once. */
bool dense_site(const Edit *edit, const Node *site);
/* Puts dense code beside the site. If the launch is small, each work-item loops over several inputs. */
bool dense_insert(Edit *edit, Node *site, const DenseStyle *style);
/* Emits dense code, and adds its buffers. It reads and writes element `row` of each. `*rows` is their number; if it
 * is 0, it is chosen here. False if no operation was found that is defined. */
bool dense_emit(Kit *kit, const DenseStyle *style, Var *row, size_t *rows);

/* The rest is for the files of this folder. */

enum { SAMPLES = 64 };

typedef struct {
    OperationKind kind;
    const char *text;
} Operation;

typedef struct {
    Var *var;
    bool used;
    size_t ready; /* the index of the first top-level statement that sees its final value */
} DenseValue;

typedef struct {
    Var *var;
    unsigned spare_bits; /* mostly unused at the top, which leaves room for signed arithmetic */
} DenseInput;

typedef struct {
    Kit *kit;
    Arena *arena;
    Rng *rng;
    const DenseStyle *style;
    FloatMode mode;

    /* This kernel's small share of the language, so that rare pairs meet often. */
    LIST(const Operation *) operations;
    LIST(Scalar) scalars;
    Scalar floating;
    unsigned lanes;

    LIST(DenseInput) inputs; /* their lanes come first in a sample */
    LIST(DenseValue) values; /* those in scope */
    NodeList code;           /* of the innermost block */

    Lane *samples[SAMPLES]; /* for each, the variables' values so far */
    uint64_t defined;       /* a bit for each sample on which the code is defined */
    uint32_t input_lanes, used_lanes;
    unsigned operations_left;
} Dataflow;

/* The samples, of those still defined, on which the expression is defined too; 0 if it hardly varies over them. */
uint64_t dataflow_try(Dataflow *flow, const Node *expression);
/* A sample that is still defined. */
Lane *dataflow_sample(Dataflow *flow);

/* operation.c */
void operations_choose(Dataflow *flow);
/* One use of an operation on the values in scope. Its type is invalid if the two do not fit. */
Node *operation_write(Dataflow *flow, const Operation *operation);
/* A scalar condition that goes both ways, if one is found. */
Node *operation_condition(Dataflow *flow);
/* A value in scope, converted. Unused and recent ones are likelier. */
Node *operation_operand(Dataflow *flow, const Type *type);

/* inputs.c */
uint64_t dense_input_bits(Rng *rng, const DenseInput *input);
/* `count` rows of `input_lanes` values each, on all of which the code is defined. */
const uint64_t *dense_inputs_find(Dataflow *flow, size_t count);
