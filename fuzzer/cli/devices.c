/* cldiverge devices: what can be run on, and why anything cannot. */
#include "fuzzer/cli/command.h"

#include <stdio.h>

static json_t *json_text(Arena *arena, const char *text) {
    return text ? json_string(printable(arena, text)) : json_null();
}

static void print_json(Arena *arena, const Target *target) {
    /* clang-format off */
    cli_print_json(json_pack("{s:s, s:b, s:b, s:o, s:o, s:o, s:o, s:o, s:b, s:o, s:o, s:o}",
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
        "remote", json_text(arena, target->remote)));
    /* clang-format on */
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
        const char *role = target->unusable ? "unusable" : target->is_oracle ? "oracle" : "tested";
        const char *about = target->unusable
                                ? string_format(arena, "%s (%s)", target->unusable, target->icd)
                                : string_format(arena, "%s%s", target->device_name, target->is_gpu ? " (GPU)" : "");
        if (target->remote) about = string_format(arena, "%s, through %s", about, target->remote);
        printf("%-*s  %-8s  %-*s  %s\n", name_width, target->name, role, version_width,
               printable(arena, *target->driver_version ? target->driver_version : "-"), printable(arena, about));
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
        usable += !targets.at[i]->unusable;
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
