/* cldiverge merge: joins campaigns' folders into one. */
#include "fuzzer/cli/campaign.h"
#include "fuzzer/pages/pages.h"

typedef struct {
    const char *folder;
} Settings;

static const Flag flags[] = {
    {"output", 'o', FLAG_STRING, offsetof(Settings, folder), "DIR", "the folder to merge into; it may hold a campaign",
     true},
    {0},
};

/* With no `into`, it only tests that each folder opens. */
static Status visit_each(const Invocation *invocation, Store *into, Error *error) {
    for (size_t i = 0; i < invocation->operands.count; i++) {
        Store *from;
        TRY(store_open(invocation->arena, invocation->operands.at[i], STORE_READ, &from, error));
        Status status = into ? store_merge(into, from, error) : STATUS_OK;
        store_close(from);
        TRY(status);
    }
    return STATUS_OK;
}

static ExitStatus run(const Invocation *invocation) {
    const Settings *settings = invocation->settings;
    Store *into = NULL;
    FindingRecords findings;
    Error error;
    Status status = visit_each(invocation, NULL, &error);
    if (status == STATUS_OK) status = store_open(invocation->arena, settings->folder, STORE_CREATE, &into, &error);
    if (status == STATUS_OK) status = pages_check(into, &error);
    if (status == STATUS_OK) status = visit_each(invocation, into, &error);
    if (status == STATUS_OK) status = pages_write(into, &error);
    if (status == STATUS_OK) status = store_findings(into, invocation->arena, &findings, &error);
    store_close(into);
    if (status != STATUS_OK) return cli_error("%s", error.text);
    cli_print_findings(invocation, settings->folder, findings);
    return EXIT_CLEAN;
}

const Command command_merge = {
    .name = "merge",
    .operands = "DIR...",
    .summary = "join campaigns' findings, corpora and histories into one folder",
    .least_operands = 1,
    .most_operands = SIZE_MAX,
    .takes = TAKES_JSON,
    .flags = flags,
    .settings_size = sizeof(Settings),
    .run = run,
};
