/* The part of repro.c that catches what kernels print, and holds it against the right text. */
#include "core/lang/format.h"
#include "fuzzer/report/repro.h"

/* clang-format off */
static const char catching[] =
    "static FILE *printed;\n"
    "\n"
    "/* Until check_printed(), standard output goes to a file. */\n"
    "static void catch_printed(void) {\n"
    "    fflush(stdout);\n"
    "    messages = dup(1);\n"
    "    if (!(printed = tmpfile()) || dup2(fileno(printed), 1) < 0) exit(2);\n"
    "}\n"
    "\n";

static const char in_order[] =
    "/* A NUL in `want` stands for any characters. */\n"
    "static int is_right(const char *want, size_t wanted, const char *got, size_t size) {\n"
    "    for (; wanted && size && *want && *want == *got; wanted--, size--) want++, got++;\n"
    "    if (!wanted || *want) return !wanted && !size;\n"
    "    size_t fixed = strnlen(want + 1, wanted - 1);\n"
    "    if (fixed == wanted - 1) return size >= fixed && !memcmp(got + size - fixed, want + 1, fixed);\n"
    "    const char *next = memmem(got, size, want + 1, fixed);\n"
    "    return next && is_right(want + 1, wanted - 1, next, size - (size_t)(next - got));\n"
    "}\n"
    "\n";

static const char in_any_order[] =
    "/* Work-items may mix their characters, so these are only counted. A NUL in `want` allows more of any. */\n"
    "static int is_right(const char *want, size_t wanted, const char *got, size_t size) {\n"
    "    long missing[256] = {0};\n"
    "    for (size_t i = 0; i < wanted; i++) missing[(unsigned char)want[i]] += want[i] != 0;\n"
    "    for (size_t i = 0; i < size; i++) missing[(unsigned char)got[i]]--;\n"
    "    for (int c = 0; c < 256; c++)\n"
    "        if (missing[c] > 0 || (missing[c] < 0 && !memchr(want, 0, wanted))) return 0;\n"
    "    return 1;\n"
    "}\n"
    "\n";

static const char checking[] =
    "static void check_printed(void) {\n"
    "    static char got[1 << 22];\n"
    "    fflush(stdout);\n"
    "    dup2(messages, 1);\n"
    "    close(messages);\n"
    "    messages = STDOUT_FILENO;\n"
    "    rewind(printed);\n"
    "    size_t size = fread(got, 1, sizeof got, printed);\n"
    "    fclose(printed);\n"
    "    if (is_right(want_printed, sizeof want_printed - 1, got, size)) return;\n"
    "    wrong++;\n"
    "    printf(\"it printed:\\n%.*s\\nexpected:\\n\", (int)size, got);\n"
    "    for (size_t i = 0; i + 1 < sizeof want_printed; i++) putchar(want_printed[i] ? want_printed[i] : '*');\n"
    "    putchar('\\n');\n"
    "}\n"
    "\n";
/* clang-format on */

void repro_write_printed(Text *out, const Printed *printed) {
    enum { LONGEST_LINE = 80 };
    Bytes text = printed->text;
    text_format(out, "static const char want_printed[] =%s", text.size ? "" : " \"\"");
    for (size_t start = 0, end = 1; end <= text.size; end++) {
        if (end < text.size && text.at[end - 1] != '\n' && end - start < LONGEST_LINE) continue;
        text_format(out, "\n    %s", string_quote(out->arena, (Bytes){text.at + start, end - start}));
        start = end;
    }
    text_format(out, ";\n%s%s%s", catching, printed->mixed ? in_any_order : in_order, checking);
}
