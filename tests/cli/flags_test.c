/* Flags, help and usage errors, as a user meets them. */
#include "core/base/file.h"
#include "core/base/printable.h"
#include "core/base/version.h"
#include "tests/support/support.h"

static const char *const commands[] = {
#define COMMAND(name) #name,
#include "fuzzer/cli/commands.def"
#undef COMMAND
};

static void every_command_has_help_and_a_version(void **state) {
    (void)state;
    Ran overview = RUN("cldiverge", "--help");
    assert_status(overview, 0);
    for (size_t i = 0; i < COUNT_OF(commands); i++) {
        assert_contains(overview.out, string_format(test_arena(), "\n  %s ", commands[i]));
        Ran help = RUN("cldiverge", commands[i], "--no-such-flag", "--help");
        assert_status(help, 0);
        assert_contains(help.out, string_format(test_arena(), "Usage: cldiverge %s", commands[i]));
        assert_string_equal(RUN("cldiverge", commands[i], "--version").out, "cldiverge " CLDIVERGE_VERSION "\n");
    }
}

static void the_manual_names_every_flag(void **state) {
    (void)state;
    const char *manual = test_read("docs/commands.md");
    for (size_t i = 0; i < COUNT_OF(commands); i++) {
        assert_contains(manual, string_format(test_arena(), "\n## %s\n", commands[i]));
        StringList lines = string_split(test_arena(), RUN("cldiverge", commands[i], "--help").out, "\n");
        for (size_t l = 0; l < lines.count; l++) {
            StringList words = string_split(test_arena(), lines.at[l], " =");
            const char *flag = words.count > 1 ? words.at[string_ends_with(words.at[0], ",")] : "";
            if (string_starts_with(flag, "--")) assert_contains(manual, flag);
        }
    }
}

static void mistakes_are_named_and_make_no_folder(void **state) {
    (void)state;
    const char *out = path_join(test_arena(), test_folder(), "out");
    const struct {
        const char *words[7], *message;
    } mistakes[] = {
        {{NULL}, "Usage: cldiverge COMMAND"},
        {{"fuz"}, "did you mean 'fuzz'?"},
        {{"fuzz"}, "missing -o DIR"},
        {{"fuzz", "-o"}, "-o needs a value"},
        {{"fuzz", "-o", "--json"}, "-o needs a value"},
        {{"fuzz", "-o", out, "--tiem", "1m"}, "did you mean '--time'?"},
        {{"fuzz", "-o", out, "-only", "loop"}, "did you mean '--only'?"},
        {{"fuzz", "-o", out, "--time", "soon"}, "such as 90s"},
        {{"fuzz", "-o", out, "--time=0"}, "above zero"},
        {{"fuzz", "-o", out, "--time", "5ms"}, "not '5ms'"},
        {{"fuzz", "-o", out, "--cases", "-1"}, "whole number"},
        {{"fuzz", "-o", out, "--cases", "0"}, "at least 1"},
        {{"fuzz", "-o", out, "--seed", "99999999999999999999"}, "whole number"},
        {{"fuzz", "-o", out, "-j99999"}, "at most"},
        {{"fuzz", "-o", out, "--json=yes"}, "takes no value"},
        {{"fuzz", "-o", out, "--shard", "2"}, "needs I/N"},
        {{"fuzz", "-o", out, "--shard", "2/2"}, "the last is 1/2"},
        {{"fuzz", "-o", out, "--only", "lop"}, "did you mean 'loop'?"},
        {{"fuzz", "-o", out, "--", "-missing.cl"}, "-missing.cl"},
        {{"fuzz", "-o", out, test_folder()}, "holds no .cl file"},
        {{"findings"}, "missing DIR"},
        {{"findings", "a", "b"}, "unexpected operand 'b'"},
        {{"findings", out}, "there is no such folder"},
        {{"merge", "-o", out, test_folder()}, "it has no campaign.db"},
    };
    for (size_t i = 0; i < COUNT_OF(mistakes); i++) {
        const char *const *words = mistakes[i].words;
        Ran ran = RUN("cldiverge", words[0], words[1], words[2], words[3], words[4]);
        assert_status(ran, 2);
        assert_contains(ran.err, mistakes[i].message);
        assert_string_equal(ran.out, "");
        assert_false(file_exists(out));
    }
}

static void lost_output_is_an_error(void **state) {
    (void)state;
    Ran ran = RUN("sh", "-c", "\"$0\" --help >/dev/full", test_built("cldiverge"));
    assert_status(ran, 2);
    assert_contains(ran.err, "cannot write the output");
}

#define REPLACED "\xef\xbf\xbd"

static void foreign_text_cannot_steer_a_terminal(void **state) {
    (void)state;
    Arena *arena = test_arena();
    assert_string_equal(printable(arena, "caf\xc3\xa9\t\xf0\x9f\x90\x9b\r\n"), "caf\xc3\xa9\t\xf0\x9f\x90\x9b\n");
    assert_string_equal(printable(arena, "\033[2J\xc2\x9b"), REPLACED "[2J" REPLACED);
    assert_string_equal(printable(arena, "\xc0\xaf|\xed\xa0\x80|\xe2\x82"),
                        REPLACED REPLACED "|" REPLACED REPLACED REPLACED "|" REPLACED REPLACED);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(every_command_has_help_and_a_version),  cmocka_unit_test(the_manual_names_every_flag),
        cmocka_unit_test(mistakes_are_named_and_make_no_folder), cmocka_unit_test(lost_output_is_an_error),
        cmocka_unit_test(foreign_text_cannot_steer_a_terminal),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
