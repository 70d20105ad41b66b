#include "core/base/list.h"

#include <string.h>

void *list_open_gap(Arena *arena, void *at, size_t count, size_t *capacity, size_t index, size_t size) {
    char *elements = at;
    if (count >= *capacity) {
        *capacity = count < 2 ? 4 : 2 * count;
        elements = arena_alloc(arena, *capacity, size);
        if (count) memcpy(elements, at, count * size);
    }
    if (index < count) memmove(elements + (index + 1) * size, elements + index * size, (count - index) * size);
    return elements;
}

void *list_make_room(Arena *arena, void *at, size_t count, size_t *capacity, size_t room, size_t size) {
    if (room <= *capacity) return at;
    void *larger = arena_alloc(arena, room, size);
    *capacity = room;
    return count ? memcpy(larger, at, count * size) : larger;
}

void list_close_gap(void *at, size_t count, size_t index, size_t size) {
    char *gap = (char *)at + index * size;
    memmove(gap, gap + size, (count - index - 1) * size);
}
