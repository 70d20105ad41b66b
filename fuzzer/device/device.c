/* From what the user asked for to a list of devices with unique names.
 *
 * Only a driver can say what it is, and starting one costs up to a second. So drivers are probed side by side, first
 * just those whose file name suggests that they are wanted, and the others only if that was not enough. */
#include "fuzzer/device/device.h"

#include "core/base/file.h"
#include "fuzzer/device/installed.h"
#include "fuzzer/device/probe.h"

#include <limits.h>
#include <stdlib.h>
#include <string.h>

enum { MOST_DEVICES_OF_A_DRIVER = 64 };

typedef struct {
    Device *blank;    /* where it is, and its name if it was given one */
    const char *spec; /* how the user spelled it; NULL for one that is installed */
    bool due, probed;
    DeviceList devices;
} Driver;

typedef struct {
    Arena *arena;
    LIST(Driver) drivers;
    DeviceList devices; /* of the probed drivers, each once */
} Survey;

static bool is_name(const char *spec) {
    return !strpbrk(spec, "/.@=");
}

/* [NAME=]FILE or [NAME=]DRIVER@COMMAND */
static Status parse_spec(Arena *arena, const char *spec, Device *out, Error *error) {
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
    Driver driver = {.blank = NEW(survey->arena, Device), .spec = spec, .due = true};
    TRY(parse_spec(survey->arena, spec, driver.blank, error));
    list_push(survey->arena, &survey->drivers, driver);
    return STATUS_OK;
}

static void mark_unusable(Arena *arena, Device *device, const char *why) {
    device->unusable = string_copy(arena, why);
    if (!device->name) device->name = file_stem(arena, device->icd);
    device->label = device->name;
    device->platform = device->platform_version = device->device_name = device->driver_version = device->os = "";
    device->library = device->icd;
}

typedef struct {
    Driver *driver;
    Device *device;
    Link link;
} Probe;
typedef LIST(Probe) ProbeList;

static void add_probe(Arena *arena, ProbeList *probes, Driver *driver, unsigned index) {
    Device *device = arena_copy(arena, driver->blank, sizeof(Device));
    device->index = index;
    list_push(arena, &driver->devices, device);
    list_push(arena, probes, (Probe){.driver = driver, .device = device});
}

/* Returns the probes that are left to do: a driver's first device tells how many more it has. */
static ProbeList run_probes(Arena *arena, ProbeList probes) {
    Error why;
    for (size_t i = 0; i < probes.count; i++) {
        Probe *probe = &probes.at[i];
        if (probe_start(&probe->link, arena, probe->device, 0, &why) != STATUS_OK)
            mark_unusable(arena, probe->device, why.text);
    }
    ProbeList further = {0};
    for (size_t i = 0; i < probes.count; i++) {
        Probe *probe = &probes.at[i];
        Answer answer;
        if (probe->device->unusable) continue;
        if (probe_finish(&probe->link, arena, &answer, &why) != STATUS_OK) {
            mark_unusable(arena, probe->device, why.text);
            continue;
        }
        link_stop(&probe->link);
        probe_describe(arena, &answer.reply.device, probe->device);
        uint64_t count = probe->device->index ? 0 : answer.reply.device.device_count;
        for (unsigned n = 1; n < count && n < MOST_DEVICES_OF_A_DRIVER; n++)
            add_probe(arena, &further, probe->driver, n);
    }
    return further;
}

static bool same_device(const Device *a, const Device *b) {
    return a->index == b->index && string_equal(a->library, b->library) &&
           string_equal(a->remote ? a->remote : "", b->remote ? b->remote : "");
}

static Device *named(DeviceList devices, const char *name) {
    for (size_t i = 0; i < devices.count; i++)
        if (string_equal(devices.at[i]->name, name)) return devices.at[i];
    return NULL;
}

/* Returns the device under a name of its own, or the listed one that it turned out to be. */
static Device *enlist(Survey *survey, const Driver *driver, Device *device) {
    for (size_t i = 0; i < survey->devices.count; i++) {
        Device *listed = survey->devices.at[i];
        if (!same_device(listed, device)) continue;
        if (driver->spec && driver->blank->name && !named(survey->devices, device->name)) {
            listed->name = device->name;
            listed->spec = driver->spec;
        }
        return listed;
    }
    const char *usual = device->name;
    for (int n = 2; named(survey->devices, device->name); n++)
        device->name = string_format(survey->arena, "%s-%d", usual, n);
    device->spec = driver->spec ? driver->spec : device->name;
    list_push(survey->arena, &survey->devices, device);
    return device;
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
        if (driver->probed || !driver->devices.count) continue;
        driver->probed = true;
        for (size_t d = 0; d < driver->devices.count; d++)
            driver->devices.at[d] = enlist(survey, driver, driver->devices.at[d]);
    }
}

/* A file stands for all the devices of its driver. */
static DeviceList devices_meant(const Survey *survey, const char *spec) {
    for (size_t i = 0; i < survey->drivers.count; i++) {
        const Driver *driver = &survey->drivers.at[i];
        if (driver->spec && string_equal(driver->spec, spec)) return driver->devices;
    }
    DeviceList found = {0};
    Device *device = named(survey->devices, spec);
    if (device) list_push(survey->arena, &found, device);
    return found;
}

static Device *find_oracle(const Survey *survey, const char *spec) {
    DeviceList candidates = spec ? devices_meant(survey, spec) : survey->devices;
    for (size_t i = 0; i < candidates.count; i++) {
        Device *device = candidates.at[i];
        if (device->is_pocl && !device->unusable && (spec || (!device->is_gpu && !device->remote))) return device;
    }
    return NULL;
}

/* Installed drivers come first, so that what the user adds never takes their names or the oracle's place. */
static Status survey_devices(Survey *survey, const DeviceChoice *choice, bool all, Error *error) {
    DeviceList installed = installed_drivers(survey->arena);
    for (size_t i = 0; i < installed.count; i++)
        list_push(survey->arena, &survey->drivers, (Driver){.blank = installed.at[i]});
    TRY(want(survey, choice->oracle ? choice->oracle : "pocl", error));
    for (size_t i = 0; i < choice->wanted.count; i++) TRY(want(survey, choice->wanted.at[i], error));
    probe_drivers(survey, all);

    Device *oracle = find_oracle(survey, choice->oracle);
    bool complete = oracle;
    for (size_t i = 0; i < choice->wanted.count; i++) complete &= devices_meant(survey, choice->wanted.at[i]).count > 0;
    if (!complete) probe_drivers(survey, true);
    oracle = find_oracle(survey, choice->oracle);
    if (oracle) oracle->is_oracle = true;
    return STATUS_OK;
}

static Status look_up(const Survey *survey, const char *spec, DeviceList *out, Error *error) {
    *out = devices_meant(survey, spec);
    if (out->count) return STATUS_OK;
    StringList names = {0};
    for (size_t i = 0; i < survey->devices.count; i++)
        if (!survey->devices.at[i]->unusable) list_push(survey->arena, &names, survey->devices.at[i]->name);
    const char *nearest = strings_nearest(names, spec);
    return fail(error, STATUS_INVALID, "no device is called '%s'%s; the usable ones are: %s", spec,
                nearest ? string_format(survey->arena, " (did you mean %s?)", nearest) : "",
                names.count ? strings_join(survey->arena, names, ", ") : "none");
}

static Status fail_unusable(const Device *device, Error *error) {
    return fail(error, STATUS_SYSTEM, "%s (%s) is unusable: %s", device->name, device->icd, device->unusable);
}

static Status explain_no_oracle(const Survey *survey, const char *spec, Error *error) {
    if (spec) {
        DeviceList meant;
        TRY(look_up(survey, spec, &meant, error));
        if (meant.at[0]->unusable) return fail_unusable(meant.at[0], error);
        return fail(error, STATUS_INVALID, "the oracle must be a POCL device, and %s is not", meant.at[0]->name);
    }
    const Device *broken = named(survey->devices, "pocl");
    if (broken && broken->unusable) return fail_unusable(broken, error);
    return fail(error, STATUS_SYSTEM, "POCL, the oracle, is missing: %s", DEVICES_INSTALL_ORACLE);
}

Status devices_list(Arena *arena, const DeviceChoice *choice, DeviceList *out, Error *error) {
    Survey survey = {.arena = arena};
    TRY(survey_devices(&survey, choice, true, error));
    for (size_t i = 0; i < choice->wanted.count; i++) TRY(look_up(&survey, choice->wanted.at[i], out, error));
    if (choice->oracle && !find_oracle(&survey, choice->oracle))
        return explain_no_oracle(&survey, choice->oracle, error);
    *out = survey.devices;
    return STATUS_OK;
}

static void add_usable(Arena *arena, DeviceList *chosen, DeviceList devices) {
    for (size_t i = 0; i < devices.count; i++)
        if (!devices.at[i]->unusable && !named(*chosen, devices.at[i]->name)) list_push(arena, chosen, devices.at[i]);
}

Status devices_choose_subject(Arena *arena, const DeviceChoice *choice, bool all, DeviceList *out, Device **first,
                              Error *error) {
    Survey survey = {.arena = arena};
    TRY(survey_devices(&survey, choice, all, error));
    *first = find_oracle(&survey, choice->oracle);
    if (!*first) return explain_no_oracle(&survey, choice->oracle, error);
    *out = (DeviceList){0};
    list_push(arena, out, *first);
    for (size_t i = 0; i < choice->wanted.count; i++) {
        DeviceList meant;
        TRY(look_up(&survey, choice->wanted.at[i], &meant, error));
        if (meant.at[0]->unusable) return fail_unusable(meant.at[0], error);
        if (i == 0) *first = meant.at[0];
        add_usable(arena, out, meant);
    }
    if (all) add_usable(arena, out, survey.devices);
    return STATUS_OK;
}

Status devices_choose(Arena *arena, const DeviceChoice *choice, DeviceList *out, Error *error) {
    Device *first;
    TRY(devices_choose_subject(arena, choice, !choice->wanted.count, out, &first, error));
    if (out->count > 1 || choice->wanted.count) return STATUS_OK;
    return fail(error, STATUS_SYSTEM, "there is no device beside the oracle: %s, or test POCL alone with -d %s",
                DEVICES_INSTALL_OTHERS, first->name);
}
