/* cldiverge report: the folder to send to a driver's maintainers. */
#include "fuzzer/report/report.h"

#include "core/base/file.h"
#include "fuzzer/cli/triage.h"

#include <stdio.h>

typedef struct {
    const char *output;
} Settings;

static const char *folder_of(const Invocation *invocation) {
    return ((const Settings *)invocation->settings)->output;
}

static const char *path_of(const Invocation *invocation, const char *name) {
    return path_join(invocation->arena, folder_of(invocation), name);
}

/* All or none. What an earlier report left under the other names would now be taken for part of this one. */
static Status write_files(const Invocation *invocation, ReportFileList files, StringList *names, Error *error) {
    const Output *output = &invocation->output;
    for (size_t i = 0; i < files.count; i++) {
        const char *path = path_of(invocation, files.at[i].name);
        if (!file_holds(path, files.at[i].contents)) TRY(output_check(output, path, error));
        list_push(invocation->arena, names, files.at[i].name);
    }
    TRY(folder_make(folder_of(invocation), error));
    for (size_t i = 0; i < REPORT_FILE_COUNT; i++)
        if (!strings_contain(*names, report_file_names[i]))
            TRY(output_discard(output, path_of(invocation, report_file_names[i]), error));
    for (size_t i = 0; i < files.count; i++)
        TRY(output_write(output, path_of(invocation, files.at[i].name), files.at[i].contents, error));
    return STATUS_OK;
}

static void print_summary(const Invocation *invocation, const Facts *facts, StringList names) {
    Arena *arena = invocation->arena;
    const char *folder = printable(arena, folder_of(invocation)), *title = printable(arena, facts->finding.title);
    if (!invocation->json) {
        printf("%s\nWrote %s in %s.\n", title, strings_join(arena, names, ", "), folder);
        if (facts->note) puts(facts->note);
        if (facts->c->headers.count)
            printf("The kernel holds what it uses of %s.\n",
                   printable(arena, strings_join(arena, facts->c->headers, ", ")));
        return;
    }
    json_t *files = json_array();
    for (size_t i = 0; i < names.count; i++) json_array_append_new(files, json_string(names.at[i]));
    json_t *object =
        json_pack("{s:s, s:s, s:s, s:s, s:b, s:s, s:o}", "case", printable(arena, invocation->operands.at[0]), "device",
                  facts->target->name, "verdict", verdict_name(facts->outcome.verdict), "title", title, "disputed",
                  facts->disputed, "folder", folder, "files", files);
    if (verdict_is_failure(facts->outcome.verdict)) evidence_add_fields(arena, &facts->finding.evidence, object);
    cli_print_json(object);
}

static Status report(const Invocation *invocation, const Case *c, Error *error) {
    /* Every report has this file, so a folder that is in use is refused before the long work. */
    TRY(output_check(&invocation->output, path_of(invocation, "report.md"), error));
    Triage triage;
    TRY(cli_open_triage(invocation, true, &triage, error));
    Facts facts;
    Status status = facts_gather(invocation->arena, &triage, &(Finding){.c = c}, &facts, error);
    runner_close(triage.runner);
    TRY(status);
    StringList names = {0};
    TRY(write_files(invocation, report_render(invocation->arena, &facts), &names, error));
    print_summary(invocation, &facts, names);
    return STATUS_OK;
}

static ExitStatus run_report(const Invocation *invocation) {
    if (target_choice_count(&invocation->targets) == 0)
        return cli_error("report needs -d DEV: the device to report on");
    if (file_exists(folder_of(invocation)) && !file_is_folder(folder_of(invocation)))
        return cli_error("cannot write in %s: it is not a folder", folder_of(invocation));
    Case *c = NULL;
    Check check;
    ExitStatus loaded = cli_load_failing(invocation, "only a defined case can be reported", &c, &check);
    if (loaded != EXIT_CLEAN) return loaded;
    Error error;
    return report(invocation, c, &error) == STATUS_OK ? EXIT_CLEAN : cli_error("%s", error.text);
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
    .takes = TAKES_JSON | TAKES_TARGETS | TAKES_CASES | TAKES_OWN,
    .flags = flags,
    .settings_size = sizeof(Settings),
    .run = run_report,
};
