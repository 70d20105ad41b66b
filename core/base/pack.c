/* The objects are laid end to end, with offsets for pointers. After them comes a byte for each word, which says whether
 * it is such an offset, and all of that is deflated. */
#include "core/base/pack.h"

#include "core/base/map.h"

#include <string.h>
#include <zlib.h>

enum { ALIGNMENT = 16, WORD = sizeof(uintptr_t) };

typedef struct {
    const char *original;
    size_t count, size;
    Describe *describe;
    size_t offset; /* in the image */
} Piece;

typedef struct {
    size_t offset, target;
} Link;

struct Packer {
    Arena scratch;
    LIST(Piece) pieces;
    LIST(Link) links;
    Map offsets;     /* by the original's address */
    size_t size;     /* of the image so far */
    Piece described; /* a copy, as the list moves */
};

static size_t place(Packer *packer, Piece piece) {
    const MapEntry *placed = map_find(&packer->offsets, (uintptr_t)piece.original);
    if (placed) return placed->number;
    piece.offset = packer->size;
    packer->size += (piece.count * piece.size + ALIGNMENT - 1) / ALIGNMENT * ALIGNMENT;
    list_push(&packer->scratch, &packer->pieces, piece);
    /* An empty array may have the address of the object after it. */
    if (piece.count * piece.size > 0)
        map_entry(&packer->scratch, &packer->offsets, (uintptr_t)piece.original)->number = piece.offset;
    return piece.offset;
}

static const char *pointer_in(const void *field) {
    const char *pointer;
    memcpy((void *)&pointer, field, sizeof pointer);
    return pointer;
}

void pack_follow(Packer *packer, const void *field, size_t count, size_t size, Describe *describe) {
    const char *objects = pointer_in(field);
    if (!objects) return;
    Link link = {.offset = packer->described.offset + (size_t)((const char *)field - packer->described.original),
                 .target = place(packer, (Piece){objects, count, size, describe, 0})};
    list_push(&packer->scratch, &packer->links, link);
}

void pack_string(Packer *packer, const void *field) {
    const char *string = pointer_in(field);
    if (string) pack_follow(packer, field, strlen(string) + 1, 1, NULL);
}

static size_t with_marks(size_t size) {
    return size + size / WORD;
}

static const uint8_t *image_of(Packer *packer) {
    uint8_t *image = NEW_ARRAY(&packer->scratch, uint8_t, with_marks(packer->size));
    for (size_t i = 0; i < packer->pieces.count; i++) {
        const Piece *piece = &packer->pieces.at[i];
        memcpy(image + piece->offset, piece->original, piece->count * piece->size);
    }
    for (size_t i = 0; i < packer->links.count; i++) {
        Link link = packer->links.at[i];
        memcpy(image + link.offset, &(uintptr_t){link.target}, WORD);
        image[packer->size + link.offset / WORD] = true;
    }
    return image;
}

Packed pack(Arena *arena, const void *root, size_t size, Describe *describe) {
    Packer packer = {0};
    place(&packer, (Piece){root, 1, size, describe, 0});
    for (size_t i = 0; i < packer.pieces.count; i++) {
        Piece piece = packer.described = packer.pieces.at[i];
        for (size_t n = 0; piece.describe && n < piece.count; n++)
            piece.describe(&packer, piece.original + n * piece.size);
    }

    uLongf room = compressBound(with_marks(packer.size));
    uint8_t *deflated = NEW_ARRAY(&packer.scratch, uint8_t, room);
    bool done = compress2(deflated, &room, image_of(&packer), with_marks(packer.size), Z_BEST_SPEED) == Z_OK;
    Packed packed = {.deflated = {arena_copy(arena, deflated, room), room}, .size = packer.size};
    arena_free(&packer.scratch);
    if (!done) arena_exhausted();
    return packed;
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
