/* cldiverge devices: what can be run on, and why anything cannot. */
#include "fuzzer/cli/command.h"

#include <stdio.h>

static json_t *json_text(Arena *arena, const char *text) {
    return text ? json_string(printable(arena, text)) : json_null();
}

static void print_json(Arena *arena, const Device *device) {
    /* clang-format off */
    cli_print_json(json_pack("{s:s, s:b, s:b, s:o, s:o, s:o, s:o, s:o, s:b, s:o, s:o, s:o}",
        "name", device->name,
        "oracle", device->is_oracle,
        "usable", !device->unusable,
        "reason", json_text(arena, device->unusable),
        "driver_version", json_text(arena, device->driver_version),
        "platform", json_text(arena, device->platform),
        "platform_version", json_text(arena, device->platform_version),
        "device", json_text(arena, device->device_name),
        "gpu", device->is_gpu,
        "icd", json_text(arena, device->icd),
        "library", json_text(arena, device->library),
        "remote", json_text(arena, device->remote)));
    /* clang-format on */
}

static void print_table(Arena *arena, DeviceList devices) {
    int name_width = cli_wider(0, "NAME"), version_width = cli_wider(0, "DRIVER");
    for (size_t i = 0; i < devices.count; i++) {
        name_width = cli_wider(name_width, devices.at[i]->name);
        version_width = cli_wider(version_width, devices.at[i]->driver_version);
    }
    printf("%-*s  %-8s  %-*s  DEVICE\n", name_width, "NAME", "ROLE", version_width, "DRIVER");
    for (size_t i = 0; i < devices.count; i++) {
        const Device *device = devices.at[i];
        const char *role = device->unusable ? "unusable" : device->is_oracle ? "oracle" : "tested";
        const char *about = device->unusable
                                ? string_format(arena, "%s (%s)", device->unusable, device->icd)
                                : string_format(arena, "%s%s", device->device_name, device->is_gpu ? " (GPU)" : "");
        if (device->remote) about = string_format(arena, "%s, through %s", about, device->remote);
        printf("%-*s  %-8s  %-*s  %s\n", name_width, device->name, role, version_width,
               printable(arena, *device->driver_version ? device->driver_version : "-"), printable(arena, about));
    }
}

static ExitStatus run_devices(const Invocation *invocation) {
    Error error;
    DeviceList devices;
    if (devices_list(invocation->arena, &invocation->devices, &devices, &error) != STATUS_OK)
        return cli_error("%s", error.text);
    size_t usable = 0;
    bool has_oracle = false;
    for (size_t i = 0; i < devices.count; i++) {
        usable += !devices.at[i]->unusable;
        has_oracle |= devices.at[i]->is_oracle;
        if (invocation->json) print_json(invocation->arena, devices.at[i]);
    }
    if (!invocation->json && devices.count) print_table(invocation->arena, devices);
    if (!has_oracle) return cli_error("POCL, the oracle, is missing: %s", DEVICES_INSTALL_ORACLE);
    if (usable == 1) (void)cli_error("there is no device beside the oracle: %s", DEVICES_INSTALL_OTHERS);
    return EXIT_CLEAN;
}

const Command command_devices = {
    .name = "devices",
    .operands = "",
    .summary = "list the OpenCL devices, and say which is the oracle",
    .takes = TAKES_JSON | TAKES_DEVICES,
    .run = run_devices,
};
