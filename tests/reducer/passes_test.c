/* Properties of every edit that every pass lists. */
#include "reducer/draft.h"
#include "tests/support/support.h"

static const char *const pass_names[] = {
#define PASS(name) #name,
#include "reducer/passes.def"
#undef PASS
};
static const Pass *const passes[] = {
#define PASS(name) &pass_##name,
#include "reducer/passes.def"
#undef PASS
};

/* Clang must accept what we print, and it must mean the same. */
static void assert_reads_back(const Draft *draft, const Reduction *edit) {
    Arena arena = {0};
    const char *text = case_print(&arena, draft->c);
    Case *again = NULL;
    Error error;
    if (case_parse(&arena, "edited.cl", string_bytes(text), NULL, &again, &error) != STATUS_OK)
        fail_msg("%s: %s\n%s", edit->pass->name, error.text, text);
    Check check;
    check_case(&arena, again, &(CheckOptions){.limits = DEFAULT_LIMITS}, &check);
    if (check.verdict != CHECK_DEFINED) fail_msg("%s: %s\n%s", edit->pass->name, check.problem.message, text);
    for (size_t i = 0; i < again->buffers.count; i++)
        assert_memory_equal(check.allowed[i].bytes, draft->check.allowed[i].bytes, check.allowed[i].size);
    arena_free(&arena);
}

static void try_every_edit(const char *path, unsigned *made) {
    enum { MOST_OF_A_PASS = 12 };
    Drafting drafting = {.limits = DEFAULT_LIMITS};
    Draft start = {0}, next = {0};
    assert_true(draft_start(&drafting, test_load(path), &start));
    const char *before = case_print(test_arena(), start.c);
    ReductionList edits = edits_list(&start.arena, start.c, &start.check, (Symptom){.known = true, .index = 1});
    for (size_t p = 0; p < COUNT_OF(passes); p++) {
        unsigned here = 0;
        for (size_t i = 0; i < edits.count && here < MOST_OF_A_PASS; i++) {
            const Reduction *edit = &edits.at[i];
            assert_true(edit->chance > 0 && edit->chance < 1);
            if (edit->pass != passes[p] || !draft_edit(&drafting, &start, edit, &next)) continue;
            assert_true(size_less(next.size, start.size));
            assert_reads_back(&next, edit);
            draft_free(&next);
            here++;
        }
        made[p] += here;
    }
    assert_string_equal(case_print(test_arena(), start.c), before);
    draft_free(&start);
}

static void every_pass_makes_smaller_cases_that_read_back(void **state) {
    (void)state;
    unsigned made[COUNT_OF(passes)] = {0};
    StringList paths = test_files("tests/reducer/cases", ".cl");
    for (size_t i = 0; i < paths.count; i++) try_every_edit(paths.at[i], made);
    for (size_t p = 0; p < COUNT_OF(passes); p++)
        if (made[p] == 0) fail_msg("%s applies nowhere in tests/reducer/cases", pass_names[p]);
}

int main(void) {
    const struct CMUnitTest tests[] = {cmocka_unit_test(every_pass_makes_smaller_cases_that_read_back)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
