/* cldiverge mark: a finding that is known no longer fails the night. */
#include "fuzzer/cli/campaign.h"
#include "fuzzer/pages/pages.h"

typedef struct {
    const char *link;
    bool clear;
} Settings;

static const Flag flags[] = {
    {"link", 0, FLAG_STRING, offsetof(Settings, link), "URL", "where the bug is tracked", false},
    {"clear", 0, FLAG_SWITCH, offsetof(Settings, clear), NULL, "take the mark off again", false},
    {0},
};

/* By its id, or by a start or an end of it that no other has. */
static Status find(Arena *arena, FindingRecords findings, const char *word, FindingRecord **out, Error *error) {
    StringList ids = {0}, matches = {0};
    for (size_t i = 0; i < findings.count; i++) {
        const char *id = findings.at[i]->id;
        list_push(arena, &ids, id);
        if (!*word || (!string_starts_with(id, word) && !string_ends_with(id, word))) continue;
        *out = findings.at[i];
        if (string_equal(id, word)) return STATUS_OK;
        list_push(arena, &matches, id);
    }
    if (matches.count == 1) return STATUS_OK;
    if (matches.count > 1)
        return fail(error, STATUS_INVALID, "'%s' could be %s", word, strings_join(arena, matches, " or "));
    const char *nearest = strings_nearest(ids, word);
    if (nearest) return fail(error, STATUS_INVALID, "there is no finding '%s'; did you mean '%s'?", word, nearest);
    return fail(error, STATUS_INVALID, "there is no finding '%s'; `cldiverge findings` lists them", word);
}

static Status mark(const Invocation *invocation, Store *store, FindingRecords *marked, Error *error) {
    const Settings *settings = invocation->settings;
    FindingRecords findings;
    TRY(store_findings(store, invocation->arena, &findings, error));
    for (size_t i = 1; i < invocation->operands.count; i++) {
        FindingRecord *finding = NULL;
        TRY(find(invocation->arena, findings, invocation->operands.at[i], &finding, error));
        finding->known = !settings->clear;
        if (settings->clear || settings->link) finding->link = settings->clear ? "" : settings->link;
        /* It must outdate a mark from a machine whose clock is ahead. */
        finding->marked = record_now() > finding->marked ? record_now() : finding->marked + 1;
        TRY(store_save_mark(store, finding, error));
        list_push(invocation->arena, marked, finding);
    }
    return STATUS_OK;
}

static ExitStatus run(const Invocation *invocation) {
    const Settings *settings = invocation->settings;
    if (settings->clear && settings->link) return cli_error("--clear and --link exclude each other");
    const char *folder = invocation->operands.at[0];
    Store *store;
    FindingRecords marked = {0};
    Error error;
    Status status = store_open(invocation->arena, folder, STORE_VISIT, &store, &error);
    if (status == STATUS_OK) status = pages_check(store, &error);
    if (status == STATUS_OK) status = store_begin(store, &error);
    if (status == STATUS_OK) status = store_end(store, mark(invocation, store, &marked, &error), &error);
    if (status == STATUS_OK) status = pages_write(store, &error);
    store_close(store);
    if (status != STATUS_OK) return cli_error("%s", error.text);
    cli_print_findings(invocation, folder, marked);
    return EXIT_CLEAN;
}

const Command command_mark = {
    .name = "mark",
    .operands = "DIR ID...",
    .summary = "mark findings as known, so that they no longer fail a run",
    .least_operands = 2,
    .most_operands = SIZE_MAX,
    .takes = TAKES_JSON,
    .flags = flags,
    .settings_size = sizeof(Settings),
    .run = run,
};
