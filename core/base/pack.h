/* Keeps objects that point to each other in a fraction of their memory, for as long as they only wait. The bytes mean
 * nothing to another process, since pointers to other things stay as they are. */
#pragma once

#include "core/base/text.h"

typedef struct {
    Bytes deflated;
    size_t size; /* of the objects */
    size_t root; /* the offset of the one that leads to the others */
} Packed;

/* A deep copy that takes its memory from `arena` alone, and allocates alike each time. */
typedef void *DeepCopy(Arena *arena, const void *object);

/* What `copy` makes of the object. Pointers to anything else stay as they are. */
Packed pack_copy(Arena *arena, DeepCopy *copy, const void *object);

/* The root of a new copy. */
void *unpack(Arena *arena, Packed packed);
