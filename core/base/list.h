/* Growable arrays in an arena. A zeroed list is an empty one; growing moves the elements. */
#pragma once

#include "core/base/arena.h"

#include <stdint.h>

#define LIST(Type)                                                                                                     \
    struct {                                                                                                           \
        Type *at;                                                                                                      \
        size_t count, capacity;                                                                                        \
    }

typedef LIST(const char *) StringList;
typedef LIST(uint64_t) HashList;

void *list_open_gap(Arena *arena, void *at, size_t count, size_t *capacity, size_t index, size_t size)
    __attribute__((returns_nonnull));
void *list_make_room(Arena *arena, void *at, size_t count, size_t *capacity, size_t room, size_t size);
void list_close_gap(void *at, size_t count, size_t index, size_t size);

/* The value comes last so that it may be a compound literal. It is evaluated before the list changes. */
#define list_insert(arena, list, index, ...)                                                                           \
    do {                                                                                                               \
        __typeof__(*(list)->at) list_value = __VA_ARGS__;                                                              \
        size_t list_index = (index);                                                                                   \
        (list)->at = list_open_gap(arena, (void *)(list)->at, (list)->count++, &(list)->capacity, list_index,          \
                                   sizeof(__typeof__(list_value)));                                                    \
        (list)->at[list_index] = list_value;                                                                           \
    } while (0)
#define list_push(arena, list, ...) list_insert(arena, list, (list)->count, __VA_ARGS__)
/* Growing by steps leaves each smaller array behind in the arena, while room that is never used costs no memory. */
#define list_reserve(arena, list, room)                                                                                \
    ((list)->at = list_make_room(arena, (void *)(list)->at, (list)->count, &(list)->capacity, room,                    \
                                 sizeof(__typeof__(*(list)->at))))
#define list_copy(arena, list, original)                                                                               \
    do {                                                                                                               \
        (list)->capacity = (list)->count = (original)->count;                                                          \
        (list)->at = arena_copy(arena, (original)->at, (original)->count * sizeof(__typeof__(*(list)->at)));           \
    } while (0)
#define list_remove(list, index)                                                                                       \
    list_close_gap((void *)(list)->at, (list)->count--, index, sizeof(__typeof__(*(list)->at)))
