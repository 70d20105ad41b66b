/* cldiverge report: the folder to send to a driver's maintainers. */
#include "fuzzer/report/report.h"

#include "fuzzer/cli/command.h"

#include <stdio.h>

typedef struct {
    const char *output;
} Settings;

static void print_summary(const Invocation *invocation, const Target *target, const ReportSummary *summary) {
    Arena *arena = invocation->arena;
    const char *folder = printable(arena, ((const Settings *)invocation->settings)->output);
    const char *title = printable(arena, summary->title);
    if (!invocation->json) {
        printf("%s\nWrote %s in %s.\n", title, strings_join(arena, summary->files, ", "), folder);
        return;
    }
    json_t *files = json_array();
    for (size_t i = 0; i < summary->files.count; i++) json_array_append_new(files, json_string(summary->files.at[i]));
    cli_print_json(json_pack("{s:s, s:s, s:s, s:s, s:b, s:s, s:o}", "case",
                             printable(arena, invocation->operands.at[0]), "device", target->name, "verdict",
                             verdict_name(summary->outcome.verdict), "title", title, "disputed", summary->disputed,
                             "folder", folder, "files", files));
}

static ExitStatus run_report(const Invocation *invocation) {
    const Settings *settings = invocation->settings;
    Arena *arena = invocation->arena;
    if (invocation->targets.wanted.count == 0) return cli_error("report needs -d DEV: the device to report on");

    Case *c = NULL;
    ExitStatus loaded =
        cli_load_defined(invocation, invocation->operands.at[0], "only a defined case can be reported", &c, NULL);
    if (loaded != EXIT_CLEAN) return loaded;

    Error error;
    ReportRequest request = {.c = c, .limits = invocation->read.limits};
    if (cli_open_subject(invocation, true, &request.runners, &request.runner, &error) != STATUS_OK)
        return cli_error("%s", error.text);
    cli_catch_interrupts();
    ReportSummary summary;
    Status status = report_write(arena, &request, settings->output, &summary, &error);
    if (status == STATUS_OK) print_summary(invocation, runner_target(request.runner), &summary);
    runners_close(request.runners);
    return status == STATUS_OK ? EXIT_CLEAN : cli_error("%s", error.text);
}

static const Flag flags[] = {
    {"output", 'o', FLAG_STRING, offsetof(Settings, output), "DIR", "the folder to write", true},
    {0},
};

const Command command_report = {
    .name = "report",
    .operands = "CASE",
    .summary = "write a bug report and a stand-alone reproducer for one device",
    .least_operands = 1,
    .most_operands = 1,
    .takes = TAKES_JSON | TAKES_TARGETS | TAKES_CASES,
    .flags = flags,
    .settings_size = sizeof(Settings),
    .run = run_report,
};
