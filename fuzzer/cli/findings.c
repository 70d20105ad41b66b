/* cldiverge findings: lists what a campaign's folder holds, also while the campaign runs. */
#include "fuzzer/cli/campaign.h"
#include "fuzzer/store/store.h"

static ExitStatus run(const Invocation *invocation) {
    const char *folder = invocation->operands.at[0];
    Store *store;
    FindingRecords findings;
    Error error;
    Status status = store_open(invocation->arena, folder, STORE_READ, &store, &error);
    if (status == STATUS_OK) status = store_findings(store, invocation->arena, &findings, &error);
    store_close(store);
    if (status != STATUS_OK) return cli_error("%s", error.text);
    cli_print_findings(invocation, folder, findings);
    return EXIT_CLEAN;
}

const Command command_findings = {
    .name = "findings",
    .operands = "DIR",
    .summary = "list a campaign's findings",
    .least_operands = 1,
    .most_operands = 1,
    .takes = TAKES_JSON,
    .run = run,
};
