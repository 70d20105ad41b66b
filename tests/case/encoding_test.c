/* Files as people save them give the same case as a clean one. */
#include "tests/support/support.h"

#include <iconv.h>
#include <string.h>

static const char clean[] = "// caf\u00e9\n//@ buffer out int[2] = 1 2\n//@ run k(out) global 1\n"
                            "kernel void k(global int *out) {\n    out[0] = 3;\n}\n";

static const char *replaced(const char *text, char old, const char *new) {
    Text result = {.arena = test_arena()};
    for (; *text; text++) text_add_bytes(&result, *text == old ? new : text, *text == old ? strlen(new) : 1);
    return text_string(&result);
}

static Bytes encoded(const char *encoding, const char *prefix, const char *text) {
    char *from = string_format(test_arena(), "%s%s", prefix, text);
    size_t left = strlen(from), capacity = 4 * left, room = capacity;
    char *start = arena_alloc(test_arena(), capacity, 1), *to = start;
    iconv_t converter = iconv_open(encoding, "UTF-8");
    assert_int_equal(iconv(converter, &from, &left, &to, &room), 0);
    iconv_close(converter);
    return (Bytes){(const uint8_t *)start, capacity - room};
}

static void assert_reads_as_clean(Bytes contents) {
    Case *c = NULL;
    Error error;
    if (case_parse(test_arena(), "a.cl", contents, NULL, &c, &error) != STATUS_OK) fail_msg("%s", error.text);
    assert_string_equal(c->source, clean);
    assert_int_equal(c->launches.at[0].line, 3);
}

static void encodings(void **state) {
    (void)state;
    static const char *const unicode[] = {"UTF-8", "UTF-16LE", "UTF-16BE", "UTF-32LE"};
    for (size_t i = 0; i < COUNT_OF(unicode); i++) {
        assert_reads_as_clean(encoded(unicode[i], "\ufeff", replaced(clean, '\n', "\r\n")));
    }
}

static void other_bytes_are_harmless_in_a_comment_and_named_in_code(void **state) {
    (void)state;
    Case *c = NULL;
    Error error;
    assert_int_equal(case_parse(test_arena(), "a.cl", encoded("ISO-8859-1", "", clean), NULL, &c, &error), STATUS_OK);
    assert_string_equal(strchr(c->source, '\n'), strchr(clean, '\n'));
    Bytes in_code = encoded("ISO-8859-1", "", replaced(clean, '3', "\u00a03"));
    assert_int_equal(case_parse(test_arena(), "a.cl", in_code, NULL, &c, &error), STATUS_INVALID);
    assert_contains(error.text, "a.cl:5");
    assert_contains(error.text, "U+FFFD");
    assert_int_equal(case_parse(test_arena(), "a.cl", encoded("UTF-16LE", "", clean), NULL, &c, &error),
                     STATUS_INVALID);
    assert_contains(error.text, "save it as UTF-8");
}

static void line_ends_and_spaces(void **state) {
    (void)state;
    assert_reads_as_clean(string_bytes(replaced(clean, '\n', "\r")));
    assert_reads_as_clean(string_bytes(replaced(clean, ' ', "\u00a0")));
    assert_reads_as_clean(string_bytes(replaced(clean, '(', "\u200b(")));
    assert_reads_as_clean((Bytes){(const uint8_t *)clean, strlen(clean) - 1});
}

static void what_is_not_text_is_refused(void **state) {
    (void)state;
    Case *c = NULL;
    Error error;
    Bytes bitcode = {(const uint8_t *)"BC\xc0\xde\x35\x14\0\0", 8};
    assert_int_equal(case_parse(test_arena(), "a.bc", bitcode, NULL, &c, &error), STATUS_INVALID);
    assert_contains(error.text, "a.bc: not a text file");
}

static void odd_paths(void **state) {
    (void)state;
    assert_non_null(test_load(test_file("mon noyau \u00e9t\u00e9 (1).cl", clean))->program);
    static const char *const names[] = {"-fplugin=a.so", "@options", "kernel.txt"};
    for (size_t i = 0; i < COUNT_OF(names); i++) {
        Case *c = NULL;
        assert_int_equal(case_parse(test_arena(), names[i], string_bytes(clean), NULL, &c, NULL), STATUS_OK);
        assert_non_null(program_function(c->program, "k"));
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(encodings),
        cmocka_unit_test(other_bytes_are_harmless_in_a_comment_and_named_in_code),
        cmocka_unit_test(line_ends_and_spaces),
        cmocka_unit_test(what_is_not_text_is_refused),
        cmocka_unit_test(odd_paths),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
