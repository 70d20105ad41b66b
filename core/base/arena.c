#include "core/base/arena.h"

#include <setjmp.h>
#include <stdint.h>
#include <stdlib.h>
#include <string.h>

enum { ALIGNMENT = 16, FIRST_BLOCK = 4 << 10, LARGEST_BLOCK = 1 << 20 };

struct ArenaBlock {
    ArenaBlock *previous;
    size_t size;
    _Alignas(ALIGNMENT) unsigned char bytes[];
};

static _Thread_local jmp_buf *innermost_try;

_Noreturn void arena_exhausted(void) {
    if (innermost_try) longjmp(*innermost_try, 1);
    abort(); /* the caller broke the rule that every thread starts in arena_try() */
}

static ArenaBlock *new_block(Arena *arena, size_t size, ArenaBlock *previous) {
    ArenaBlock *block = calloc(1, sizeof *block + size);
    if (!block) arena_exhausted();
    block->previous = previous;
    block->size = size;
    arena->reserved += size;
    return block;
}

void *arena_alloc(Arena *arena, size_t count, size_t size) {
    size_t bytes = 0;
    if (__builtin_mul_overflow(count, size, &bytes) || bytes > SIZE_MAX / 4) arena_exhausted();
    bytes = (bytes + ALIGNMENT - 1) & ~(size_t)(ALIGNMENT - 1);

    if (!arena->block || bytes > arena->block->size - arena->used) {
        size_t usual = arena->reserved < FIRST_BLOCK     ? FIRST_BLOCK
                       : arena->reserved > LARGEST_BLOCK ? LARGEST_BLOCK
                                                         : arena->reserved;
        if (arena->block && bytes > usual / 2) {
            /* A large object gets a block of its own, behind the current one, whose room is then not lost. */
            arena->block->previous = new_block(arena, bytes, arena->block->previous);
            return arena->block->previous->bytes;
        }
        arena->block = new_block(arena, bytes > usual ? bytes : usual, arena->block);
        arena->used = 0;
    }
    void *memory = arena->block->bytes + arena->used;
    arena->used += bytes;
    return memory;
}

void *arena_copy(Arena *arena, const void *data, size_t size) {
    void *copy = arena_alloc(arena, 1, size);
    return size ? memcpy(copy, data, size) : copy;
}

void arena_free(Arena *arena) {
    ArenaBlock *block = arena->block;
    *arena = (Arena){0}; /* first, since an arena may live in its own memory */
    while (block) {
        ArenaBlock *previous = block->previous;
        free(block);
        block = previous;
    }
}

Status arena_try(Status (*work)(void *context), void *context, Error *error) {
    jmp_buf here;
    jmp_buf *outer = innermost_try;
    if (setjmp(here)) {
        innermost_try = outer;
        return fail(error, STATUS_NO_MEMORY, "out of memory");
    }
    innermost_try = &here;
    Status status = work(context);
    innermost_try = outer;
    return status;
}
