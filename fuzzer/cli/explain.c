/* cldiverge explain: the experiments that a maintainer would start with, on a case that fails. */
#include "fuzzer/cli/triage.h"
#include "fuzzer/triage/experiments.h"
#include "fuzzer/triage/facts.h"

#include <stdio.h>

typedef struct {
    double time;
} Settings;

static void print_json(const Invocation *invocation, const Finding *finding, const Outcome *outcome) {
    Arena *arena = invocation->arena;
    json_t *object =
        json_pack("{s:s, s:s, s:s, s:s, s:s, s:i, s:i}", "case", printable(arena, invocation->operands.at[0]), "device",
                  finding->target, "verdict", verdict_name(finding->verdict), "title", printable(arena, finding->title),
                  "signature", printable(arena, outcome->signature), "failures", (int)finding->failures, "runs",
                  (int)finding->runs);
    evidence_add_fields(arena, &finding->evidence, object);
    if (!verdict_is_failure(finding->verdict)) json_object_set_new(object, "class", json_null());
    cli_print_json(object);
}

static void print_words(Arena *arena, const Finding *finding) {
    const Evidence *evidence = &finding->evidence;
    if (!verdict_is_failure(finding->verdict)) {
        printf("The case passes on %s, so there is nothing to explain.\n", finding->target);
        return;
    }
    printf("%s\nClass: %s.\n", printable(arena, finding->title), class_name(evidence->class));
    if (finding->failures < finding->runs)
        printf("It comes and goes: %u of %u runs failed.%s\n", finding->failures, finding->runs,
               experiments_can_tell(finding) ? "" : " A pass would prove nothing, so no experiment was run.");
    StringList sentences = evidence_sentences(arena, evidence);
    for (size_t i = 0; i < sentences.count; i++) puts(printable(arena, sentences.at[i]));
    if (evidence->doubt) printf("A maintainer may decline it. %s\n", printable(arena, evidence->doubt));
    if (!evidence->explained) puts("The time ran out before the last experiment.");
}

static ExitStatus run_explain(const Invocation *invocation) {
    if (target_choice_count(&invocation->targets) == 0) return cli_error("explain needs -d DEV: the device that fails");
    Case *c = NULL;
    Check check;
    ExitStatus loaded = cli_load_failing(invocation, "only a defined case can be explained", &c, &check);
    if (loaded != EXIT_CLEAN) return loaded;

    Error error;
    Triage triage;
    if (cli_open_triage(invocation, true, &triage, &error) != STATUS_OK) return cli_error("%s", error.text);
    triage.experiment_seconds = ((const Settings *)invocation->settings)->time;
    Finding finding;
    Outcome outcome;
    Status status = facts_explain(invocation->arena, &triage, (Trial){c, &check}, &finding, &outcome, &error);
    runner_close(triage.runner);
    if (status != STATUS_OK) return cli_error("%s", error.text);
    if (outcome.verdict == VERDICT_SKIPPED)
        return cli_error("%s was skipped on %s: %s", c->path, finding.target, outcome.detail);

    if (invocation->json)
        print_json(invocation, &finding, &outcome);
    else
        print_words(invocation->arena, &finding);
    return verdict_is_failure(outcome.verdict) ? EXIT_FINDING : EXIT_CLEAN;
}

static const Flag flags[] = {
    {"time", 0, FLAG_DURATION, offsetof(Settings, time), "TIME", "start no experiment after this long", false},
    {0},
};

const Command command_explain = {
    .name = "explain",
    .operands = "CASE",
    .summary = "find which switches cure a failure, the pass that it needs, and the versions that have it",
    .least_operands = 1,
    .most_operands = 1,
    .takes = TAKES_JSON | TAKES_TARGETS | TAKES_CASES | TAKES_OWN,
    .flags = flags,
    .settings_size = sizeof(Settings),
    .run = run_explain,
};
