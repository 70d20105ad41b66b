/* The README's commands work as written, and the manual's links lead somewhere. */
#include "core/base/file.h"
#include "tests/support/support.h"

#include <string.h>

/* The lines of the first code block after `heading`. */
static StringList commands_under(const char *heading) {
    const char *start = strstr(strstr(test_read("README.md"), heading), "```sh\n") + strlen("```sh\n");
    return string_split(test_arena(), string_slice(test_arena(), start, (size_t)(strstr(start, "```") - start)), "\n");
}

static const char *shortened(const char *command) {
    const char *time = strstr(command, "--time 10m");
    if (!time) return command;
    return string_format(test_arena(), "%.*s--cases 8 --seed 1 --no-reduce%s", (int)(time - command), command,
                         time + strlen("--time 10m"));
}

static void the_commands_run(void **state) {
    (void)state;
    if (!strstr(RUN("cldiverge", "devices").out, "pocl3")) skip();
    const char *folder = test_folder(), *build = path_folder(test_arena(), test_built("cldiverge"));
    assert_status(
        RUN("sh", "-c", "ln -s \"$1\" \"$0/build\" && ln -s \"$PWD/tests\" \"$PWD/corpus\" \"$0\"", folder, build), 0);

    const char *no_further_drivers = string_format(test_arena(), "CLDIVERGE_DRIVERS=%s", test_folder());
    StringList commands = commands_under("## Using it");
    assert_true(commands.count >= 5);
    for (size_t i = 0; i < commands.count; i++) {
        Ran ran = RUN(no_further_drivers, "env", "-C", folder, "sh", "-c", shortened(commands.at[i]));
        bool may_find = strstr(commands.at[i], " fuzz ") || strstr(commands.at[i], " explain ");
        if (ran.status != 1 || !may_find) assert_status(ran, 0);
    }
    assert_contains(test_read(path_join(test_arena(), folder, "report/report.md")), "wrong result");
}

static void the_make_targets_exist(void **state) {
    (void)state;
    const char *targets = RUN("MAKEFLAGS=", "make", "-s", "help").out;
    StringList commands = commands_under("# cldiverge");
    assert_true(commands.count >= 2);
    for (size_t i = 0; i < commands.count; i++)
        assert_contains(targets,
                        string_format(test_arena(), "\n%s ", string_split(test_arena(), commands.at[i], " ").at[1]));
}

static void links_lead_to_files(void **state) {
    (void)state;
    Arena *arena = test_arena();
    StringList pages = test_files("docs", ".md");
    list_push(arena, &pages, "README.md");
    list_push(arena, &pages, "CHANGELOG.md");
    for (size_t i = 0; i < pages.count; i++) {
        for (const char *link = strstr(test_read(pages.at[i]), "]("); link; link = strstr(link + 2, "](")) {
            const char *target = string_slice(arena, link + 2, strcspn(link + 2, ")#"));
            if (!strchr(target, ':') && !file_exists(path_join(arena, path_folder(arena, pages.at[i]), target)))
                fail_msg("%s links to %s, which is not there", pages.at[i], target);
        }
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_commands_run),
        cmocka_unit_test(the_make_targets_exist),
        cmocka_unit_test(links_lead_to_files),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
