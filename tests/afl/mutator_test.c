/* cldiverge-mutator.so, loaded and called as afl-fuzz does. Under SANITIZE=1 this also shows that it does not leak. */
#include "tests/support/support.h"

#include "fuzzer/afl/mutator/hooks.h"
#include "generators/generator.h"

#include <dlfcn.h>
#include <fcntl.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

enum { MOST_SIZE = 1 << 20 };

static void *library;

#define HOOK(name) ((__typeof__(&afl_custom_##name))dlsym(library, "afl_custom_" #name))

static int load_library(void **state) {
    (void)state;
    library = dlopen(test_built("cldiverge-mutator.so"), RTLD_NOW);
    if (!library) fail_msg("%s", dlerror());
    return 0;
}

static void *start(const char *only, unsigned seed) {
    setenv("CLDIVERGE_ONLY", only, 1);
    return HOOK(init)(NULL, seed);
}

static const char *fuzz(void *mutator, Bytes input, Bytes other, size_t most_size) {
    const uint8_t *out = NULL;
    size_t size = HOOK(fuzz)(mutator, input.at, input.size, &out, other.at, other.size, most_size);
    assert_non_null(out);
    assert_true(size <= most_size);
    return string_slice(test_arena(), (const char *)out, size);
}

static Bytes seed_text(const char *name) {
    return string_bytes(test_read(string_format(test_arena(), "seeds/%s-working.cl", name)));
}

static void test_mutants_are_admitted_named_and_repeat(void **state) {
    (void)state;
    void *mutator = start("", 9), *twin = start("", 9);
    Bytes input = seed_text("matrixRotate");
    assert_int_not_equal(HOOK(fuzz_count)(mutator, input.at, input.size), 0);
    for (int i = 0; i < 5; i++) {
        const char *text = fuzz(mutator, input, (Bytes){0}, MOST_SIZE);
        assert_string_equal(text, fuzz(twin, input, (Bytes){0}, MOST_SIZE));
        const Case *c = test_parse(text);
        assert_int_equal(test_check(c).verdict, CHECK_DEFINED);
        const char *description = HOOK(describe)(mutator, 40);
        assert_true(string_starts_with(description, "op:") && strlen(description) <= 40);
        assert_contains(c->origin, string_split(test_arena(), description + 3, "+").at[0]);
    }
    assert_string_equal(fuzz(mutator, input, (Bytes){0}, 100), "");
    HOOK(deinit)(mutator);
    HOOK(deinit)(twin);
}

static void test_it_splices_from_the_other_entry(void **state) {
    (void)state;
    void *mutator = start("splice", 1);
    bool spliced = false;
    for (int i = 0; i < 10 && !spliced; i++)
        spliced = strstr(fuzz(mutator, seed_text("memset0_32"), seed_text("Build_testg1"), MOST_SIZE), "tool_distance");
    assert_true(spliced);
    HOOK(deinit)(mutator);
}

static void test_trimming_keeps_the_case_admitted_and_its_features(void **state) {
    (void)state;
    const char *text = "//@ origin a test\n//@ buffer out int[4]\n//@ run k(out) global 4 local 2\n"
                       "__kernel void k(__global int *out) {\n"
                       "    int x = get_global_id(0);\n"
                       "    x += 1;\n    x += 2;\n    x += 3;\n    x += 4;\n    x += 5;\n    x += 6;\n    x += 7;\n"
                       "    out[get_global_id(0)] = x;\n"
                       "}\n";
    const Case *before = test_parse(text);
    text = case_print(test_arena(), before);
    void *mutator = start("", 1);
    assert_int_equal(HOOK(init_trim)(mutator, (const uint8_t *)text, strlen(text)), 1);
    const uint8_t *out = NULL;
    size_t size = HOOK(trim)(mutator, &out);
    assert_in_range(size, 1, strlen(text) - 40);
    const Case *after = test_parse(string_slice(test_arena(), (const char *)out, size));
    assert_int_equal(HOOK(post_trim)(mutator, 1), 1);
    HOOK(deinit)(mutator);

    Check old = test_check(before), now = test_check(after);
    assert_int_equal(now.verdict, CHECK_DEFINED);
    HashList a = case_features(test_arena(), before, &old), b = case_features(test_arena(), after, &now);
    assert_int_equal(a.count, b.count);
    assert_memory_equal(a.at, b.at, a.count * sizeof *a.at);
}

static Bytes damaged(Bytes text, Rng *rng) {
    uint8_t *bytes = arena_copy(test_arena(), text.at, text.size);
    for (size_t left = rng_below(rng, 4); left > 0; left--) {
        size_t at = rng_below(rng, text.size);
        bytes[at] = (uint8_t)rng_next(rng);
    }
    return (Bytes){bytes, rng_one_in(rng, 3) ? rng_below(rng, text.size) : text.size};
}

static void feed_garbage(void *mutator) {
    Bytes seed = seed_text("memset0_128");
    Rng rng = {4};
    for (int i = 0; i < 60; i++) {
        Bytes input = damaged(seed, &rng), other = damaged(seed, &rng);
        HOOK(fuzz_count)(mutator, input.at, input.size);
        HOOK(init_trim)(mutator, input.at, input.size);
        const char *text = fuzz(mutator, input, other, MOST_SIZE);
        if (*text) assert_int_equal(test_check(test_parse(text)).verdict, CHECK_DEFINED);
        assert_non_null(HOOK(describe)(mutator, 10));
    }
    Text deep = {.arena = test_arena()};
    text_add(&deep, "//@ run k() global 1\nkernel void k(void) { int x = ");
    for (int i = 0; i < 100000; i++) text_add(&deep, "-(");
    const char *const unusable[] = {"", "kernel void k(global int *p) { *p = 1; }", text_string(&deep),
                                    "//@ run k() global 1\nkernel void k(void) { int x = 1 / (int)get_global_id(0); }"};
    for (size_t i = 0; i < COUNT_OF(unusable); i++)
        assert_string_equal(fuzz(mutator, string_bytes(unusable[i]), string_bytes(unusable[i]), MOST_SIZE), "");
}

static void test_any_bytes_are_taken_in_silence(void **state) {
    (void)state;
    const char *log = test_file("output.txt", "");
    (void)fflush(NULL);
    int out = dup(STDOUT_FILENO), err = dup(STDERR_FILENO), sink = open(log, O_WRONLY);
    dup2(sink, STDOUT_FILENO);
    dup2(sink, STDERR_FILENO);
    void *mutator = start("", 1);
    feed_garbage(mutator);
    HOOK(deinit)(mutator);
    (void)fflush(NULL);
    dup2(out, STDOUT_FILENO);
    dup2(err, STDERR_FILENO);
    close(out);
    close(err);
    close(sink);
    assert_string_equal(test_read(log), "");
}

static void test_an_unknown_name_leaves_it_idle(void **state) {
    (void)state;
    void *mutator = start("no-such-mutation", 1);
    assert_null(mutator);
    assert_string_equal(fuzz(mutator, seed_text("memset0_32"), (Bytes){0}, MOST_SIZE), "");
    HOOK(deinit)(mutator);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(test_mutants_are_admitted_named_and_repeat),
        cmocka_unit_test(test_it_splices_from_the_other_entry),
        cmocka_unit_test(test_trimming_keeps_the_case_admitted_and_its_features),
        cmocka_unit_test(test_any_bytes_are_taken_in_silence),
        cmocka_unit_test(test_an_unknown_name_leaves_it_idle),
    };
    return cmocka_run_group_tests(tests, load_library, NULL);
}
