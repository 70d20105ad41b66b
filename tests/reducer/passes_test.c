/* Properties of every reduction that every pass lists. */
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
static void assert_reads_back(const Draft *draft, const Reduction *reduction) {
    Arena arena = {0};
    const char *text = case_print(&arena, draft->c);
    Case *again = NULL;
    Error error;
    if (case_parse(&arena, "edited.cl", string_bytes(text), NULL, &again, &error) != STATUS_OK)
        fail_msg("%s: %s\n%s", reduction->pass->name, error.text, text);
    Check check;
    check_case(&arena, again, &(CheckOptions){.limits = DEFAULT_LIMITS}, &check);
    if (check.verdict != CHECK_DEFINED) fail_msg("%s: %s\n%s", reduction->pass->name, check.problem.message, text);
    for (size_t i = 0; i < again->buffers.count; i++)
        assert_memory_equal(check.allowed[i].bytes, draft->check.allowed[i].bytes, check.allowed[i].size);
    arena_free(&arena);
}

static void try_every_reduction(const char *path, unsigned *made) {
    enum { MOST_OF_A_PASS = 12 };
    Drafting drafting = {.limits = DEFAULT_LIMITS};
    Draft start = {0}, next = {0};
    assert_true(draft_start(&drafting, test_load(path), &start));
    const char *before = case_print(test_arena(), start.c);
    ReductionList reductions =
        reductions_list(&start.arena, start.c, &start.check, (Symptom){.known = true, .index = 1});
    for (size_t p = 0; p < COUNT_OF(passes); p++) {
        unsigned here = 0;
        for (size_t i = 0; i < reductions.count && here < MOST_OF_A_PASS; i++) {
            const Reduction *reduction = &reductions.at[i];
            assert_true(reduction->chance > 0 && reduction->chance < 1);
            if (reduction->pass != passes[p] || !draft_reduce(&drafting, &start, reduction, &next)) continue;
            assert_true(size_less(next.size, start.size));
            assert_reads_back(&next, reduction);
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
    for (size_t i = 0; i < paths.count; i++) try_every_reduction(paths.at[i], made);
    paths = test_files("tests/host/cases", ".cl");
    for (size_t i = 0; i < paths.count; i++) try_every_reduction(paths.at[i], made);
    for (size_t p = 0; p < COUNT_OF(passes); p++)
        if (made[p] == 0) fail_msg("%s applies to none of the cases", pass_names[p]);
}

int main(void) {
    const struct CMUnitTest tests[] = {cmocka_unit_test(every_pass_makes_smaller_cases_that_read_back)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
