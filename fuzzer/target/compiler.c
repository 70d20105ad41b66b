#include "fuzzer/target/compiler.h"

#include "core/base/file.h"
#include "fuzzer/target/installed.h"

#include <glib.h>
#include <stdlib.h>
#include <string.h>

/* Older ones have no SPIR-V target. */
enum { OLDEST_CLANG = 14, NEWEST_CLANG = 60 };

/* None if the command is empty, or has an open quotation mark. */
static StringList split(Arena *arena, const char *command) {
    StringList words = {0};
    g_auto(GStrv) parsed = NULL;
    if (!g_shell_parse_argv(command, NULL, &parsed, NULL)) return words;
    for (char **word = parsed; *word; word++) list_push(arena, &words, string_copy(arena, *word));
    return words;
}

StringList compiler_words(Arena *arena, const char *command, const char *options) {
    StringList given = split(arena, command), each = string_split(arena, options, " "), words = {0};
    for (size_t i = 0; i < given.count; i++) {
        if (string_equal(given.at[i], "{options}")) {
            for (size_t o = 0; o < each.count; o++) list_push(arena, &words, each.at[o]);
            continue;
        }
        g_autoptr(GString) word = g_string_new(given.at[i]);
        g_string_replace(word, "{options}", options, 0);
        list_push(arena, &words, string_copy(arena, word->str));
    }
    return words;
}

StringList compiler_programs(Arena *arena, const char *command) {
    StringList words = split(arena, command), programs = {0};
    for (size_t i = 0; i < words.count; i++)
        if (i == 0 || string_equal(words.at[i - 1], "&&")) list_push(arena, &programs, words.at[i]);
    return programs;
}

static bool is_on_path(const char *program) {
    g_autofree char *path = g_find_program_in_path(program);
    return path;
}

/* That of a private root is the newer, if there are two. */
static const char *find_validator(Arena *arena, bool is_in_root) {
    RootTools tools = installed_tools(arena);
    if (!tools.validator) return is_on_path("spirv-val") ? "spirv-val {out}" : NULL;
    g_autofree char *launcher = g_shell_quote(tools.launcher);
    return string_format(arena, "%s%s%s {out}", is_in_root ? "" : launcher, is_in_root ? "" : " ", tools.validator);
}

static Target *new_compiler(Arena *arena, const char *name, const char *command, const char *launcher) {
    Target *target = NEW(arena, Target);
    *target = (Target){.name = name, .spec = name, .icd = "", .command = command, .compile_only = true};
    target->launcher = launcher;
    target->installed_as = launcher ? name : NULL;
    target->validator = find_validator(arena, launcher);
    return target;
}

Status compiler_from_command(Arena *arena, const char *flag, const char *name, const char *command, Target **out,
                             Error *error) {
    static const char *operators[] = {"|", "||", ";", "&", "<", ">", ">>", "2>", "2>&1"};
    StringList words = split(arena, command);
    if (!words.count)
        return fail(error, STATUS_INVALID, "%s: the command is empty, or a quotation mark is never closed", flag);
    for (size_t i = 0; i < words.count; i++) {
        bool at_edge = i == 0 || i + 1 == words.count || string_equal(words.at[i - 1], "&&");
        if (strings_contain((StringList){.at = operators, .count = COUNT_OF(operators)}, words.at[i]) ||
            (at_edge && string_equal(words.at[i], "&&")))
            return fail(error, STATUS_INVALID,
                        "%s: no shell runs the command, so '%s' has no meaning there; put it in a script", flag,
                        words.at[i]);
    }
    if (!strstr(command, "{in}"))
        return fail(error, STATUS_INVALID, "%s: the command needs {in} where the source file goes", flag);
    *out = new_compiler(arena, name, command, NULL);
    return STATUS_OK;
}

Status compiler_default_translator(Arena *arena, Target **out, Error *error) {
    RootTools tools = installed_tools(arena);
    long in_root = tools.clang_version ? strtol(tools.clang_version, NULL, 10) : 0, major = NEWEST_CLANG;
    while (major >= OLDEST_CLANG && !is_on_path(string_format(arena, "clang-%ld", major))) major--;
    const char *clang = major >= OLDEST_CLANG ? string_format(arena, "clang-%ld", major) : "clang";
    if (in_root >= major) clang = tools.clang;
    if (clang != tools.clang && !is_on_path(clang))
        return fail(error, STATUS_INVALID,
                    "--route spirv needs a Clang: run `make drivers DRIVERS=sid`, or give --spirv-compiler");
    /* SPIR-V 1.2 is the newest that OpenCL 2.2 requires, so most drivers take it. */
    const char *command = string_format(
        arena, "%s -x cl -c -O2 --target=spirv64v1.2 -fno-crash-diagnostics {options} {in} -o {out}", clang);
    *out = new_compiler(arena, "clang-spirv", command, clang == tools.clang ? tools.launcher : NULL);
    (*out)->driver_version = clang == tools.clang ? tools.clang_version : clang + strcspn(clang, "0123456789");
    return STATUS_OK;
}

/* A compiler states no limits. These are the least that the full profile asks of a device, and that a compiler checks;
 * what only a launch would meet is unbounded. */
void compiler_describe(Arena *arena, Target *target) {
    static const char extensions[] = "cl_khr_byte_addressable_store cl_khr_fp64 cl_khr_global_int32_base_atomics "
                                     "cl_khr_global_int32_extended_atomics cl_khr_local_int32_base_atomics "
                                     "cl_khr_local_int32_extended_atomics";
    target->device_name = path_name(compiler_programs(arena, target->command).at[0]);
    if (!target->driver_version) target->driver_version = "";
    target->languages = 1 << 2 | 1 << 3;
    target->offers = (Needs){.doubles = true,
                             .floats = true,
                             .longs = true,
                             .images = true,
                             .rounded_divide_sqrt = true,
                             .addresses_64_bit = true,
                             .narrow_stores = true,
                             .extensions = string_split(arena, extensions, " "),
                             .group_size = 256,
                             .group_extent = {256, 256, 256},
                             .local_bytes = 32 << 10,
                             .constant_bytes = 64 << 10,
                             .largest_buffer = SIZE_MAX,
                             .parameter_bytes = 1024,
                             .printf_bytes = SIZE_MAX,
                             .variable_bytes = 64 << 10,
                             .constant_arguments = 8,
                             .read_images = 128,
                             .write_images = 8,
                             .samplers = 16,
                             .image_width = SIZE_MAX,
                             .image_height = SIZE_MAX};
}
