/* cldiverge devices: what can be run on, and why anything cannot. */
#include "fuzzer/cli/command.h"

#include <stdio.h>
#include <string.h>

static json_t *json_text(Arena *arena, const char *text) {
    return text ? json_string(printable(arena, text)) : json_null();
}

json_t *cli_json_strings(Arena *arena, StringList strings) {
    json_t *array = json_array();
    for (size_t i = 0; i < strings.count; i++) json_array_append_new(array, json_text(arena, strings.at[i]));
    return array;
}

static void print_json(Arena *arena, const Target *target) {
    /* clang-format off */
    cli_print_json(json_pack("{s:s, s:b, s:b, s:o, s:o, s:o, s:o, s:o, s:b, s:o, s:o, s:o, s:b, s:b, s:o, s:o, s:o}",
        "name", target->name,
        "oracle", target->is_oracle,
        "usable", !target->unusable,
        "reason", json_text(arena, target->unusable),
        "driver_version", json_text(arena, target->driver_version),
        "platform", json_text(arena, target->platform),
        "platform_version", json_text(arena, target->platform_version),
        "device", json_text(arena, target->device_name),
        "gpu", target->is_gpu,
        "icd", json_text(arena, target->icd),
        "library", json_text(arena, target->library),
        "remote", json_text(arena, target->remote),
        "compile_only", target->compile_only,
        "spirv", strstr(target->il_versions, "SPIR-V") != NULL,
        "command", json_text(arena, target->command),
        "environment", cli_json_strings(arena, target->environment),
        "cpu", json_text(arena, target->cpu)));
    /* clang-format on */
}

static const char *role_of(const Target *target) {
    if (target->unusable) return "unusable";
    return target->is_oracle ? "oracle" : target->compile_only ? "compiler" : "tested";
}

static const char *about(Arena *arena, const Target *target) {
    Text text = {.arena = arena};
    if (target->unusable)
        text_format(&text, "%s (%s)", target->unusable, target->command ? target->command : target->icd);
    else
        text_format(&text, "%s%s", target->device_name, target->is_gpu ? " (GPU)" : "");
    if (target->remote) text_format(&text, ", through %s", target->remote);
    if (target->is_variant && target->environment.count)
        text_format(&text, ", under %s", strings_join(arena, target->environment, " "));
    return text_string(&text);
}

static void print_table(Arena *arena, TargetList targets) {
    int name_width = cli_wider(0, "NAME"), version_width = cli_wider(0, "DRIVER");
    for (size_t i = 0; i < targets.count; i++) {
        name_width = cli_wider(name_width, targets.at[i]->name);
        version_width = cli_wider(version_width, targets.at[i]->driver_version);
    }
    printf("%-*s  %-8s  %-*s  DEVICE\n", name_width, "NAME", "ROLE", version_width, "DRIVER");
    for (size_t i = 0; i < targets.count; i++) {
        const Target *target = targets.at[i];
        printf("%-*s  %-8s  %-*s  %s\n", name_width, target->name, role_of(target), version_width,
               printable(arena, *target->driver_version ? target->driver_version : "-"),
               printable(arena, about(arena, target)));
    }
}

static ExitStatus run_devices(const Invocation *invocation) {
    Error error;
    TargetList targets;
    if (targets_list(invocation->arena, &invocation->targets, &targets, &error) != STATUS_OK)
        return cli_error("%s", error.text);
    size_t usable = 0;
    bool has_oracle = false;
    for (size_t i = 0; i < targets.count; i++) {
        usable += !targets.at[i]->unusable && !targets.at[i]->is_variant;
        has_oracle |= targets.at[i]->is_oracle;
        if (invocation->json) print_json(invocation->arena, targets.at[i]);
    }
    if (!invocation->json && targets.count) print_table(invocation->arena, targets);
    if (!has_oracle) return cli_error("POCL, the oracle, is missing: %s", DEVICES_INSTALL_ORACLE);
    if (usable == 1) (void)cli_error("there is no device beside the oracle: %s", DEVICES_INSTALL_OTHERS);
    return EXIT_CLEAN;
}

const Command command_devices = {
    .name = "devices",
    .operands = "",
    .summary = "list the OpenCL devices, and say which is the oracle",
    .takes = TAKES_JSON | TAKES_TARGETS,
    .run = run_devices,
};
