/* Opens a device through a worker, and turns the worker's answer into a Device with a short name. */
#include "fuzzer/target/probe.h"

#include "fuzzer/target/signature.h"

#include <ctype.h>
#include <stdlib.h>
#include <string.h>

/* Waking a GPU can take several seconds. */
enum { OPEN_TIMEOUT_MS = 30000, LONGEST_NAME = 32, INTEL_CURRENT_SINCE = 2024, LAST_FORGETFUL_RUSTICL = 22 };

Status probe_start(Link *link, Arena *arena, const Target *target, uint64_t memory_bytes, Error *error) {
    TRY(link_start(link, arena, target->remote, error));
    Message request = {
        .kind = MESSAGE_OPEN, .timeout_ms = OPEN_TIMEOUT_MS, .open = {target->icd, target->index, memory_bytes}};
    Status status = link_send(link, arena, &request, error);
    if (status != STATUS_OK) link_stop(link);
    return status;
}

static Status explain_refusal(Arena *arena, const Answer *answer, Error *error) {
    if (answer->reply.kind == MESSAGE_BROKEN) return fail(error, STATUS_SYSTEM, "%s", answer->reply.text);
    if (answer->reply.kind != MESSAGE_END) return fail(error, STATUS_SYSTEM, "the worker answered out of turn");
    StringList lines = string_split(arena, answer->output, "\r\n");
    return fail(error, STATUS_SYSTEM, "the driver died at start-up: %s%s%.300s", signature_ending(arena, answer),
                lines.count ? ": " : "", lines.count ? lines.at[lines.count - 1] : "");
}

Status probe_finish(Link *link, Arena *arena, Answer *answer, Error *error) {
    Status status = link_receive(link, arena, answer, error);
    if (status == STATUS_OK && answer->reply.kind != MESSAGE_DEVICE) status = explain_refusal(arena, answer, error);
    if (status != STATUS_OK) link_stop(link);
    return status;
}

const char *probe_plain_name(Arena *arena, const char *text) {
    Text name = {.arena = arena};
    for (; *text && name.size < LONGEST_NAME; text++) {
        unsigned char c = (unsigned char)*text;
        if (c < 0x80 && (isalnum(c) || (name.size && (c == '-' || c == '_')))) text_format(&name, "%c", tolower(c));
    }
    return name.size ? name.at : "device";
}

/* "3.1" from "3.1+debian", "2026.22" from "2026.22.10.0.01_160000". */
static const char *short_version(Arena *arena, const char *version) {
    version += strcspn(version, "0123456789");
    size_t size = strspn(version, "0123456789");
    if (version[size] == '.') size += 1 + strspn(version + size + 1, "0123456789");
    return string_slice(arena, version, size);
}

static const char *family_name(Arena *arena, const Target *target) {
    if (target->is_pocl) return "pocl";
    if (string_starts_with(target->platform, "Intel") && target->is_gpu) return "intel-gpu";
    return probe_plain_name(arena, string_slice(arena, target->platform, strcspn(target->platform, " (")));
}

/* POCL is often installed in several versions, and Intel's runtime in an old and a current one. */
static const char *usual_name(Arena *arena, const Target *target, const char *family, const char *version) {
    long major = strtol(version, NULL, 10);
    const char *name = family;
    if (target->is_pocl) name = string_format(arena, "pocl%ld%s", major, target->is_gpu ? "-gpu" : "");
    if (string_equal(family, "intel") && major > 2000 && major < INTEL_CURRENT_SINCE)
        name = string_format(arena, "intel%02ld", major % 100);
    return target->remote ? string_format(arena, "%s-remote", name) : name;
}

static const char *why_unusable(const WireDevice *facts) {
    if (!facts->has_compiler) return "it has no compiler";
    if (!facts->little_endian) return "it is big-endian";
    if (string_starts_with(facts->language, "OpenCL C 1.0") || string_starts_with(facts->language, "OpenCL C 1.1"))
        return "its compiler is older than OpenCL C 1.2";
    return NULL;
}

static Needs offers_of(Arena *arena, const WireDevice *facts) {
    StringList extensions = string_split(arena, facts->extensions, " \t\n");
    /* That profile may round to zero, lack infinities and NaNs, and has error limits of its own. */
    bool embedded = strings_contain(extensions, "EMBEDDED_PROFILE");
    return (Needs){.doubles = strings_contain(extensions, "cl_khr_fp64"),
                   .floats = !embedded,
                   .longs = !embedded || strings_contain(extensions, "cles_khr_int64"),
                   .images = facts->images,
                   .addresses_64_bit = facts->address_bits == 64,
                   .narrow_stores = strings_contain(extensions, "cl_khr_byte_addressable_store"),
                   .extensions = extensions,
                   .group_size = facts->group_size,
                   .group_extent = {facts->group_extent[0], facts->group_extent[1], facts->group_extent[2]},
                   .local_bytes = facts->local_bytes,
                   .constant_bytes = facts->constant_bytes,
                   .largest_buffer = facts->largest_buffer,
                   .parameter_bytes = facts->parameter_bytes,
                   .constant_arguments = facts->constant_arguments,
                   .read_images = facts->read_images,
                   .write_images = facts->write_images,
                   .samplers = facts->samplers,
                   .image_width = facts->image_width,
                   .image_height = facts->image_height};
}

void probe_describe(Arena *arena, const WireDevice *facts, Target *target) {
    target->library = facts->library;
    target->platform = facts->platform;
    target->platform_version = facts->platform_version;
    target->device_name = facts->name;
    target->driver_version = facts->driver_version;
    target->os = facts->os;
    target->is_pocl = string_equal(facts->platform, "Portable Computing Language");
    target->is_oclgrind = string_equal(facts->platform, "Oclgrind");
    target->is_gpu = facts->is_gpu;
    target->offers = offers_of(arena, facts);
    target->environment = string_split(arena, facts->environment, "\n");
    target->unusable = why_unusable(facts);
    target->wedged = NEW(arena, atomic_bool);

    const char *family = family_name(arena, target), *version = short_version(arena, facts->driver_version);
    target->label = *version ? string_format(arena, "%s %s", family, version) : family;
    /* By name, not by timing it, so that a campaign repeats. */
    target->compiles_each_launch =
        string_equal(family, "rusticl") && strtol(version, NULL, 10) <= LAST_FORGETFUL_RUSTICL;
    if (!target->name) target->name = usual_name(arena, target, family, version);
}

bool probe_matches(const WireDevice *facts, const Target *target) {
    return string_equal(facts->platform, target->platform) && string_equal(facts->name, target->device_name) &&
           string_equal(facts->driver_version, target->driver_version);
}
