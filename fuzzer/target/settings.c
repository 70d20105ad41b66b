#include "fuzzer/target/settings.h"

#include "fuzzer/target/driver.h"

#include <glib.h>
#include <string.h>

static const char *route_names[ROUTE_COUNT] = {"source", "link", "binary", "spirv"};

/* Under these, a right result would be called wrong, or a valid program would be refused. */
static const struct {
    const char *pattern, *why;
} refused_options[] = {
    {"^-([DUI]|include)", "it changes the source, which the checker must see too; give -D or -I to cldiverge itself"},
    {"^-cl-single-precision-constant$", "it changes the source's meaning; put it in the case's options"},
    {"^-Werror", "a compiler may warn of a valid program"},
    {"^-cl-std=(?!CL(1\\.2|2\\.0|3\\.0)$)", "cases are in OpenCL C 1.2, so only CL1.2, CL2.0 and CL3.0 can take them"},
    {"^-(Ofast|f(fast|unsafe|finite|associative|reciprocal|approx|unsigned-char|no-signed|no-honor))",
     "the checker does not know what it allows; use the -cl- option of the same effect"},
};

const char *route_name(Route route) {
    return route_names[route];
}

bool route_named(const char *name, Route *out) {
    for (Route route = 0; route < (Route)ROUTE_COUNT; route++) {
        if (!string_equal(route_names[route], name)) continue;
        *out = route;
        return true;
    }
    return false;
}

bool settings_are_plain(const TargetSettings *settings) {
    return !settings->environment.count && !settings->options && settings->route == ROUTE_SOURCE;
}

const char *environment_find(StringList environment, const char *variable) {
    size_t size = strcspn(variable, "=");
    for (size_t i = 0; i < environment.count; i++)
        if (strncmp(environment.at[i], variable, size) == 0 && environment.at[i][size] == '=') return environment.at[i];
    return NULL;
}

StringList environment_with(Arena *arena, StringList environment, const char *setting) {
    const char *earlier = environment_find(environment, setting);
    StringList changed = {0};
    for (size_t i = 0; i < environment.count; i++)
        list_push(arena, &changed, environment.at[i] == earlier ? setting : environment.at[i]);
    if (!earlier) list_push(arena, &changed, setting);
    return changed;
}

bool environment_is_reserved(const char *setting) {
    static const char *const own[ROW_LIST] = {"OCL_ICD_VENDORS=", "OCL_ICD_FILENAMES=", "TMPDIR=", "XDG_CACHE_HOME="};
    bool reserved = environment_find(driver_list(own), setting);
    const Driver *driver;
    for (size_t i = 0; !reserved && (driver = driver_at(i)); i++)
        reserved = environment_find(driver_list(driver->caches_off), setting) ||
                   environment_find(driver_list(driver->in_worker), setting);
    return reserved;
}

const char *options_join(Arena *arena, const char *first, const char *more) {
    if (!first) first = "";
    if (!more || !*more) return first;
    StringList own = string_split(arena, first, " "), words = string_split(arena, more, " \t\r\n");
    Text joined = {.arena = arena};
    text_add(&joined, first);
    for (size_t i = 0; i < words.count; i++) {
        bool is_overruled = string_starts_with(words.at[i], "-cl-std=") && strstr(first, "-cl-std=");
        /* Other words may be halves of an option, as in -mllvm -a -mllvm -b. */
        bool is_repeated = string_starts_with(words.at[i], "-cl-") && strings_contain(own, words.at[i]);
        if (!is_overruled && !is_repeated) text_format(&joined, "%s%s", joined.size ? " " : "", words.at[i]);
    }
    return text_string(&joined);
}

static Status take_variable(Arena *arena, TargetSettings *settings, const char *setting, Error *error) {
    if (!g_regex_match_simple("^[A-Za-z_][A-Za-z0-9_]*=", setting, G_REGEX_RAW, 0))
        return fail(error, STATUS_INVALID,
                    "--env needs VAR=VALUE, with only letters, digits and '_' before the '=', not '%s'", setting);
    if (environment_is_reserved(setting))
        return fail(error, STATUS_INVALID,
                    "--env cannot set %.*s: cldiverge sets it, to load one driver only and to keep its caches off",
                    (int)strcspn(setting, "="), setting);
    settings->environment = environment_with(arena, settings->environment, setting);
    return STATUS_OK;
}

static Status take_options(Arena *arena, TargetSettings *settings, const char *text, Error *error) {
    StringList words = string_split(arena, text, " \t\r\n");
    for (size_t i = 0; i < words.count; i++)
        for (size_t r = 0; r < COUNT_OF(refused_options); r++)
            if (g_regex_match_simple(refused_options[r].pattern, words.at[i], G_REGEX_RAW, 0))
                return fail(error, STATUS_INVALID, "--build-options cannot hold %s: %s", words.at[i],
                            refused_options[r].why);
    if (words.count) settings->options = options_join(arena, settings->options, text);
    return STATUS_OK;
}

Status settings_take(Arena *arena, TargetSettings *settings, const char *flag, const char *value, Error *error) {
    if (string_equal(flag, "env")) return take_variable(arena, settings, value, error);
    if (string_equal(flag, "build-options")) return take_options(arena, settings, value, error);
    if (route_named(value, &settings->route)) return STATUS_OK;
    return fail(error, STATUS_INVALID, "no route is called '%s'; the routes are: %s", value,
                strings_join(arena, (StringList){.at = route_names, .count = ROUTE_COUNT}, ", "));
}
