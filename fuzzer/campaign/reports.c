/* Writes each finding's report, as a step of its own: in this run or, if that is cut short, in the next. */
#include "fuzzer/campaign/state.h"
#include "fuzzer/report/report.h"
#include "fuzzer/triage/range.h"

enum { WRONG_VALUES_KEPT = 8 };

static WrongValue wrong_value(Arena *arena, const Case *c, const Difference *difference) {
    const Buffer *buffer = &c->buffers.at[difference->buffer];
    return (WrongValue){
        .element = string_format(arena, "%s[%zu]", buffer->name, difference->index),
        .expected = range_expected(arena, c, difference),
        .actual = scalar_text(arena, buffer->scalar, difference->actual),
    };
}

static void take_evidence(Arena *arena, FindingRecord *record, const ReportRequest *request,
                          const ReportSummary *summary) {
    record->reported = true;
    record->disputed = summary->disputed;
    for (size_t i = 0; i < request->runners.count; i++)
        if (request->runners.at[i] != request->runner)
            finding_set_verdict(arena, record, runner_target(request->runners.at[i])->name, summary->verdicts[i]);
    if (summary->outcome.verdict != record->verdict) return;

    const Differences *differences = &summary->outcome.differences;
    record->detail = string_copy(arena, summary->outcome.detail);
    record->wrong_total = differences->total;
    record->wrong.count = 0;
    for (size_t i = 0; i < differences->first.count && i < WRONG_VALUES_KEPT; i++)
        list_push(arena, &record->wrong, wrong_value(arena, request->c, &differences->first.at[i]));
}

static void write_report(Hand *hand, Known *known, const ReportRequest *request) {
    Campaign *campaign = hand->campaign;
    const char *folder = store_finding_folder(&hand->arena, campaign->options->folder, known->record->id);
    const Packed *reported = known->c;
    ReportSummary summary;
    hand->activity = string_format(&hand->arena, "reporting %s", known->record->id);
    campaign->examining++;
    known->reporting = true;
    hand_leave(hand, PHASE_STOPPED);
    Status status = report_write(&hand->arena, request, folder, &summary, &hand->error);
    double seconds = hand_return(hand);
    campaign->run.triage_seconds += seconds;
    campaign->examining--;
    known->reporting = false;

    if (status == STATUS_OK && known->c == reported) {
        take_evidence(campaign->arena, known->record, request, &summary);
        kin_pass_on(campaign, known);
        known_save(campaign, known);
    } else if (status != STATUS_OK && status != STATUS_INTERRUPTED) {
        campaign_note(campaign, "the report of %s is left to the next run: %s", known->record->id, hand->error.text);
    }
}

/* A finding may get a better case while its report is written. Were both written at once, the older could end last. */
static Known *next_due(const Campaign *campaign) {
    for (size_t i = 0; i < campaign->known.count; i++)
        if (campaign->known.at[i]->report_due && !campaign->known.at[i]->reporting) return campaign->known.at[i];
    return NULL;
}

bool step_report(Hand *hand) {
    Campaign *campaign = hand->campaign;
    Known *known = next_due(campaign);
    if (!known) return false;
    known->report_due = false;

    const FindingRecord *record = known->record;
    ReportRequest request = {.c = case_unpack(&hand->arena, *known->c),
                             .title = record->title,
                             .limits = campaign->options->read.limits,
                             .failures = record->failures,
                             .runs = record->runs,
                             .hangs = record->verdict == VERDICT_HANG};
    Runner **borrowed = NEW_ARRAY(&hand->arena, Runner *, campaign->station_count);
    for (size_t i = 0; i < campaign->station_count; i++) {
        Station *station = &campaign->stations[i];
        bool left_out = station->record->set_aside || campaign->options->no_reduce;
        if (station == known->station ? station->unreachable : left_out) continue;
        borrowed[i] = station_borrow(hand, station);
        if (borrowed[i]) list_push(&hand->arena, &request.runners, borrowed[i]);
    }
    request.runner = borrowed[known->station->index];
    if (request.runner) write_report(hand, known, &request);
    for (size_t i = 0; i < campaign->station_count; i++)
        if (borrowed[i]) station_give_back(hand, &campaign->stations[i], borrowed[i], STATUS_OK);
    return true;
}
