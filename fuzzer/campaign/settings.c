#include "fuzzer/campaign/settings.h"

#include "fuzzer/target/choose.h"

#include <glib.h>
#include <string.h>

enum { NAMING_WORDS = 2 }; /* of target_spell(), before the settings */

static bool has_setting(StringList settings, const char *flag, const char *value) {
    for (size_t i = 0; i < settings.count; i += 2)
        if (string_equal(settings.at[i], flag) && string_equal(settings.at[i + 1], value)) return true;
    return false;
}

static void add_setting(Arena *arena, StringList *settings, const char *flag, const char *value) {
    if (has_setting(*settings, flag, value)) return;
    list_push(arena, settings, flag);
    list_push(arena, settings, value);
}

const char *settings_spec(const Target *target) {
    size_t name = strcspn(target->spec, "=/@ ");
    return target->spec[name] == '=' ? target->spec + name + 1 : target->spec;
}

StringList settings_of(Arena *arena, const Target *target) {
    StringList words = target_spell(arena, target), settings = {0};
    for (size_t i = NAMING_WORDS; i < words.count; i += 2) add_setting(arena, &settings, words.at[i], words.at[i + 1]);
    return settings;
}

/* A path says where the driver or its files are today, and may change from night to night. Any flag that is not known
 * to be harmless counts as one. */
static bool is_path(const char *flag, const char *value) {
    bool is_plain =
        string_equal(flag, "--env") || string_equal(flag, "--build-options") || string_equal(flag, "--route");
    return !is_plain || strchr(value, '/') || string_starts_with(value, "LD_");
}

/* Today's value for a stored setting that holds a path, or NULL. */
static const char *todays_path(StringList today, const char *flag, const char *value) {
    size_t compared = string_equal(flag, "--env")             ? strcspn(value, "=") + 1
                      : string_equal(flag, "--build-options") ? SIZE_MAX
                                                              : 0;
    for (size_t i = 0; i < today.count; i += 2)
        if (string_equal(today.at[i], flag) && strncmp(today.at[i + 1], value, compared) == 0) return today.at[i + 1];
    return NULL;
}

static bool are_the_same(StringList stored, StringList today) {
    for (size_t i = 0; i < stored.count; i += 2) {
        const char *flag = stored.at[i], *value = stored.at[i + 1];
        if (is_path(flag, value) ? !todays_path(today, flag, value) : !has_setting(today, flag, value)) return false;
    }
    for (size_t i = 0; i < today.count; i += 2) {
        bool is_path_variable = string_equal(today.at[i], "--env") && is_path(today.at[i], today.at[i + 1]);
        if (!is_path_variable && !has_setting(stored, today.at[i], today.at[i + 1])) return false;
    }
    return true;
}

/* "pocl7" of "pocl7+cbs". */
static const char *without_variant(Arena *arena, const char *spec) {
    const char *plus = strrchr(spec, '+');
    bool is_variant = plus && g_regex_match_simple("^\\+[[:alnum:]_-]+$", plus, G_REGEX_RAW, 0);
    return is_variant ? string_slice(arena, spec, (size_t)(plus - spec)) : spec;
}

static TargetMatch derive(Arena *arena, TargetList chosen, size_t index, const FindingRecord *finding,
                          const char *name) {
    const Target *base = chosen.at[index];
    StringList today = settings_of(arena, base), words = target_spell(arena, base);
    words.count = NAMING_WORDS;
    if (!string_equal(base->name, name) && !string_equal(settings_spec(base), finding->spec))
        words.at[1] = finding->spec;

    StringList settings = {0};
    for (size_t i = 0; i < finding->settings.count; i += 2) {
        const char *flag = finding->settings.at[i], *stored = finding->settings.at[i + 1];
        const char *value = is_path(flag, stored) ? todays_path(today, flag, stored) : stored;
        if (!value)
            return (TargetMatch){
                SIZE_MAX, NULL,
                string_format(arena, "it needs %s %s, which only the command line can give", flag, stored)};
        add_setting(arena, &settings, flag, value);
    }
    for (size_t i = 0; i < settings.count; i++) list_push(arena, &words, settings.at[i]);

    Target *derived;
    Error error;
    if (target_reopen(arena, name, words, &derived, &error) != STATUS_OK)
        return (TargetMatch){SIZE_MAX, NULL, string_copy(arena, error.text)};
    /* They are equal if all that differed is inherited from today's environment. */
    bool differs =
        !string_equal(settings_spec(derived), settings_spec(base)) || !are_the_same(settings_of(arena, derived), today);
    return (TargetMatch){index, differs ? derived : NULL, NULL};
}

TargetMatch settings_match(Arena *arena, TargetList chosen, const FindingRecord *finding, const char *name) {
    size_t named = SIZE_MAX, renamed = SIZE_MAX, related = SIZE_MAX;
    const char *driver = without_variant(arena, finding->spec);
    for (size_t i = chosen.count; i-- > 0;) {
        const Target *target = chosen.at[i];
        bool fits = are_the_same(finding->settings, settings_of(arena, target));
        if (string_equal(target->name, name) && fits) return (TargetMatch){.chosen = i};
        if (string_equal(target->name, name)) named = i;
        if (!*finding->spec) continue;
        if (string_equal(settings_spec(target), finding->spec) && fits) renamed = i;
        if (string_equal(without_variant(arena, settings_spec(target)), driver) &&
            (related == SIZE_MAX || target->is_wanted))
            related = i;
    }
    if (renamed != SIZE_MAX) return (TargetMatch){.chosen = renamed};
    size_t base = named != SIZE_MAX ? named : related;
    return base == SIZE_MAX ? (TargetMatch){.chosen = SIZE_MAX} : derive(arena, chosen, base, finding, name);
}
