#include "core/base/file.h"
#include "core/base/map.h"
#include "core/base/pack.h"
#include "core/base/random.h"
#include "core/base/tally.h"
#include "tests/support/support.h"

#include <string.h>
#include <unistd.h>

static Status ask_too_much(void *arena) {
    arena_alloc(arena, SIZE_MAX, 2);
    return STATUS_OK;
}

static void exhaustion_is_an_error_and_the_arena_lives_on(void **state) {
    (void)state;
    Arena arena = {0};
    Error error;
    assert_int_equal(arena_try(ask_too_much, &arena, &error), STATUS_NO_MEMORY);
    assert_string_equal(error.text, "out of memory");
    assert_string_equal(string_copy(&arena, "still here"), "still here");
    arena_free(&arena);
}

static void allocations_are_zeroed_aligned_and_apart(void **state) {
    (void)state;
    enum { COUNT = 200 };
    Arena arena = {0};
    Rng rng = {1};
    uint8_t *blocks[COUNT];
    size_t sizes[COUNT];
    for (size_t i = 0; i < COUNT; i++) {
        sizes[i] = 1 + rng_below(&rng, i % 10 ? 100 : 1000000);
        blocks[i] = arena_alloc(&arena, sizes[i], 1);
        assert_int_equal((uintptr_t)blocks[i] % 16, 0);
        assert_int_equal(blocks[i][0] | blocks[i][sizes[i] - 1], 0);
        memset(blocks[i], (int)i + 1, sizes[i]);
    }
    for (size_t i = 0; i < COUNT; i++) assert_int_equal(blocks[i][0] + blocks[i][sizes[i] - 1], 2 * (i + 1));
    arena_free(&arena);
}

static void lists_keep_their_order(void **state) {
    (void)state;
    StringList list = string_split(test_arena(), " b, d,,e ", ", ");
    list_insert(test_arena(), &list, 0, "a");
    list_insert(test_arena(), &list, 2, "c");
    list_remove(&list, 3);
    assert_string_equal(strings_join(test_arena(), list, "-"), "a-b-c-e");
}

static void long_formats_are_whole(void **state) {
    (void)state;
    const char *text = string_format(test_arena(), "%0999d|", 7);
    assert_int_equal(strlen(text), 1000);
    assert_true(string_ends_with(text, "07|"));
}

static void nearest_spelling_is_near(void **state) {
    (void)state;
    StringList words = string_split(test_arena(), "buffer image run expect", " ");
    assert_string_equal(strings_nearest(words, "Bufefr"), "buffer");
    assert_null(strings_nearest(words, "launches"));
}

static void maps_find_what_was_added(void **state) {
    (void)state;
    Map map = {0};
    for (uint64_t key = 0; key < 1000; key++) map_entry(test_arena(), &map, key << 32)->number = key;
    for (uint64_t key = 0; key < 1000; key++) assert_int_equal(map_find(&map, key << 32)->number, key);
    assert_null(map_find(&map, 1));
    assert_false(map_add(test_arena(), &map, 0));
}

static void a_tally_keeps_its_counts_and_only_its_last_table(void **state) {
    (void)state;
    Tally tally = {0};
    for (uint64_t key = 0; key < 5000; key++) *tally_at(&tally, key) += key;
    for (uint64_t key = 0; key < 5000; key++) assert_int_equal(tally_of(&tally, key), key);
    assert_true(tally_has(&tally, 0) && !tally_has(&tally, 5000));
    assert_int_equal(tally_of(&tally, 5000), 0);
    assert_int_equal(tally.arena.reserved, tally.map.capacity * sizeof(MapEntry));
    tally_free(&tally);
}

typedef struct Ring {
    struct Ring *next;
    const char *name, *unfollowed;
    HashList numbers;
} Ring;

static void *copy_ring(Arena *arena, const void *object) {
    const Ring *ring = object;
    const char *name = string_copy(arena, ring->name);
    Ring *first = arena_copy(arena, ring, sizeof *ring), *second = arena_copy(arena, ring->next, sizeof *ring);
    first->name = second->name = name;
    first->next = second;
    second->next = first;
    list_copy(arena, &second->numbers, &ring->next->numbers);
    list_copy(arena, &first->numbers, &ring->numbers); /* empty, and so just past all the rest */
    return first;
}

static void packing_keeps_cycles_and_shared_objects(void **state) {
    (void)state;
    static const char lasting[] = "static";
    Arena arena = {0};
    Ring *first = NEW(&arena, Ring), *second = NEW(&arena, Ring);
    first->name = second->name = string_copy(&arena, "shared");
    first->next = second;
    first->unfollowed = lasting;
    second->next = first;
    list_push(&arena, &second->numbers, 7);
    Packed packed = pack_copy(test_arena(), copy_ring, first);
    arena_free(&arena);

    Ring *copy = unpack(test_arena(), packed);
    assert_true(copy->next != copy && copy->next->next == copy && copy->name == copy->next->name);
    assert_string_equal(copy->name, "shared");
    assert_ptr_equal(copy->unfollowed, lasting);
    list_push(test_arena(), &copy->numbers, 1);
    list_push(test_arena(), &copy->next->numbers, 8);
    assert_memory_equal(copy->next->numbers.at, ((uint64_t[]){7, 8}), 2 * sizeof(uint64_t));
    assert_string_equal(copy->name, "shared");
    assert_int_equal(((Ring *)unpack(test_arena(), packed))->next->numbers.count, 1);
}

/* Stored ids and resumed campaigns depend on these never changing. The value is SplitMix64's published first one. */
static void random_numbers_are_splitmix64(void **state) {
    (void)state;
    assert_int_equal(rng_next(&(Rng){0}), UINT64_C(0xe220a8397b1dcdaf));
}

static void files_are_written_listed_and_removed(void **state) {
    (void)state;
    Arena *arena = test_arena();
    const char *top = test_folder(), *deep = path_join(arena, top, "a/b c"), *file = path_join(arena, deep, "x.cl");
    Error error;
    assert_int_equal(folder_make(deep, &error), STATUS_OK);
    assert_int_equal(file_write(file, string_bytes("old"), &error), STATUS_OK);
    assert_int_equal(file_write(file, string_bytes("newer"), &error), STATUS_OK);
    assert_string_equal(test_read(file), "newer");
    assert_string_equal(test_files(top, ".cl").at[0], file);

    Bytes contents;
    assert_int_equal(file_read(arena, file, 4, &contents, &error), STATUS_LIMIT);
    assert_int_equal(folder_make(file, &error), STATUS_SYSTEM);
    assert_contains(error.text, "is not a folder");
    assert_int_equal(folder_remove(path_join(arena, top, "a"), &error), STATUS_OK);
    assert_false(file_exists(deep));
}

static void writing_through_a_link_keeps_the_link(void **state) {
    (void)state;
    const char *target = test_file("target", "old"), *link = path_join(test_arena(), test_folder(), "link");
    assert_int_equal(symlink(target, link), 0);
    assert_int_equal(file_write(link, string_bytes("new"), NULL), STATUS_OK);
    assert_string_equal(test_read(target), "new");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(exhaustion_is_an_error_and_the_arena_lives_on),
        cmocka_unit_test(allocations_are_zeroed_aligned_and_apart),
        cmocka_unit_test(lists_keep_their_order),
        cmocka_unit_test(long_formats_are_whole),
        cmocka_unit_test(nearest_spelling_is_near),
        cmocka_unit_test(maps_find_what_was_added),
        cmocka_unit_test(a_tally_keeps_its_counts_and_only_its_last_table),
        cmocka_unit_test(packing_keeps_cycles_and_shared_objects),
        cmocka_unit_test(random_numbers_are_splitmix64),
        cmocka_unit_test(files_are_written_listed_and_removed),
        cmocka_unit_test(writing_through_a_link_keeps_the_link),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
