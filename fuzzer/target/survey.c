#include "fuzzer/target/survey.h"

#include "fuzzer/target/installed.h"
#include "fuzzer/target/probe.h"

enum { MOST_DEVICES_OF_A_DRIVER = 64 };

Target *targets_named(TargetList targets, const char *name) {
    for (size_t i = 0; i < targets.count; i++)
        if (string_equal(targets.at[i]->name, name)) return targets.at[i];
    return NULL;
}

const char *targets_free_name(Arena *arena, TargetList targets, const char *name) {
    const char *candidate = name;
    for (int n = 2; targets_named(targets, candidate); n++) candidate = string_format(arena, "%s-%d", name, n);
    return candidate;
}

SurveyEntry *survey_add(Survey *survey, Target *place) {
    SurveyEntry *entry = NEW(survey->arena, SurveyEntry);
    *entry = (SurveyEntry){.place = place, .is_due = true};
    list_push(survey->arena, &survey->entries, entry);
    return entry;
}

Survey survey_start(Arena *arena) {
    Survey survey = {.arena = arena};
    TargetList installed = installed_drivers(arena);
    for (size_t i = 0; i < installed.count; i++)
        *survey_add(&survey, installed.at[i]) = (SurveyEntry){.place = installed.at[i], .is_installed = true};
    return survey;
}

void survey_suggest(Survey *survey, const char *name) {
    for (size_t i = 0; i < survey->entries.count; i++) {
        const Target *place = survey->entries.at[i]->place;
        survey->entries.at[i]->is_due |= place->name
                                             ? string_equal(place->name, name)
                                             : string_starts_with(name, probe_file_stem(survey->arena, place->icd));
    }
}

static void add_device(Arena *arena, SurveyEntry *entry, unsigned index, TargetList *to_probe) {
    Target *target = arena_copy(arena, entry->place, sizeof(Target));
    target->index = index;
    list_push(arena, &entry->devices, target);
    list_push(arena, to_probe, target);
}

/* Returns the device under a name of its own, or the listed one that it turned out to be. */
static Target *enlist(Survey *survey, const SurveyEntry *entry, Target *target) {
    bool stands_apart = !entry->is_installed && (entry->place->name || target_has_settings(target));
    for (size_t i = 0; i < survey->targets.count; i++) {
        Target *listed = survey->targets.at[i];
        if (!target_same_device(listed, target)) continue;
        if (!stands_apart && !target_has_settings(listed)) return listed;
        if (listed->retirement) target->retirement = listed->retirement;
    }
    target->name = targets_free_name(survey->arena, survey->targets, target->name);
    if (!target->spec) target->spec = target->name;
    list_push(survey->arena, &survey->targets, target);
    return target;
}

void survey_probe(Survey *survey, SurveyScope scope) {
    Arena *arena = survey->arena;
    LIST(SurveyEntry *) asked = {0};
    TargetList firsts = {0}, others = {0};
    for (size_t i = 0; i < survey->entries.count; i++) {
        SurveyEntry *entry = survey->entries.at[i];
        bool in_scope =
            entry->is_due || scope == SURVEY_ALL || (scope == SURVEY_RUNNABLE && !entry->place->compile_only);
        if (entry->is_probed || !in_scope) continue;
        entry->is_probed = true;
        list_push(arena, &asked, entry);
        add_device(arena, entry, 0, &firsts);
    }
    /* A driver's first device tells how many more it has. */
    uint64_t *counts = probe_targets(arena, firsts);
    for (size_t i = 0; i < asked.count; i++)
        for (unsigned n = 1; n < counts[i] && n < MOST_DEVICES_OF_A_DRIVER; n++)
            add_device(arena, asked.at[i], n, &others);
    probe_targets(arena, others);
    for (size_t i = 0; i < asked.count; i++) {
        TargetList devices = asked.at[i]->devices;
        for (size_t d = 0; d < devices.count; d++) devices.at[d] = enlist(survey, asked.at[i], devices.at[d]);
    }
}
