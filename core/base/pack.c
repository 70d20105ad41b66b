/* To find the pointers without a list of them, the objects are copied twice, each time end to end. A word is a pointer
 * if it points at the same distance from the start of each copy. A number cannot: it is the same in both, and the
 * starts differ. The image has those distances for pointers, then a byte for each word that says whether it is one, and
 * all of that is deflated. */
#include "core/base/pack.h"

#include <string.h>
#include <zlib.h>

enum { WORD = sizeof(uintptr_t) };

static size_t with_marks(size_t size) {
    return size + size / WORD;
}

static uintptr_t word_at(const uint8_t *at) {
    uintptr_t word;
    memcpy(&word, at, WORD);
    return word;
}

/* An arena whose allocations lie end to end from `*start`, for as long as they fit in `size` bytes. */
static Arena contiguous_arena(size_t size, const uint8_t **start) {
    Arena arena = {0};
    *start = arena_alloc(&arena, 1, size);
    arena.used = 0;
    return arena;
}

Packed pack_copy(Arena *arena, DeepCopy *copy, const void *object) {
    Arena scratch = {0};
    copy(&scratch, object);
    size_t most = scratch.reserved;
    arena_free(&scratch);

    const uint8_t *start = NULL, *twin_start = NULL;
    Arena first = contiguous_arena(most, &start), twin = contiguous_arena(most, &twin_start);
    size_t root = (size_t)((const uint8_t *)copy(&first, object) - start), size = first.used;
    copy(&twin, object);
    uint8_t *image = NEW_ARRAY(&scratch, uint8_t, with_marks(size));
    for (size_t offset = 0; offset < size; offset += WORD) {
        uintptr_t word = word_at(start + offset), target = word - (uintptr_t)start;
        bool is_pointer = target <= size && word_at(twin_start + offset) - (uintptr_t)twin_start == target;
        memcpy(image + offset, is_pointer ? &target : &word, WORD);
        image[size + offset / WORD] = is_pointer;
    }
    arena_free(&first);
    arena_free(&twin);

    uLongf room = compressBound(with_marks(size));
    uint8_t *deflated = NEW_ARRAY(&scratch, uint8_t, room);
    bool done = compress2(deflated, &room, image, with_marks(size), Z_BEST_SPEED) == Z_OK;
    Packed packed = {.deflated = {arena_copy(arena, deflated, room), room}, .size = size, .root = root};
    arena_free(&scratch);
    if (!done) arena_exhausted();
    return packed;
}

void *unpack(Arena *arena, Packed packed) {
    uLongf room = with_marks(packed.size);
    uint8_t *image = NEW_ARRAY(arena, uint8_t, room);
    if (uncompress(image, &room, packed.deflated.at, packed.deflated.size) != Z_OK) arena_exhausted();
    for (size_t offset = 0; offset < packed.size; offset += WORD) {
        if (!image[packed.size + offset / WORD]) continue;
        memcpy(image + offset, (const void *)&(uint8_t *){image + word_at(image + offset)}, WORD);
    }
    return image + packed.root;
}
