/* What the commands on a campaign's folder share. */
#pragma once

#include "fuzzer/campaign/campaign.h"
#include "fuzzer/cli/command.h"

/* Chooses the devices, fills in what the common flags say, and runs the campaign with a live status on stderr.
 * `jobs` is 0 for one on each core. */
Status cli_run_campaign(const Invocation *invocation, CampaignOptions *options, uint64_t jobs, CampaignResult *out,
                        Error *error);
/* The same, then prints the summary and picks the exit status. */
ExitStatus cli_fuzz(const Invocation *invocation, CampaignOptions *options, uint64_t jobs);
/* Takes cases that another fuzzer found into a campaign's folder: `suspects` are run, and their failures become
 * findings; `corpus` joins the corpus. Files that are not admitted are left out. */
ExitStatus cli_judge_files(const Invocation *invocation, const char *folder, StringList suspects, StringList corpus);

/* As a table, or as JSON lines. */
void cli_print_findings(const Invocation *invocation, const char *folder, FindingRecords findings);
void cli_print_summary(const Invocation *invocation, const char *folder, const CampaignResult *result);
