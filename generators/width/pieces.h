/* Viewing a number or vector in memory as narrower pieces. Pieces are cut with shifts, because as_T between different
 * numbers of lanes is up to the implementation (OpenCL C 1.2, 6.2.4.2). */
#pragma once

#include "generators/site.h"

typedef struct {
    const Type *type; /* a vector's own lane; for a number, a narrower unsigned integer */
    unsigned count;
    const Type *bits; /* for a number, the unsigned integer of its size; else NULL */
} Pieces;

/* An access to 16 to 128 bits of numbers that has no effects. */
bool pieces_fit(const Node *access);
Pieces pieces_of(Rng *rng, const Type *whole);
/* Declares a pointer to the access's first piece, before its statement. */
Var *pieces_pointer(Arena *arena, const Node *access, Pieces pieces);
/* as_T(value), unless it has that type. */
Node *pieces_reinterpret(Arena *arena, const Type *type, Node *value);
