/* From what the user asked for to a list of devices with unique names.
 *
 * Only a driver can say what it is, and starting one costs up to a second. So drivers are probed side by side, first
 * just those whose file name suggests that they are wanted, and the others only if that was not enough. */
#include "fuzzer/target/target.h"

#include "core/base/file.h"
#include "fuzzer/target/installed.h"
#include "fuzzer/target/probe.h"

#include <limits.h>
#include <stdlib.h>
#include <string.h>

enum { MOST_DEVICES_OF_A_DRIVER = 64 };

typedef struct {
    Target *blank;    /* where it is, and its name if it was given one */
    const char *spec; /* how the user spelled it; NULL for one that is installed */
    bool due, probed;
    TargetList targets;
} Driver;

typedef struct {
    Arena *arena;
    LIST(Driver) drivers;
    TargetList targets; /* of the probed drivers, each once */
} Survey;

static bool is_name(const char *spec) {
    return !strpbrk(spec, "/.@=");
}

/* [NAME=]FILE or [NAME=]DRIVER@COMMAND */
static Status parse_spec(Arena *arena, const char *spec, Target *out, Error *error) {
    const char *rest = spec;
    size_t name_size = strcspn(spec, "=/@ ");
    if (!file_exists(spec) && spec[name_size] == '=') {
        out->name = probe_plain_name(arena, string_slice(arena, spec, name_size));
        rest += name_size + 1;
    }
    const char *at = strchr(rest, '@');
    if (at && !file_exists(rest)) {
        if (at == rest || !at[1])
            return fail(error, STATUS_INVALID, "'%s': a remote device is DRIVER@COMMAND, as in 'pocl@ssh board'", spec);
        out->icd = string_slice(arena, rest, (size_t)(at - rest));
        out->remote = at + 1;
        return STATUS_OK;
    }
    /* The folder is resolved but not the file, whose ending says what it is. */
    char folder[PATH_MAX];
    if (!file_exists(rest) || file_is_folder(rest) || !realpath(path_folder(arena, rest), folder))
        return fail(error, STATUS_INVALID, "%s: no such .icd file or driver library", rest);
    out->icd = path_join(arena, folder, path_name(rest));
    return STATUS_OK;
}

/* "pocl" for pocl.icd and libpocl.so.2, "intel" for intel64.icd. */
static const char *file_stem(Arena *arena, const char *icd) {
    const char *name = path_name(icd);
    if (string_starts_with(name, "lib")) name += 3;
    return probe_plain_name(arena, string_slice(arena, name, strcspn(name, ".-_0123456789")));
}

static void suggest(Survey *survey, const char *name) {
    for (size_t i = 0; i < survey->drivers.count; i++) {
        Driver *driver = &survey->drivers.at[i];
        const char *given = driver->blank->name;
        if (given ? string_equal(given, name) : string_starts_with(name, file_stem(survey->arena, driver->blank->icd)))
            driver->due = true;
    }
}

static Status want(Survey *survey, const char *spec, Error *error) {
    if (is_name(spec)) {
        suggest(survey, spec);
        return STATUS_OK;
    }
    Driver driver = {.blank = NEW(survey->arena, Target), .spec = spec, .due = true};
    TRY(parse_spec(survey->arena, spec, driver.blank, error));
    list_push(survey->arena, &survey->drivers, driver);
    return STATUS_OK;
}

static void mark_unusable(Arena *arena, Target *target, const char *why) {
    target->unusable = string_copy(arena, why);
    if (!target->name) target->name = file_stem(arena, target->icd);
    target->label = target->name;
    target->platform = target->platform_version = target->device_name = target->driver_version = target->os = "";
    target->library = target->icd;
}

typedef struct {
    Driver *driver;
    Target *target;
    Link link;
} Probe;
typedef LIST(Probe) ProbeList;

static void add_probe(Arena *arena, ProbeList *probes, Driver *driver, unsigned index) {
    Target *target = arena_copy(arena, driver->blank, sizeof(Target));
    target->index = index;
    list_push(arena, &driver->targets, target);
    list_push(arena, probes, (Probe){.driver = driver, .target = target});
}

/* Returns the probes that are left to do: a driver's first device tells how many more it has. */
static ProbeList run_probes(Arena *arena, ProbeList probes) {
    Error why;
    for (size_t i = 0; i < probes.count; i++) {
        Probe *probe = &probes.at[i];
        if (probe_start(&probe->link, arena, probe->target, 0, &why) != STATUS_OK)
            mark_unusable(arena, probe->target, why.text);
    }
    ProbeList further = {0};
    for (size_t i = 0; i < probes.count; i++) {
        Probe *probe = &probes.at[i];
        Answer answer;
        if (probe->target->unusable) continue;
        if (probe_finish(&probe->link, arena, &answer, &why) != STATUS_OK) {
            mark_unusable(arena, probe->target, why.text);
            continue;
        }
        link_stop(&probe->link);
        probe_describe(arena, &answer.reply.device, probe->target);
        uint64_t count = probe->target->index ? 0 : answer.reply.device.device_count;
        for (unsigned n = 1; n < count && n < MOST_DEVICES_OF_A_DRIVER; n++)
            add_probe(arena, &further, probe->driver, n);
    }
    return further;
}

static bool same_device(const Target *a, const Target *b) {
    return a->index == b->index && string_equal(a->library, b->library) &&
           string_equal(a->remote ? a->remote : "", b->remote ? b->remote : "");
}

static Target *named(TargetList targets, const char *name) {
    for (size_t i = 0; i < targets.count; i++)
        if (string_equal(targets.at[i]->name, name)) return targets.at[i];
    return NULL;
}

/* Returns the device under a name of its own, or the listed one that it turned out to be. */
static Target *enlist(Survey *survey, const Driver *driver, Target *target) {
    for (size_t i = 0; i < survey->targets.count; i++) {
        Target *listed = survey->targets.at[i];
        if (!same_device(listed, target)) continue;
        if (driver->spec && driver->blank->name && !named(survey->targets, target->name)) {
            listed->name = target->name;
            listed->spec = driver->spec;
        }
        return listed;
    }
    const char *usual = target->name;
    for (int n = 2; named(survey->targets, target->name); n++)
        target->name = string_format(survey->arena, "%s-%d", usual, n);
    target->spec = driver->spec ? driver->spec : target->name;
    list_push(survey->arena, &survey->targets, target);
    return target;
}

static void probe_drivers(Survey *survey, bool all) {
    ProbeList probes = {0};
    for (size_t i = 0; i < survey->drivers.count; i++) {
        Driver *driver = &survey->drivers.at[i];
        if (!driver->probed && (all || driver->due)) add_probe(survey->arena, &probes, driver, 0);
    }
    while (probes.count) probes = run_probes(survey->arena, probes);
    for (size_t i = 0; i < survey->drivers.count; i++) {
        Driver *driver = &survey->drivers.at[i];
        if (driver->probed || !driver->targets.count) continue;
        driver->probed = true;
        for (size_t d = 0; d < driver->targets.count; d++)
            driver->targets.at[d] = enlist(survey, driver, driver->targets.at[d]);
    }
}

/* A file stands for all the devices of its driver. */
static TargetList devices_meant(const Survey *survey, const char *spec) {
    for (size_t i = 0; i < survey->drivers.count; i++) {
        const Driver *driver = &survey->drivers.at[i];
        if (driver->spec && string_equal(driver->spec, spec)) return driver->targets;
    }
    TargetList found = {0};
    Target *target = named(survey->targets, spec);
    if (target) list_push(survey->arena, &found, target);
    return found;
}

static Target *find_oracle(const Survey *survey, const char *spec) {
    TargetList candidates = spec ? devices_meant(survey, spec) : survey->targets;
    for (size_t i = 0; i < candidates.count; i++) {
        Target *target = candidates.at[i];
        if (target->is_pocl && !target->unusable && (spec || (!target->is_gpu && !target->remote))) return target;
    }
    return NULL;
}

/* Installed drivers come first, so that what the user adds never takes their names or the oracle's place. */
static Status survey_devices(Survey *survey, const TargetChoice *choice, bool all, Error *error) {
    TargetList installed = installed_drivers(survey->arena);
    for (size_t i = 0; i < installed.count; i++)
        list_push(survey->arena, &survey->drivers, (Driver){.blank = installed.at[i]});
    TRY(want(survey, choice->oracle ? choice->oracle : "pocl", error));
    for (size_t i = 0; i < choice->wanted.count; i++) TRY(want(survey, choice->wanted.at[i], error));
    probe_drivers(survey, all);

    Target *oracle = find_oracle(survey, choice->oracle);
    bool complete = oracle;
    for (size_t i = 0; i < choice->wanted.count; i++) complete &= devices_meant(survey, choice->wanted.at[i]).count > 0;
    if (!complete) probe_drivers(survey, true);
    oracle = find_oracle(survey, choice->oracle);
    if (oracle) oracle->is_oracle = true;
    return STATUS_OK;
}

static Status look_up(const Survey *survey, const char *spec, TargetList *out, Error *error) {
    *out = devices_meant(survey, spec);
    if (out->count) return STATUS_OK;
    StringList names = {0};
    for (size_t i = 0; i < survey->targets.count; i++)
        if (!survey->targets.at[i]->unusable) list_push(survey->arena, &names, survey->targets.at[i]->name);
    const char *nearest = strings_nearest(names, spec);
    return fail(error, STATUS_INVALID, "no device is called '%s'%s; the usable ones are: %s", spec,
                nearest ? string_format(survey->arena, " (did you mean %s?)", nearest) : "",
                names.count ? strings_join(survey->arena, names, ", ") : "none");
}

static Status fail_unusable(const Target *target, Error *error) {
    return fail(error, STATUS_SYSTEM, "%s (%s) is unusable: %s", target->name, target->icd, target->unusable);
}

static Status explain_no_oracle(const Survey *survey, const char *spec, Error *error) {
    if (spec) {
        TargetList meant;
        TRY(look_up(survey, spec, &meant, error));
        if (meant.at[0]->unusable) return fail_unusable(meant.at[0], error);
        return fail(error, STATUS_INVALID, "the oracle must be a POCL device, and %s is not", meant.at[0]->name);
    }
    const Target *broken = named(survey->targets, "pocl");
    if (broken && broken->unusable) return fail_unusable(broken, error);
    return fail(error, STATUS_SYSTEM, "POCL, the oracle, is missing: %s", DEVICES_INSTALL_ORACLE);
}

Status targets_list(Arena *arena, const TargetChoice *choice, TargetList *out, Error *error) {
    Survey survey = {.arena = arena};
    TRY(survey_devices(&survey, choice, true, error));
    for (size_t i = 0; i < choice->wanted.count; i++) TRY(look_up(&survey, choice->wanted.at[i], out, error));
    if (choice->oracle && !find_oracle(&survey, choice->oracle))
        return explain_no_oracle(&survey, choice->oracle, error);
    *out = survey.targets;
    return STATUS_OK;
}

static void add_usable(Arena *arena, TargetList *chosen, TargetList targets) {
    for (size_t i = 0; i < targets.count; i++)
        if (!targets.at[i]->unusable && !named(*chosen, targets.at[i]->name)) list_push(arena, chosen, targets.at[i]);
}

Status targets_choose_subject(Arena *arena, const TargetChoice *choice, bool all, TargetList *out, Target **first,
                              Error *error) {
    Survey survey = {.arena = arena};
    TRY(survey_devices(&survey, choice, all, error));
    *first = find_oracle(&survey, choice->oracle);
    if (!*first) return explain_no_oracle(&survey, choice->oracle, error);
    *out = (TargetList){0};
    list_push(arena, out, *first);
    for (size_t i = 0; i < choice->wanted.count; i++) {
        TargetList meant;
        TRY(look_up(&survey, choice->wanted.at[i], &meant, error));
        if (meant.at[0]->unusable) return fail_unusable(meant.at[0], error);
        if (i == 0) *first = meant.at[0];
        add_usable(arena, out, meant);
    }
    if (all) add_usable(arena, out, survey.targets);
    return STATUS_OK;
}

Status targets_choose(Arena *arena, const TargetChoice *choice, TargetList *out, Error *error) {
    Target *first;
    TRY(targets_choose_subject(arena, choice, !choice->wanted.count, out, &first, error));
    if (out->count > 1 || choice->wanted.count) return STATUS_OK;
    return fail(error, STATUS_SYSTEM, "there is no device beside the oracle: %s, or test POCL alone with -d %s",
                DEVICES_INSTALL_OTHERS, first->name);
}
