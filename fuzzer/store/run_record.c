/* A run as JSON and back. One table for each record serves both directions. */
#include "core/base/printable.h"
#include "fuzzer/store/records.h"

#include <math.h>
#include <stdlib.h>

typedef enum {
    MEMBER_COUNT,   /* uint64_t */
    MEMBER_BITS,    /* uint64_t, as a string, since JSON numbers cannot hold them all */
    MEMBER_SECONDS, /* double */
    MEMBER_SWITCH,  /* bool */
    MEMBER_TEXT,    /* const char *, which may be NULL */
} MemberKind;

typedef struct {
    const char *key; /* NULL ends a table */
    MemberKind kind;
    size_t offset;
} Member;

#define MEMBER(Record, kind, member)                                                                                   \
    { #member, MEMBER_##kind, offsetof(Record, member) }

static const Member run_members[] = {
    MEMBER(RunRecord, COUNT, cases),
    MEMBER(RunRecord, COUNT, findings),
    MEMBER(RunRecord, COUNT, news),
    {"new", MEMBER_COUNT, offsetof(RunRecord, states[FINDING_NEW])},
    {"back_again", MEMBER_COUNT, offsetof(RunRecord, states[FINDING_BACK_AGAIN])},
    {"still_failing", MEMBER_COUNT, offsetof(RunRecord, states[FINDING_STILL_FAILING])},
    {"fixed", MEMBER_COUNT, offsetof(RunRecord, states[FINDING_FIXED])},
    MEMBER(RunRecord, COUNT, newly_fixed),
    MEMBER(RunRecord, COUNT, unreplayed),
    {"run", MEMBER_TEXT, offsetof(RunRecord, id)},
    MEMBER(RunRecord, SECONDS, seconds),
    MEMBER(RunRecord, TEXT, error),
    MEMBER(RunRecord, BITS, seed),
    MEMBER(RunRecord, COUNT, shard),
    MEMBER(RunRecord, COUNT, shards),
    MEMBER(RunRecord, COUNT, jobs),
    MEMBER(RunRecord, COUNT, next_case),
    MEMBER(RunRecord, BITS, digest),
    MEMBER(RunRecord, COUNT, input_sets),
    MEMBER(RunRecord, COUNT, duplicates),
    MEMBER(RunRecord, COUNT, median_lines),
    MEMBER(RunRecord, COUNT, features),
    MEMBER(RunRecord, COUNT, corpus),
    MEMBER(RunRecord, COUNT, failures),
    MEMBER(RunRecord, COUNT, explained),
    MEMBER(RunRecord, COUNT, unconfirmed),
    MEMBER(RunRecord, COUNT, disputed),
    MEMBER(RunRecord, COUNT, queued),
    MEMBER(RunRecord, COUNT, dropped),
    MEMBER(RunRecord, COUNT, peak_mib),
    MEMBER(RunRecord, SECONDS, driver_cpu_seconds),
    MEMBER(RunRecord, SECONDS, own_cpu_seconds),
    MEMBER(RunRecord, SECONDS, comparing_cpu_seconds),
    MEMBER(RunRecord, SECONDS, fuzzing_seconds),
    MEMBER(RunRecord, SECONDS, triage_seconds),
    {0},
};

static const Member target_members[] = {
    {"device", MEMBER_TEXT, offsetof(TargetRecord, name)},
    MEMBER(TargetRecord, TEXT, version),
    MEMBER(TargetRecord, TEXT, previous_version),
    {"oracle", MEMBER_SWITCH, offsetof(TargetRecord, is_oracle)},
    MEMBER(TargetRecord, TEXT, set_aside),
    {"ok", MEMBER_COUNT, offsetof(TargetRecord, verdicts[VERDICT_OK])},
    {"wrong-result", MEMBER_COUNT, offsetof(TargetRecord, verdicts[VERDICT_WRONG_RESULT])},
    {"crash", MEMBER_COUNT, offsetof(TargetRecord, verdicts[VERDICT_CRASH])},
    {"hang", MEMBER_COUNT, offsetof(TargetRecord, verdicts[VERDICT_HANG])},
    {"build-error", MEMBER_COUNT, offsetof(TargetRecord, verdicts[VERDICT_BUILD_ERROR])},
    {"api-error", MEMBER_COUNT, offsetof(TargetRecord, verdicts[VERDICT_API_ERROR])},
    {"skipped", MEMBER_COUNT, offsetof(TargetRecord, verdicts[VERDICT_SKIPPED])},
    MEMBER(TargetRecord, COUNT, missed),
    MEMBER(TargetRecord, SECONDS, cpu_seconds),
    {0},
};

static const Member mutation_members[] = {
    MEMBER(MutationRecord, TEXT, name),
    MEMBER(MutationRecord, COUNT, tried),
    MEMBER(MutationRecord, COUNT, admitted),
    MEMBER(MutationRecord, COUNT, found),
    MEMBER(MutationRecord, COUNT, new_features),
    MEMBER(MutationRecord, COUNT, fresh_failures),
    MEMBER(MutationRecord, COUNT, repeated_failures),
    {0},
};

static const Member sample_members[] = {
    MEMBER(Sample, SECONDS, seconds),
    MEMBER(Sample, COUNT, cases),
    MEMBER(Sample, COUNT, features),
    MEMBER(Sample, COUNT, findings),
    {0},
};

static const char *const ending_names[] = {
    [RUN_UNFINISHED] = "unfinished",
    [RUN_FINISHED] = "finished",
    [RUN_INTERRUPTED] = "interrupted",
    [RUN_FAILED] = "failed",
};

static json_t *write_member(Arena *arena, MemberKind kind, const void *value) {
    switch (kind) {
    case MEMBER_COUNT: return json_integer((json_int_t)(*(const uint64_t *)value));
    case MEMBER_BITS: return json_sprintf("%ju", (uintmax_t)(*(const uint64_t *)value));
    case MEMBER_SECONDS: return json_real(round(*(const double *)value * 1000) / 1000);
    case MEMBER_SWITCH: return json_boolean(*(const bool *)value);
    case MEMBER_TEXT: break;
    }
    const char *text = *(const char *const *)value;
    return text ? json_string(printable(arena, text)) : json_null();
}

static void read_member(Arena *arena, MemberKind kind, const json_t *json, void *value) {
    const char *text = json_string_value(json);
    switch (kind) {
    case MEMBER_COUNT: *(uint64_t *)value = (uint64_t)json_integer_value(json); break;
    case MEMBER_BITS: *(uint64_t *)value = text ? strtoull(text, NULL, 10) : 0; break;
    case MEMBER_SECONDS: *(double *)value = json_number_value(json); break;
    case MEMBER_SWITCH: *(bool *)value = json_is_true(json); break;
    case MEMBER_TEXT:
        if (text) *(const char **)value = string_copy(arena, text);
        break;
    }
}

static json_t *write_record(Arena *arena, const Member *members, const void *record) {
    json_t *object = json_object();
    for (const Member *member = members; member->key; member++)
        json_object_set_new(object, member->key,
                            write_member(arena, member->kind, (const char *)record + member->offset));
    return object;
}

static void read_record(Arena *arena, const Member *members, const json_t *object, void *record) {
    for (const Member *member = members; member->key; member++)
        read_member(arena, member->kind, json_object_get(object, member->key), (char *)record + member->offset);
}

json_t *run_json(Arena *arena, const RunRecord *run) {
    json_t *object = write_record(arena, run_members, run);
    json_t *targets = json_array(), *mutations = json_array(), *samples = json_array();
    for (size_t i = 0; i < run->targets.count; i++)
        json_array_append_new(targets, write_record(arena, target_members, &run->targets.at[i]));
    for (size_t i = 0; i < run->mutations.count; i++)
        json_array_append_new(mutations, write_record(arena, mutation_members, &run->mutations.at[i]));
    for (size_t i = 0; i < run->samples.count; i++)
        json_array_append_new(samples, write_record(arena, sample_members, &run->samples.at[i]));
    json_object_update_new(object, json_pack("{ss ss so so so}", "started", record_time(arena, run->started, true),
                                             "ending", ending_names[run->ending], "devices", targets, "mutations",
                                             mutations, "samples", samples));
    return object;
}

RunRecord run_from_json(Arena *arena, const json_t *object) {
    RunRecord run = {.id = ""};
    read_record(arena, run_members, object, &run);
    const char *ending = json_string_value(json_object_get(object, "ending"));
    for (size_t i = 0; ending && i < COUNT_OF(ending_names); i++)
        if (string_equal(ending, ending_names[i])) run.ending = (RunEnding)i;

    size_t i;
    const json_t *item;
    json_array_foreach(json_object_get(object, "devices"), i, item) {
        list_push(arena, &run.targets, (TargetRecord){.name = "", .version = ""});
        read_record(arena, target_members, item, &run.targets.at[i]);
    }
    json_array_foreach(json_object_get(object, "mutations"), i, item) {
        list_push(arena, &run.mutations, (MutationRecord){.name = ""});
        read_record(arena, mutation_members, item, &run.mutations.at[i]);
    }
    json_array_foreach(json_object_get(object, "samples"), i, item) {
        list_push(arena, &run.samples, (Sample){0});
        read_record(arena, sample_members, item, &run.samples.at[i]);
    }
    return run;
}

double run_driver_share(const RunRecord *run) {
    double all = run->driver_cpu_seconds + run->own_cpu_seconds;
    return all > 0 ? run->driver_cpu_seconds / all : 0;
}
