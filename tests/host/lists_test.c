/* Properties of the lists that the command-* mutations make, and of their reduction. No driver takes part. */
#include "fuzzer/target/calls.h"
#include "generators/generator.h"
#include "reducer/reducer.h"
#include "tests/support/support.h"

#include <string.h>

enum { MUTANTS = 64, LISTS_READ_BACK = 2 };

static const char seed[] = "//@ buffer out int[8] = iota\n//@ buffer in int[8] readonly = 3\n"
                           "//@ run k(out, in, int(1)) global 8\n"
                           "__kernel void k(__global int *out, __global const int *in, int n) {\n"
                           "    out[get_global_id(0)] ^= in[get_global_id(0)] ^ n;\n}\n";

static void expect_same_once_printed(const Case *c, const Check *check) {
    const char *text = case_print(test_arena(), c);
    const Case *again = test_parse(text);
    assert_string_equal(case_print(test_arena(), again), text);
    Check other = test_check(again);
    assert_int_equal(other.verdict, CHECK_DEFINED);
    for (size_t i = 0; i < c->buffers.count; i++)
        assert_memory_equal(other.allowed[i].bytes, check->allowed[i].bytes, check->allowed[i].size);
}

/* Notes each call. Every slot is filled before it is used. */
static void follow_calls(Arena *arena, const Case *c, bool *called) {
    CallList list = calls_of_case(arena, c, "");
    bool *filled = NEW_ARRAY(arena, bool, list.slots.count);
    for (const WireCall *call = list.calls.at; call < list.calls.at + list.calls.count; call++) {
        called[call->name] = true;
        for (const WireOperand *operand = call->operands; operand < call->operands + call->operand_count; operand++) {
            if (operand->kind == OPERAND_ADDRESS) filled[operand->number] = true;
            for (size_t i = 0; operand->kind == OPERAND_SLOTS && i < operand->count; i++)
                assert_true(filled[operand->list[i]]);
            if (operand->kind == OPERAND_SLOT)
                assert_true(filled[operand->number] || !list.slots.at[operand->number].type);
        }
        filled[call->result] = call->result != 0;
    }
}

static void lists_read_back_and_make_every_call(void **state) {
    (void)state;
    Generator *generator = NULL;
    const char *only[] = {"command"}, *without[] = {"command-link"};
    GeneratorOptions options = {.seed = 1, .only = {only, 1, 1}, .without = {without, 1, 1}};
    assert_int_equal(generator_new(&options, &generator, NULL), STATUS_OK);
    assert_int_equal(generator_add(generator, test_parse(seed), true, NULL), STATUS_OK);
    bool called[CALL_COUNT] = {[CALL_clCreateSampler] = true, [CALL_clReleaseSampler] = true}; /* the seed has none */
    bool *taken = NEW_ARRAY(test_arena(), bool, mutation_count);
    for (uint64_t n = 0; n < MUTANTS; n++) {
        Arena arena = {0};
        Mutant mutant;
        Rng rng = {n};
        assert_true(generator_make(generator, &arena, n, &mutant));
        for (size_t i = 0; i < generator_input_sets(&mutant); i++) {
            Case *c = NULL;
            Check check;
            if (!generator_vary_inputs(generator, &arena, &mutant, &rng, &c, &check)) continue;
            for (size_t m = 0; m < mutation_count; m++) taken[m] |= strstr(c->origin, mutations[m]->name) != NULL;
            assert_ptr_equal(c->program, mutant.c->program);
            if (i < LISTS_READ_BACK) expect_same_once_printed(c, &check);
            if (c->commands.count > 0) follow_calls(&arena, c, called);
        }
        arena_free(&arena);
    }
    for (CallName name = 0; name < CALL_COUNT; name++)
        if (!called[name]) fail_msg("no list calls %s", call_name(name));
    for (size_t m = 0; m < mutation_count; m++)
        if (mutations[m]->on_commands && !taken[m]) fail_msg("%s is never admitted", mutations[m]->name);
    generator_free(generator);
}

static void a_seed_with_no_kernel_gets_further_commands(void **state) {
    (void)state;
    const Case *parent = test_load("tests/host/cases/fill-image-rounding.cl");
    Generator *generator = NULL;
    assert_int_equal(generator_new(&(GeneratorOptions){.seed = 1}, &generator, NULL), STATUS_OK);
    assert_int_equal(generator_add(generator, parent, true, NULL), STATUS_OK);
    for (uint64_t n = 0; n < 8; n++) {
        Mutant mutant;
        assert_true(generator_make(generator, test_arena(), n, &mutant));
        assert_true(mutant.c->commands.count >= parent->commands.count);
        assert_string_equal(mutant.c->buffers.at[0].name, parent->buffers.at[0].name);
    }
    generator_free(generator);
}

/* Fails while a command with a pitch writes to the host. */
static Status reads_with_pitch(void *context, const Candidate *candidates, size_t count, bool *fails, Error *error) {
    (void)context, (void)error;
    for (size_t i = 0; i < count; i++) {
        const Case *c = candidates[i].c;
        fails[i] = false;
        for (size_t k = 0; k < c->commands.count; k++)
            fails[i] |= c->commands.at[k].kind == COMMAND_READ && c->commands.at[k].to.pitch[0];
    }
    return STATUS_OK;
}

static void reduction_leaves_the_one_command_and_no_kernel(void **state) {
    (void)state;
    ReduceOptions options = {
        .still_fails = reads_with_pitch, .batch = 8, .limits = DEFAULT_LIMITS, .wrong_result = true};
    Case *reduced = NULL;
    assert_int_equal(
        reduce_case(test_arena(), test_load("tests/host/cases/every-call.cl"), &options, &reduced, NULL, NULL),
        STATUS_OK);
    assert_string_equal(case_print(test_arena(), reduced), "//@ case 1\n"
                                                           "//@ host out int[4]\n"
                                                           "//@ image in 1x1 rgba uint\n"
                                                           "//@ read in to out pitch 16 size 1\n");
}

static void joined_lists_keep_their_results(void **state) {
    (void)state;
    const Case *parts[] = {test_load("tests/host/cases/sub-buffers-then-parent.cl"), test_parse(seed),
                           test_load("tests/host/cases/every-call.cl")};
    const Case *whole = test_parse(case_print(test_arena(), case_concatenate(test_arena(), parts, COUNT_OF(parts))));
    Check joined = test_check(whole);
    assert_int_equal(joined.verdict, CHECK_DEFINED);
    const Allowed *next = joined.allowed;
    for (size_t p = 0; p < COUNT_OF(parts); p++) {
        Check own = test_check(parts[p]);
        for (size_t i = 0; i < parts[p]->buffers.count; i++, next++)
            assert_memory_equal(next->bytes, own.allowed[i].bytes, next->size);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(lists_read_back_and_make_every_call),
        cmocka_unit_test(a_seed_with_no_kernel_gets_further_commands),
        cmocka_unit_test(reduction_leaves_the_one_command_and_no_kernel),
        cmocka_unit_test(joined_lists_keep_their_results),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
