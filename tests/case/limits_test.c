/* Input past a limit is refused with the flag that raises it, and input that would exhaust Clang costs only a child. */
#include "core/base/file.h"
#include "tests/support/support.h"

#include <sys/stat.h>

static const char *repeat(const char *part, size_t count) {
    Text text = {.arena = test_arena()};
    for (size_t i = 0; i < count; i++) text_add(&text, part);
    return text_string(&text);
}

static const char *kernel_with(const char *before, const char *body) {
    return string_format(test_arena(),
                         "%s//@ buffer o int[1]\n//@ run k(o) global 1\nkernel void k(global int *o) { %s }\n", before,
                         body);
}

/* Under a cap on CPU time, so that a limit that does not hold fails the test rather than the machine. */
static Ran check_capped(const char *path, const char *flag) {
    return RUN("prlimit", "--cpu=20", test_built("cldiverge"), "check", flag ? flag : "--max-expansion=50000", path);
}

static void assert_refused(const char *text, const char *flag, const char *message) {
    Ran ran = check_capped(test_file("a.cl", text), flag);
    assert_status(ran, 2);
    assert_contains(ran.err, message);
}

static const char *doubling_macros(void) {
    Text text = {.arena = test_arena()};
    text_add(&text, "#define M0 o[0]++;\n");
    for (int i = 1; i <= 40; i++) text_format(&text, "#define M%d M%d M%d\n", i, i - 1, i - 1);
    return text_string(&text);
}

static void sizes(void **state) {
    (void)state;
    assert_refused(kernel_with("", ""), "--max-source-bytes=20", "see --max-source-bytes");
    assert_refused(kernel_with("//@ buffer b long[2305843009213693953]\n", ""), NULL, "see --max-buffer-bytes");
    assert_refused(kernel_with("//@ image b 4294967296x4294967296 rgba int\n", ""), NULL, "see --max-buffer-bytes");
    assert_refused(kernel_with("//@ run k(o) global 4294967296x4294967296\n", ""), NULL, "see --max-work-items");
    assert_refused(kernel_with("//@ buffer b char[77]\n", ""), "--max-buffer-bytes=80",
                   "a.cl:2: with o the buffers take more than 80");
    assert_status(check_capped(test_file("a.cl", kernel_with("//@ buffer b char[76]\n", "")), "--max-buffer-bytes=80"),
                  0);
}

static void expansion(void **state) {
    (void)state;
    assert_status(check_capped(test_file("a.cl", kernel_with(doubling_macros(), "M12")), NULL), 0);
    assert_refused(kernel_with(doubling_macros(), "M14"), NULL, "more than 50000 tokens; see --max-expansion");
    assert_refused(kernel_with(doubling_macros(), "M40"), NULL, "see --max-expansion");
    assert_refused(kernel_with("", "int a[1 << 30] = {[(1 << 30) - 1] = 1};"), NULL, "see --max-expansion");
}

static void nesting(void **state) {
    (void)state;
    Arena *arena = test_arena();
    assert_status(
        check_capped(test_file("a.cl", kernel_with("", string_format(arena, "o[0] = %s1;", repeat("!", 900)))), NULL),
        0);
    assert_refused(kernel_with("", string_format(arena, "o[0] = %s1;", repeat("1 + ", 1100))), NULL,
                   "a.cl:3: the code is nested more than 1000");
    assert_refused(kernel_with("", repeat("{", 20000)), NULL, "nested");
    assert_refused(kernel_with("", string_format(arena, "o[0] = %s1;", repeat("!", 40000))), NULL, "nested");
    assert_refused(kernel_with("", string_format(arena, "o[0] = %s1;", repeat("sizeof ", 1500))), NULL, "nested");
    assert_refused(kernel_with("", string_format(arena, "%s;", repeat("if (1); else ", 8000))), NULL, "nested");
}

static void structs_that_double(void **state) {
    (void)state;
    Text text = {.arena = test_arena()};
    text_add(&text, "typedef union { char a; } U0;\n");
    for (int i = 1; i <= 60; i++) text_format(&text, "typedef union { U%d a, b; } U%d;\n", i - 1, i);
    Ran ran = check_capped(test_file("a.cl", kernel_with(text_string(&text), "U60 u;")), NULL);
    assert_status(ran, 4);
    assert_contains(ran.out, "too many members");
}

static void includes_that_never_end(void **state) {
    (void)state;
    assert_refused(kernel_with("#include \"/dev/zero\"\n", ""), NULL,
                   "a.cl:1: the included /dev/zero is not a plain file");
    const char *path = test_file("a.cl", kernel_with("#define NAME \"pipe\"\n#include NAME\n", ""));
    assert_int_equal(mkfifo(path_join(test_arena(), path_folder(test_arena(), path), "pipe"), 0600), 0);
    Ran ran = check_capped(path, NULL);
    assert_status(ran, 2);
    assert_contains(ran.err, "not a plain file");
}

static void debugging_pragmas_do_nothing(void **state) {
    (void)state;
    assert_status(check_capped(test_file("a.cl", kernel_with("#pragma clang __debug crash\n", "")), NULL), 0);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(sizes),
        cmocka_unit_test(expansion),
        cmocka_unit_test(nesting),
        cmocka_unit_test(structs_that_double),
        cmocka_unit_test(includes_that_never_end),
        cmocka_unit_test(debugging_pragmas_do_nothing),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
