#include "fuzzer/target/request.h"

#include "core/base/file.h"
#include "fuzzer/target/compiler.h"
#include "fuzzer/target/flags.h"
#include "fuzzer/target/probe.h"

#include <limits.h>
#include <stdlib.h>
#include <string.h>

static bool starts_a_target(const FlagUse *use) {
    return string_equal(use->flag->name, "device") || string_equal(use->flag->name, "compiler");
}

void target_choice_add(Arena *arena, TargetChoice *choice, const char *flag, const char *value) {
    const Flag *row = target_flags;
    while (!string_equal(row->name, flag)) row++;
    list_push(arena, &choice->wanted, (FlagUse){row, value});
}

size_t target_choice_count(const TargetChoice *choice) {
    size_t count = 0;
    for (size_t i = 0; i < choice->wanted.count; i++) count += starts_a_target(&choice->wanted.at[i]);
    return count;
}

/* Returns what follows NAME=, or all of `spec` if it does not start so. */
static const char *take_name(Arena *arena, const char *spec, const char **name) {
    size_t size = strcspn(spec, "=/@ ");
    if (!size || spec[size] != '=') return spec;
    *name = probe_plain_name(arena, string_slice(arena, spec, size));
    return spec + size + 1;
}

Status request_parse_device(Arena *arena, const char *spec, TargetRequest *out, Error *error) {
    *out = (TargetRequest){.spec = spec};
    const char *rest = file_exists(spec) ? spec : take_name(arena, spec, &out->name), *at = strchr(rest, '@');
    if (!strpbrk(rest, "/.@=")) {
        out->device = rest;
        return STATUS_OK;
    }
    Target *place = out->place = NEW(arena, Target);
    if (at && !file_exists(rest)) {
        if (at == rest || !at[1])
            return fail(error, STATUS_INVALID, "'%s': a remote device is DRIVER@COMMAND, as in 'pocl@ssh board'", spec);
        place->icd = string_slice(arena, rest, (size_t)(at - rest));
        place->remote = at + 1;
    } else {
        /* The folder is resolved but not the file, whose ending says what it is. */
        char folder[PATH_MAX];
        if (!file_exists(rest) || file_is_folder(rest) || !realpath(path_folder(arena, rest), folder))
            return fail(error, STATUS_INVALID, "%s: no such .icd file or driver library", rest);
        place->icd = path_join(arena, folder, path_name(rest));
        out->spec = string_format(arena, "%.*s%s", (int)(rest - spec), spec, place->icd);
    }
    place->name = out->name;
    place->spec = out->spec;
    return STATUS_OK;
}

static Status parse_compiler(Arena *arena, const char *spec, TargetRequest *out, Error *error) {
    *out = (TargetRequest){.spec = spec};
    const char *command = take_name(arena, spec, &out->name);
    if (!out->name)
        return fail(error, STATUS_INVALID, "--compiler needs NAME=CMD, as in 'mine=clang -c {in} -o {out}', not '%s'",
                    spec);
    TRY(compiler_from_command(arena, string_format(arena, "--compiler %s", out->name), out->name, command, &out->place,
                              error));
    out->place->spec = spec;
    return STATUS_OK;
}

static Status add_request(Arena *arena, const FlagUse *use, TargetRequestList *requests, Error *error) {
    TargetRequest request;
    bool is_compiler = string_equal(use->flag->name, "compiler");
    TRY((is_compiler ? parse_compiler : request_parse_device)(arena, use->value, &request, error));
    for (size_t i = 0; request.name && i < requests->count; i++)
        if (requests->at[i].name && string_equal(requests->at[i].name, request.name))
            return fail(error, STATUS_INVALID, "two targets are called %s; give each a name of its own", request.name);
    list_push(arena, requests, request);
    return STATUS_OK;
}

Status requests_parse(Arena *arena, const TargetChoice *choice, TargetRequestList *out, Error *error) {
    *out = (TargetRequestList){0};
    for (size_t i = 0; i < choice->wanted.count; i++) {
        const FlagUse *use = &choice->wanted.at[i];
        if (starts_a_target(use)) {
            TRY(add_request(arena, use, out, error));
            continue;
        }
        if (!out->count)
            return fail(error, STATUS_INVALID, "--%s applies to the -d before it, and there is none", use->flag->name);
        TargetRequest *request = &out->at[out->count - 1];
        TRY(settings_take(arena, &request->settings, use->flag->name, use->value, error));
        if (request->place) request->place->settings = request->settings;
    }
    return STATUS_OK;
}

StringList target_spell(Arena *arena, const Target *target) {
    TargetChoice choice = {0};
    target_choice_add(arena, &choice, target->command && !target->installed_as ? "compiler" : "device", target->spec);
    for (size_t i = 0; i < target->environment.count; i++) {
        const char *setting = target->environment.at[i];
        bool goes_without_saying =
            strings_contain(target->implied, setting) || strings_contain(driver_list(target->driver->needs), setting);
        if (!goes_without_saying || strings_contain(target->settings.environment, setting))
            target_choice_add(arena, &choice, "env", setting);
    }
    if (target->settings.options) target_choice_add(arena, &choice, "build-options", target->settings.options);
    if (target->settings.route != ROUTE_SOURCE)
        target_choice_add(arena, &choice, "route", route_name(target->settings.route));
    if (target->translator && !target->translator->installed_as) choice.spirv_compiler = target->translator->command;
    StringList words = {0};
    flags_spell(arena, target_flags, &choice, &(TargetChoice){0}, &words);
    return words;
}
