/* What the commands on a campaign's folder share. */
#pragma once

#include "fuzzer/campaign/campaign.h"
#include "fuzzer/cli/command.h"

/* The defined cases among the operands, or the shipped seeds if there are none. It has said why if it fails. */
ExitStatus cli_load_inputs(const Invocation *invocation, CaseList *out);
/* Chooses the devices, fills in what the common flags say, and runs the campaign with a live status on stderr.
 * `jobs` is 0 for one on each free core. */
Status cli_run_campaign(const Invocation *invocation, CampaignOptions *options, uint64_t jobs, CampaignResult *out,
                        Error *error);
/* Prints the summary and any error, and picks the exit status. */
ExitStatus cli_end_campaign(const Invocation *invocation, const char *folder, const CampaignResult *result,
                            Status status, const Error *error);

/* As a table, or as JSON lines. */
void cli_print_findings(const Invocation *invocation, const char *folder, FindingRecords findings);
void cli_print_summary(const Invocation *invocation, const char *folder, const CampaignResult *result);
