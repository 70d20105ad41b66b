/* Random structs and unions, their initialisers, and their parts. */
#pragma once

#include "generators/kit/kit.h"

/* A struct of numbers, vectors, arrays, structs and unions. With `pointers`, also of pointers to numbers. */
const Type *kit_record_type(Kit *kit, bool pointers);
/* An initialiser for any type. Unless it is to be `constant`, it may first emit what its pointers point at. */
Node *kit_initialiser(Kit *kit, const Type *type, bool constant);
/* Emits the declaration of a private variable of any type, with an initialiser, and returns it as an lvalue. */
Node *kit_object(Kit *kit, const char *name, const Type *type);
/* Emits an array, or a pointer to initialised elements in local or global memory, that belongs to this work-item. */
Var *kit_own_row(Kit *kit, const Type *type, Space space, size_t length);
/* An lvalue for each number or vector in an object: through its pointers, and in a union's first member. */
NodeList kit_leaves(Kit *kit, const Node *object);
/* One of them, whose array indices may be run-time values. */
Node *kit_leaf(Kit *kit, const Node *object);
/* Emits a few assignments to its leaves. */
void kit_update(Kit *kit, const Node *object);
/* Contents for an object with no pointers, as the host would pass them. */
uint8_t *kit_object_bytes(Kit *kit, const Type *type);
