/* Opens a target through a worker, and takes down what the worker says of it. */
#include "fuzzer/target/probe.h"

#include "core/base/file.h"
#include "fuzzer/target/compiler.h"
#include "fuzzer/target/signature.h"
#include "fuzzer/target/wire.h"

#include <CL/cl.h>
#include <ctype.h>
#include <stdlib.h>
#include <string.h>

/* Waking a GPU can take several seconds. */
enum { OPEN_TIMEOUT_MS = 30000, LONGEST_NAME = 48, MOST_WORKERS_AT_ONCE = 16 };

static void append(Arena *arena, StringList *list, StringList more) {
    for (size_t i = 0; i < more.count; i++) list_push(arena, list, more.at[i]);
}

/* Which driver it is shows only once it is loaded, so a worker is set up for all of them. */
static Status send_requests(Connection *connection, Arena *arena, const Target *target, uint64_t memory_bytes,
                            Error *error) {
    StringList defaults = {0}, fixed = {0}, settings = {0}, variables = {0}, caches_off = {0};
    const Driver *driver;
    for (size_t i = 0; (driver = driver_at(i)); i++) {
        append(arena, &defaults, driver_list(driver->needs));
        append(arena, &fixed, driver_list(driver->caches_off));
        append(arena, &fixed, driver_list(driver->in_worker));
        append(arena, &caches_off, driver_list(driver->caches_off));
        append(arena, &variables, driver_list(driver->variables));
    }
    append(arena, &settings, target->implied);
    append(arena, &settings, target->settings.environment);
    Message setup = {.kind = MESSAGE_SETUP, .setup = {wire_texts(defaults), wire_texts(fixed), wire_texts(settings)}};
    TRY(connection_send(connection, arena, &setup, error));

    Message open = {.kind = MESSAGE_OPEN, .timeout_ms = OPEN_TIMEOUT_MS};
    open.open.icd = target->icd;
    open.open.index = target->index;
    open.open.memory_bytes = memory_bytes;
    open.open.caches_off = wire_texts(caches_off);
    open.open.variables = wire_texts(variables);
    if (target->command) open.open.programs = wire_texts(compiler_programs(arena, target->command));
    return connection_send(connection, arena, &open, error);
}

Status probe_start(Connection *connection, Arena *arena, const Target *target, uint64_t memory_bytes, Error *error) {
    TRY(connection_start(connection, arena, target->remote, target->launcher, error));
    Status status = send_requests(connection, arena, target, memory_bytes, error);
    if (status != STATUS_OK) connection_stop(connection);
    return status;
}

static Status explain_refusal(Arena *arena, const Answer *answer, Error *error) {
    if (answer->reply.kind == MESSAGE_BROKEN) return fail(error, STATUS_SYSTEM, "%s", answer->reply.text);
    if (answer->reply.kind != MESSAGE_END) return fail(error, STATUS_SYSTEM, "the worker answered out of turn");
    StringList lines = string_split(arena, answer->output, "\r\n");
    return fail(error, STATUS_SYSTEM, "the driver died at start-up: %s%s%.300s", signature_ending(arena, answer),
                lines.count ? ": " : "", lines.count ? lines.at[lines.count - 1] : "");
}

Status probe_finish(Connection *connection, Arena *arena, Answer *answer, Error *error) {
    Status status = connection_receive(connection, arena, answer, error);
    if (status == STATUS_OK && answer->reply.kind != MESSAGE_DEVICE) status = explain_refusal(arena, answer, error);
    if (status != STATUS_OK) connection_stop(connection);
    return status;
}

const char *probe_plain_name(Arena *arena, const char *text) {
    Text name = {.arena = arena};
    for (; *text && name.size < LONGEST_NAME; text++) {
        unsigned char c = (unsigned char)*text;
        if (c < 0x80 && (isalnum(c) || (name.size && strchr("-+_", c)))) text_format(&name, "%c", tolower(c));
    }
    return name.size ? name.at : "device";
}

const char *probe_file_stem(Arena *arena, const char *icd) {
    const char *name = path_name(icd);
    if (string_starts_with(name, "lib")) name += 3;
    return probe_plain_name(arena, string_slice(arena, name, strcspn(name, ".-_0123456789")));
}

/* "3.1" from "3.1+debian", "2026.22" from "2026.22.10.0.01_160000". */
static const char *short_version(Arena *arena, const char *version) {
    version += strcspn(version, "0123456789");
    size_t size = strspn(version, "0123456789");
    if (version[size] == '.') size += 1 + strspn(version + size + 1, "0123456789");
    return string_slice(arena, version, size);
}

static unsigned release_of(const char *version) {
    char *end;
    unsigned long major = strtoul(version, &end, 10), minor = *end ? strtoul(end + 1, NULL, 10) : 0;
    return (unsigned)(100 * major + (minor < 100 ? minor : 99));
}

static const char *family_name(Arena *arena, const Target *target) {
    if (target->driver->family) return target->driver->family;
    if (target->command) return target->name;
    return probe_plain_name(arena, string_slice(arena, target->platform, strcspn(target->platform, " (")));
}

static const char *usual_name(Arena *arena, const Target *target) {
    const Driver *driver = target->driver;
    const char *name = family_name(arena, target);
    unsigned major = target->release / 100;
    if (driver->naming == NAMED_BY_MAJOR)
        name = string_format(arena, "%s%u%s", name, major, target->is_gpu ? "-gpu" : "");
    if (driver->naming == NAMED_BY_OLD_YEAR && major > 2000 && target->release < driver->current_since)
        name = string_format(arena, "%s%02u", name, major % 100);
    return target->remote ? string_format(arena, "%s-remote", name) : name;
}

static const char *why_unusable(const WireDevice *facts) {
    if (!facts->has_compiler) return "it has no compiler";
    if (!facts->little_endian) return "it is big-endian";
    if (string_starts_with(facts->language, "OpenCL C 1.0") || string_starts_with(facts->language, "OpenCL C 1.1"))
        return "its compiler is older than OpenCL C 1.2";
    return NULL;
}

static unsigned host_abilities_of(const WireDevice *facts) {
    return (facts->out_of_order ? CAN_REORDER : 0U) | (facts->coarse_svm ? CAN_SHARE_MEMORY : 0U) |
           (facts->fine_svm ? CAN_SHARE_FINELY : 0U) | (facts->opencl_2_1 ? CAN_OPENCL_2_1 : 0U) |
           (facts->has_linker ? CAN_LINK : 0U);
}

static Needs offers_of(Arena *arena, const WireDevice *facts, bool embedded) {
    StringList extensions = string_split(arena, facts->extensions, " \t\n");
    for (size_t i = 0; i < facts->features.count; i++)
        list_push(arena, &extensions, string_copy(arena, facts->features.at[i]));
    /* The embedded profile may round to zero and lack infinities, and the checker models neither. */
    uint64_t usual_floats = CL_FP_ROUND_TO_NEAREST | CL_FP_INF_NAN;
    return (Needs){.doubles = strings_contain(extensions, "cl_khr_fp64"),
                   .floats = !embedded || (facts->single_fp_config & usual_floats) == usual_floats,
                   .halves = (facts->half_fp_config & usual_floats) == usual_floats,
                   .rounded_divide_sqrt = facts->single_fp_config & CL_FP_CORRECTLY_ROUNDED_DIVIDE_SQRT,
                   .longs = !embedded || strings_contain(extensions, "cles_khr_int64"),
                   .images = facts->images,
                   .addresses_64_bit = facts->address_bits == 64,
                   .narrow_stores = strings_contain(extensions, "cl_khr_byte_addressable_store"),
                   .non_uniform_groups = facts->non_uniform_groups,
                   /* POCL lists none, and takes any. */
                   .sub_group_sizes = facts->sub_group_sizes ? (unsigned)facts->sub_group_sizes : ~0U,
                   .extensions = extensions,
                   .group_size = facts->group_size,
                   .group_extent = {facts->group_extent[0], facts->group_extent[1], facts->group_extent[2]},
                   .local_bytes = facts->local_bytes,
                   .constant_bytes = facts->constant_bytes,
                   .largest_buffer = facts->largest_buffer,
                   .parameter_bytes = facts->parameter_bytes,
                   .printf_bytes = facts->printf_bytes,
                   .variable_bytes = facts->variable_bytes,
                   .constant_arguments = facts->constant_arguments,
                   .read_images = facts->read_images,
                   .write_images = facts->write_images,
                   .samplers = facts->samplers,
                   .volume_extent = facts->volume_extent,
                   .image_layers = facts->image_layers,
                   .sub_buffer_alignment = facts->sub_buffer_alignment,
                   .host_abilities = host_abilities_of(facts),
                   .image_width = facts->image_width,
                   .image_height = facts->image_height};
}

static StringList environment_of(Arena *arena, const WireDevice *facts, const Target *target) {
    StringList starts = driver_list(target->driver->variables), found = {0};
    for (size_t i = 0; i < facts->environment.count; i++) {
        const char *setting = facts->environment.at[i];
        bool is_its_own = false;
        for (size_t s = 0; s < starts.count; s++) is_its_own |= string_starts_with(setting, starts.at[s]);
        if (is_its_own && !environment_is_reserved(setting)) list_push(arena, &found, setting);
    }
    strings_sort(found);
    for (size_t i = 0; i < target->implied.count; i++) found = environment_with(arena, found, target->implied.at[i]);
    StringList given = target->settings.environment;
    for (size_t i = 0; i < given.count; i++) found = environment_with(arena, found, given.at[i]);
    return found;
}

static void describe_device(Arena *arena, const WireDevice *facts, Target *target) {
    target->device_name = facts->name;
    target->driver_version = facts->driver_version;
    target->is_gpu = facts->is_gpu && !target->is_software;
    target->is_embedded = string_equal(facts->profile, "EMBEDDED_PROFILE");
    target->has_linker = facts->has_linker;
    target->languages = (unsigned)facts->languages;
    target->offers = offers_of(arena, facts, target->is_embedded);
    target->unusable = why_unusable(facts);
}

static void describe(Arena *arena, const WireDevice *facts, Target *target) {
    target->library = facts->library;
    target->platform = facts->platform;
    target->platform_version = facts->platform_version;
    target->il_versions = facts->il_versions;
    target->os = target->packages ? string_format(arena, "%s, on %s", target->packages, facts->os) : facts->os;
    target->cpu = facts->cpu;
    if (target->command)
        compiler_describe(arena, target);
    else
        describe_device(arena, facts, target);
    target->driver = driver_of(target->platform, facts->is_gpu);
    target->environment = environment_of(arena, facts, target);
    target->is_derived = false;
    if (!target->retirement) target->retirement = NEW(arena, Retirement);

    const char *family = family_name(arena, target), *version = short_version(arena, target->driver_version);
    /* One library in a private root is several drivers, which only their names tell apart. */
    if (target->launcher) family = target->installed_as;
    target->label = *version ? string_format(arena, "%s %s", family, version) : family;
    target->release = release_of(version);
    /* By the table, not by timing it, so that a campaign repeats. */
    if (!target->driver->flush_waits) target->offers.host_abilities |= CAN_HOLD_COMMANDS;
    target->compiles_each_launch = target->release < target->driver->compiles_each_launch_before;
    if (!target->name) target->name = usual_name(arena, target);
}

static void mark_unusable(Arena *arena, Target *target, const char *why) {
    target->unusable = string_copy(arena, why);
    if (!target->name) target->name = probe_file_stem(arena, target->icd);
    target->label = target->name;
    target->driver = driver_of("", false);
    target->platform = target->platform_version = target->device_name = target->driver_version = "";
    target->os = target->cpu = target->il_versions = "";
    target->library = target->icd;
}

static void probe_at_once(Arena *arena, Target **targets, size_t count, uint64_t *device_counts) {
    Connection connections[MOST_WORKERS_AT_ONCE] = {0};
    Error why;
    for (size_t i = 0; i < count; i++) {
        targets[i]->unusable = NULL;
        if (probe_start(&connections[i], arena, targets[i], 0, &why) != STATUS_OK)
            mark_unusable(arena, targets[i], why.text);
    }
    for (size_t i = 0; i < count; i++) {
        Answer answer;
        if (targets[i]->unusable) continue;
        if (probe_finish(&connections[i], arena, &answer, &why) != STATUS_OK) {
            mark_unusable(arena, targets[i], why.text);
            continue;
        }
        connection_stop(&connections[i]);
        describe(arena, &answer.reply.device, targets[i]);
        device_counts[i] = answer.reply.device.device_count;
    }
}

uint64_t *probe_targets(Arena *arena, TargetList targets) {
    uint64_t *device_counts = NEW_ARRAY(arena, uint64_t, targets.count);
    for (size_t done = 0; done < targets.count; done += MOST_WORKERS_AT_ONCE) {
        size_t left = targets.count - done;
        probe_at_once(arena, targets.at + done, left < MOST_WORKERS_AT_ONCE ? left : MOST_WORKERS_AT_ONCE,
                      device_counts + done);
    }
    return device_counts;
}

bool probe_matches(const WireDevice *facts, const Target *target) {
    if (target->command) return true;
    /* A switch may show in the device's name, as llvmpipe's vector width does. */
    return string_equal(facts->platform, target->platform) &&
           string_equal(facts->driver_version, target->driver_version) &&
           (target->is_derived || string_equal(facts->name, target->device_name));
}
