/* Keeps objects that point to each other in a fraction of their memory, for as long as they only wait. The bytes mean
 * nothing to another process, since pointers that are not followed stay as they are. */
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

typedef struct Packer Packer;
/* Calls pack_follow() on each pointer in an object. */
typedef void Describe(Packer *packer, const void *object);

/* `root` and all that it leads to. Pointers that were equal are equal again after unpacking. */
Packed pack(Arena *arena, const void *root, size_t size, Describe *describe);
/* The root of a new copy. */
void *unpack(Arena *arena, Packed packed);

/* `field` lies in the object that is being described, and points to `count` objects or is NULL. `describe` is NULL if
 * they hold no pointers. No other pointer may lead into the middle of them. */
void pack_follow(Packer *packer, const void *field, size_t count, size_t size, Describe *describe);
/* A Describe for a `const char *`. */
void pack_string(Packer *packer, const void *field);

#define PACK_ONE(packer, field, describe) pack_follow(packer, (const void *)&(field), 1, sizeof *(field), describe)
#define PACK_LIST(packer, list, describe)                                                                              \
    pack_follow(packer, (const void *)&(list).at, (list).capacity, sizeof(__typeof__(*(list).at)), describe)
