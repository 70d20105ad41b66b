/* Memory that is freed a whole unit of work at a time. Allocation never returns NULL: when the system
 * refuses, control goes back to the innermost arena_try() of the thread, which reports it as an error. */
#pragma once

#include "core/base/status.h"

#include <stddef.h>

typedef struct ArenaBlock ArenaBlock;

/* A zeroed Arena is an empty one. One thread uses it at a time. */
typedef struct {
    ArenaBlock *block;
    size_t used;     /* bytes taken from the current block */
    size_t reserved; /* bytes in all blocks */
} Arena;

/* Zeroed, and aligned to 16 bytes. */
void *arena_alloc(Arena *arena, size_t count, size_t size) __attribute__((returns_nonnull));
void *arena_copy(Arena *arena, const void *data, size_t size) __attribute__((returns_nonnull));
/* Frees everything; the arena can be used again. */
void arena_free(Arena *arena);

#define NEW(arena, Type) ((Type *)arena_alloc(arena, 1, sizeof(Type)))
#define NEW_ARRAY(arena, Type, count) ((Type *)arena_alloc(arena, count, sizeof(Type)))

/* For a library whose own allocation has failed. */
_Noreturn void arena_exhausted(void);
/* Runs `work`, or returns STATUS_NO_MEMORY. Every thread and every entry from foreign code starts here. */
Status arena_try(Status (*work)(void *context), void *context, Error *error);
