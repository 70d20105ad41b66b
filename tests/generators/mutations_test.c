/* Properties of every mutation in the table, on the seeds and on mutants of them. All chance is seeded; a failure
 * names the mutation and the number that replays it. MUTATION_ROUNDS=N tries more, and MUTATION_ONLY=NAME fewer. */
#include "tests/support/support.h"

#include "core/lang/print.h"
#include "generators/engine/step.h"
#include "generators/generator.h"

#include <stdlib.h>
#include <string.h>

enum { MUTANT_PARENTS = 60, ADMISSIONS = 6, TRIES_AN_ADMISSION = 60, MOST_PARENT_STEPS = 60000 };

typedef struct {
    CheckedCase checked;
    const char *text;
} Parent;

static LIST(Parent) parents;

static void add_parent(const Case *c, const Check *check) {
    Arena *arena = test_arena();
    if (check->steps > MOST_PARENT_STEPS) return;
    list_push(arena, &parents, (Parent){checked_case_of(arena, c, check), case_print(arena, c)});
}

static int make_parents(void **state) {
    (void)state;
    Generator *generator = NULL;
    assert_int_equal(generator_new(&(GeneratorOptions){.seed = 7}, &generator, NULL), STATUS_OK);
    StringList seeds = test_files("seeds", ".cl");
    for (size_t i = 0; i < seeds.count; i++) {
        const Case *c = test_load(seeds.at[i]);
        Check check = test_check(c);
        add_parent(c, &check);
        if (check.steps <= MOST_PARENT_STEPS) assert_int_equal(generator_add(generator, c, true, NULL), STATUS_OK);
    }
    for (uint64_t n = 0; n < MUTANT_PARENTS; n++) {
        Mutant mutant;
        assert_true(generator_make(generator, test_arena(), n, &mutant));
        add_parent(mutant.c, &mutant.check);
    }
    generator_free(generator);
    return 0;
}

static const OpenValue *open_value_at(const Allowed *allowed, size_t offset) {
    for (size_t i = 0; i < allowed->open.count; i++) {
        const OpenValue *value = &allowed->open.at[i];
        if (offset >= value->offset && offset < value->offset + scalar_size(value->scalar)) return value;
    }
    return NULL;
}

/* Exact bytes are equal, and where either allows a range of floats, the two have a value in common. */
static bool results_agree(const Allowed *a, const Allowed *b) {
    for (size_t at = 0; at < a->size; at++) {
        if (at >= b->size) return false;
        if (a->bytes[at] == b->bytes[at] || (a->ignored && a->ignored[at]) || (b->ignored && b->ignored[at])) continue;
        const OpenValue *first = open_value_at(a, at), *second = open_value_at(b, at);
        const OpenValue *range = first ? first : second;
        if (!range) return false;
        if (range->may_be_nan || (second && second->may_be_nan)) continue;
        const Allowed *other = first ? b : a;
        double value = scalar_to_real(range->scalar, scalar_load(range->scalar, other->bytes + range->offset));
        bool overlap = first && second ? first->low <= second->high && second->low <= first->high
                                       : range->low <= value && value <= range->high;
        if (!overlap) return false;
    }
    return true;
}

static bool keeps_results(const Case *before, const Check *old, const Case *after, const Check *now) {
    for (size_t i = 0; i < before->buffers.count; i++) {
        size_t j = 0;
        while (j < after->buffers.count && !string_equal(before->buffers.at[i].name, after->buffers.at[j].name)) j++;
        if (j == after->buffers.count || !results_agree(&old->allowed[i], &now->allowed[j])) return false;
    }
    return true;
}

/* NULL if the step has every property. */
static const char *fault_of(Arena *arena, const Mutation *mutation, const Parent *parent, const Step *step) {
    const CheckedCase *before = &parent->checked, *after = &step->checked;
    if (!string_equal(case_print(arena, before->c), parent->text)) return "it changed the parent";
    if (step->outcome != STEP_ADMITTED) return NULL;
    if (mutation->keeps_result && !keeps_results(before->c, &before->check, after->c, &after->check))
        return "it claims to keep the result, and did not";

    const char *text = case_print(arena, after->c);
    Case *reread = NULL;
    Error error;
    if (case_parse(arena, "mutant.cl", string_bytes(text), NULL, &reread, &error) != STATUS_OK)
        return string_format(arena, "its text does not parse: %s", error.text);
    if (reread->source_extended) return "its text uses an extension of Clang's";
    Check check = step_check(arena, reread, DEFAULT_LIMITS.steps);
    if (check.verdict != CHECK_DEFINED)
        return string_format(arena, "its text is not defined: %s", check.problem.message);
    if (!keeps_results(after->c, &after->check, reread, &check)) return "its text has another result";
    const char *printed = program_text(arena, after->c->program), *again = program_text(arena, reread->program);
    size_t same = 0;
    while (printed[same] && printed[same] == again[same]) same++;
    while (same > 0 && printed[same - 1] != '\n') same--;
    if (case_program_hash(reread) == case_program_hash(after->c)) return NULL;
    return string_format(arena, "its text\n%.200s\nreads back as\n%.200s", printed + same, again + same);
}

static void test_mutation(void **state) {
    const Mutation *mutation = *state;
    const char *rounds = getenv("MUTATION_ROUNDS");
    size_t wanted = rounds ? strtoul(rounds, NULL, 10) : ADMISSIONS;
    size_t outcomes[STEP_NOT_DEFINED + 1] = {0};
    for (uint64_t n = 0; outcomes[STEP_ADMITTED] < wanted && n < wanted * TRIES_AN_ADMISSION; n++) {
        Rng rng = {hash_mix(hash_string(mutation->name), n)};
        const Parent *parent = &parents.at[rng_below(&rng, parents.count)];
        const Case *donor = parents.at[rng_below(&rng, parents.count)].checked.c;
        Arena arena = {0};
        Step step;
        step_take(&arena, &parent->checked, mutation, donor, &rng, &step);
        outcomes[step.outcome]++;
        if (rounds && *step.why.text) print_message("%s, try %ju: %s\n", mutation->name, (uintmax_t)n, step.why.text);
        const char *fault = fault_of(&arena, mutation, parent, &step);
        if (fault)
            fail_msg("%s, try %ju: %s\n--- parent\n%s\n--- mutant\n%s", mutation->name, (uintmax_t)n, fault,
                     parent->text, step.outcome == STEP_ADMITTED ? case_print(&arena, step.checked.c) : "");
        arena_free(&arena);
    }
    if (rounds)
        print_message("%s: admitted %zu, no site %zu, gave up %zu, invalid %zu, too costly %zu, not defined %zu\n",
                      mutation->name, outcomes[STEP_ADMITTED], outcomes[STEP_NO_SITE], outcomes[STEP_GAVE_UP],
                      outcomes[STEP_INVALID], outcomes[STEP_TOO_COSTLY], outcomes[STEP_NOT_DEFINED]);
    if (!outcomes[STEP_ADMITTED]) fail_msg("%s is never admitted", mutation->name);
    if (outcomes[STEP_INVALID] > 2 * outcomes[STEP_ADMITTED])
        fail_msg("%s mostly makes invalid programs", mutation->name);
}

static void test_names_are_distinct_and_described(void **state) {
    (void)state;
    StringList names = {0};
    for (size_t i = 0; i < mutation_count; i++) {
        const char *name = mutations[i]->name;
        assert_false(strings_contain(names, name));
        assert_non_null(strchr(name, '-'));
        assert_int_equal(strspn(name, "abcdefghijklmnopqrstuvwxyz0123456789-"), strlen(name));
        assert_true(*mutations[i]->summary && mutations[i]->weight > 0);
        list_push(test_arena(), &names, name);
    }
}

int main(void) {
    const char *only = getenv("MUTATION_ONLY");
    LIST(struct CMUnitTest) tests = {0};
    list_push(test_arena(), &tests, (struct CMUnitTest)cmocka_unit_test(test_names_are_distinct_and_described));
    for (size_t i = 0; i < mutation_count; i++)
        if (!only || string_starts_with(mutations[i]->name, only))
            list_push(test_arena(), &tests,
                      (struct CMUnitTest){.name = mutations[i]->name,
                                          .test_func = test_mutation,
                                          .initial_state = (void *)mutations[i]});
    return _cmocka_run_group_tests("mutations", tests.at, tests.count, make_parents, NULL);
}
