/* A report's shell scripts: repro.sh for a compiler that is run as a command, and bisect.sh for `git bisect run`. */
#include "fuzzer/report/paths.h"
#include "fuzzer/report/quote.h"
#include "fuzzer/report/writers.h"
#include "fuzzer/target/compiler.h"

#include <glib.h>
#include <string.h>

/* One word for the shell, in which only the home folder, {in} and {out} are expanded. */
static const char *script_word(Arena *arena, const char *word) {
    const char *from_home = paths_from_home(arena, word);
    g_autoptr(GString) quoted = g_string_new(quote_shell(arena, from_home));
    if (!string_equal(from_home, word)) g_string_replace(quoted, "~/", "'\"$HOME\"'/", 0);
    g_string_replace(quoted, "{in}", "'\"$in\"'", 0);
    g_string_replace(quoted, "{out}", "'\"$out\"'", 0);
    const char *start = quoted->str + (string_starts_with(quoted->str, "''\"") ? 2 : 0);
    return string_slice(arena, start, strlen(start) - (string_ends_with(start, "\"''") ? 2 : 0));
}

static void write_steps(Text *out, StringList words, const char *indent, const char *first_program) {
    text_format(out, "%sstep", indent);
    for (size_t i = 0; i < words.count; i++) {
        if (string_equal(words.at[i], "&&"))
            text_format(out, "\n%sstep", indent);
        else
            text_format(out, " %s", i == 0 && first_program ? first_program : script_word(out->arena, words.at[i]));
    }
    text_add(out, "\n");
}

/* clang-format off */
static const char step_function[] =
    "in=$(dirname \"$0\")/kernel.cl\n"
    "work=$(mktemp -d) || exit 2\n"
    "trap 'rm -rf \"$work\"' EXIT\n"
    "out=$work/out\n"
    "\n"
    "step() {\n"
    "    if [ -n \"$root\" ]; then timeout 60 \"$root\" \"$@\"; else timeout 60 \"$@\"; fi\n"
    "    case $? in\n"
    "    0) ;;\n"
    "    124) echo 'FAIL: it hangs'; exit 1 ;;\n"
    "    126 | 127) echo \"cannot test: $1 is absent\"; exit 2 ;;\n"
    "    *) echo \"FAIL: $1 fails\"; exit 1 ;;\n"
    "    esac\n"
    "}\n"
    "\n";
/* clang-format on */

const char *repro_script(Arena *arena, const Facts *facts) {
    const Target *compiler = facts_compiler(facts);
    StringList words = compiler_words(arena, compiler->command, facts_build_options(arena, facts));
    Text out = {.arena = arena};
    text_format(&out,
                "#!/bin/sh\n# %s\n#\n#   sh repro.sh [COMPILER]\n#\n"
                "# Exits with 0 if kernel.cl compiles, 1 if it does not, and 2 if the compiler is absent.\n",
                quote_c_comment(arena, facts_title(arena, facts)));
    text_add(&out, "HOME=${HOME:-$(getent passwd \"$(id -u)\" | cut -d: -f6)}\n");
    text_format(&out, "compiler=%s\nroot=\n", script_word(arena, words.at[0]));
    if (compiler->launcher)
        text_format(
            &out, "# It was found in a private root, which this program enters.\nroot=%s\n[ -x \"$root\" ] || root=\n",
            script_word(arena, compiler->launcher));
    text_add(&out, "[ $# = 0 ] || compiler=$1 root=\n");
    for (size_t i = 0; i < compiler->environment.count; i++)
        text_format(&out, "export %s\n", script_word(arena, compiler->environment.at[i]));
    text_add(&out, step_function);
    write_steps(&out, words, "", "\"$compiler\"");
    if (compiler->validator) {
        text_add(&out, "if [ \"$(od -An -N4 -tx4 \"$out\" 2>/dev/null)\" = ' 07230203' ]; then # SPIR-V\n");
        write_steps(&out, compiler_words(arena, compiler->validator, ""), "    ", NULL);
        text_add(&out, "fi\n");
    }
    text_add(&out, "echo PASS\n");
    return text_string(&out);
}

/* clang-format off */
static const char bisect_head[] =
    "#!/bin/sh\n"
    "# The test for `git bisect run` in a driver's source tree:\n"
    "#\n"
    "#   git bisect run sh /path/to/bisect.sh %s [BUILD COMMAND...]\n"
    "#\n"
    "# %s\n"
    "# Exits with 0 if the case passes, 1 if it fails as reported, and 125 if this commit cannot tell:\n"
    "# it does not build, does not start, or fails in another way.\n"
    "if [ $# = 0 ]; then\n"
    "    sed -n '2,8s/^# \\{0,1\\}//p' \"$0\" >&2\n"
    "    exit 255 # ends the bisection\n"
    "fi\n"
    "here=$(dirname \"$0\")\n"
    "subject=$1\n"
    "shift\n"
    "[ $# = 0 ] || \"$@\" || exit 125\n"
    "work=$(mktemp -d) || exit 255\n"
    "trap 'rm -rf \"$work\"' EXIT\n";

static const char bisect_driver[] =
    "[ -e \"$subject\" ] || exit 125\n"
    "${CC:-cc} \"$here/repro.c\" -lOpenCL -o \"$work/repro\" || exit 255\n"
    "OCL_ICD_VENDORS=$(realpath \"$subject\") \"$work/repro\" %s >\"$work/log\" 2>&1\n"
    "status=$?\n"
    "cat \"$work/log\"\n"
    "grep -aq '^building$' \"$work/log\" || exit 125\n";

static const char bisect_compiler[] =
    "sh \"$here/repro.sh\" \"$subject\" >\"$work/log\" 2>&1\n"
    "status=$?\n"
    "cat \"$work/log\"\n"
    "[ $status != 2 ] || exit 125\n";
/* clang-format on */

/* A command that succeeds if the reproducer's log and status show the reported kind of failure. */
static const char *same_failure_test(const Facts *facts) {
    Verdict verdict = facts->finding.verdict;
    if (verdict == VERDICT_HANG) return "grep -aq 'FAIL: it hangs' \"$work/log\"";
    if (facts_compiler(facts)) return "! grep -aq 'FAIL: it hangs' \"$work/log\"";
    if (verdict == VERDICT_WRONG_RESULT) return "grep -aq 'FAIL: wrong result' \"$work/log\"";
    if (verdict == VERDICT_BUILD_ERROR || verdict == VERDICT_API_ERROR)
        return "grep -aq -e 'FAIL: line' -e 'FAIL: the program does not build' \"$work/log\"";
    /* A driver that only printed a fatal error went on to fail in some way of its own. */
    if (verdict == VERDICT_CRASH && *facts->outcome.backtrace) return "! grep -aq 'FAIL: ' \"$work/log\"";
    return "true";
}

const char *bisect_script(Arena *arena, const Facts *facts) {
    Text out = {.arena = arena};
    if (facts_compiler(facts)) {
        text_format(&out, bisect_head, "COMPILER", "COMPILER is the program that the command builds.");
        text_add(&out, bisect_compiler);
    } else {
        text_format(&out, bisect_head, "DRIVER", "DRIVER is the .icd file or the library that the command builds.");
        text_format(&out, bisect_driver, quote_shell(arena, facts->target->platform));
    }
    text_format(&out, "[ $status != 0 ] || exit 0\n%s && exit 1\nexit 125\n", same_failure_test(facts));
    return text_string(&out);
}
