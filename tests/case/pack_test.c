/* A packed case comes back whole. Its original is freed first, so the sanitizers see any pointer left out. */
#include "tests/support/support.h"

static void assert_same_check(const Case *a, const Case *b) {
    Arena arena = {0};
    Check checks[2];
    CheckOptions options = {.limits = DEFAULT_LIMITS};
    options.limits.steps = 100000;
    check_case(&arena, a, &options, &checks[0]);
    check_case(&arena, b, &options, &checks[1]);
    assert_int_equal(checks[0].verdict, checks[1].verdict);
    assert_int_equal(checks[0].steps, checks[1].steps);
    for (size_t i = 0; checks[0].verdict == CHECK_DEFINED && i < a->buffers.count; i++)
        assert_memory_equal(checks[0].allowed[i].bytes, checks[1].allowed[i].bytes, checks[0].allowed[i].size);
    arena_free(&arena);
}

static void assert_comes_back(const char *path) {
    Arena arena = {0}, doomed = {0};
    const Case *c = test_load(path);
    Packed packed = case_pack(&arena, case_clone(&doomed, c));
    arena_free(&doomed);
    Case *back = case_unpack(&arena, packed);
    assert_string_equal(back->path, c->path);
    assert_string_equal(back->source, c->source);
    assert_string_equal(case_print(&arena, back), case_print(&arena, c));
    assert_string_equal(case_print(&arena, case_clone(&arena, back)), case_print(&arena, c));
    assert_same_check(back, c);
    assert_int_equal(case_resolve(&arena, back, NULL), STATUS_OK);
    assert_string_equal(case_print(&arena, back), case_print(&arena, c));
    arena_free(&arena);
}

static void every_shipped_case_comes_back(void **state) {
    (void)state;
    static const char *const folders[] = {"seeds", "corpus"};
    for (size_t f = 0; f < COUNT_OF(folders); f++) {
        StringList paths = test_files(folders[f], ".cl");
        for (size_t i = 0; i < paths.count; i++) assert_comes_back(paths.at[i]);
    }
}

static void a_case_without_a_tree_keeps_the_reason(void **state) {
    (void)state;
    const Case *back = case_unpack(test_arena(), case_pack(test_arena(), &(Case){.unsupported = "printf"}));
    assert_null(back->program);
    assert_string_equal(back->unsupported, "printf");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(every_shipped_case_comes_back),
        cmocka_unit_test(a_case_without_a_tree_keeps_the_reason),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
