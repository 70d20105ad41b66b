/* The campaign's threads. Each takes the most urgent step that has work. One that finds none waits, since a thread in
 * slow work may yet make some; so they all end together. */
#include "core/base/clock.h"
#include "fuzzer/campaign/state.h"

#include <stdarg.h>
#include <stdio.h>
#include <time.h>

enum { TICK_NANOSECONDS = 100 * 1000 * 1000, NANOSECONDS = 1000 * 1000 * 1000 };

/* In the order of urgency. */
static bool (*const steps[])(Hand *) = {step_report,  step_replay, step_leftovers,
                                        step_examine, step_make,   step_compare};

/* RunnerOptions.stopping takes no argument, and runners pass from thread to thread. */
static _Thread_local const Hand *this_hand;

bool hand_must_stop(void) {
    return this_hand && this_hand->campaign->phase >= this_hand->until;
}

void hand_leave(Hand *hand, Phase until) {
    Campaign *campaign = hand->campaign;
    hand->until = until;
    hand->away = true;
    hand->left_at = clock_now();
    campaign->away++;
    pthread_cond_broadcast(&campaign->changed);
    pthread_mutex_unlock(&campaign->lock);
}

double hand_return(Hand *hand) {
    pthread_mutex_lock(&hand->campaign->lock);
    hand->campaign->away--;
    hand->away = false;
    return clock_now() - hand->left_at;
}

double campaign_seconds(const Campaign *campaign) {
    return clock_now() - campaign->started;
}

void campaign_note(Campaign *campaign, const char *format, ...) {
    char line[sizeof(Error)];
    va_list arguments;
    va_start(arguments, format);
    (void)vsnprintf(line, sizeof line, format, arguments);
    va_end(arguments);
    const Observer *observer = &campaign->options->observer;
    if (observer->note) observer->note(observer->context, line);
}

bool campaign_require(Campaign *campaign, Status status, const Error *error) {
    if (status == STATUS_OK) return true;
    if (campaign->failure == STATUS_OK) campaign->failure = fail(campaign->error, status, "%s", error->text);
    campaign->phase = PHASE_STOPPED;
    return false;
}

static void wait_a_tick(Campaign *campaign) {
    struct timespec until;
    clock_gettime(CLOCK_MONOTONIC, &until);
    until.tv_nsec += TICK_NANOSECONDS;
    until.tv_sec += until.tv_nsec / NANOSECONDS;
    until.tv_nsec %= NANOSECONDS;
    pthread_cond_clockwait(&campaign->changed, &campaign->lock, CLOCK_MONOTONIC, &until);
}

static Status take_step(void *context) {
    Hand *hand = context;
    Campaign *campaign = hand->campaign;
    for (size_t i = 0; i < COUNT_OF(steps) && campaign->phase != PHASE_STOPPED; i++)
        if (steps[i](hand)) return STATUS_OK;

    if (campaign->away > 0) {
        wait_a_tick(campaign);
    } else {
        campaign->done = true;
        pthread_cond_broadcast(&campaign->changed);
    }
    return STATUS_OK;
}

static Status work(void *context) {
    Hand *hand = context;
    Campaign *campaign = hand->campaign;
    this_hand = hand;
    pthread_mutex_lock(&campaign->lock);
    while (!campaign->done) {
        Status status = arena_try(take_step, hand, &hand->error);
        if (hand->away) hand_return(hand); /* memory ran out in the slow part */
        campaign_require(campaign, status, &hand->error);
        hand->activity = NULL;
        arena_free(&hand->arena);
    }
    pthread_mutex_unlock(&campaign->lock);
    return STATUS_OK;
}

typedef struct {
    Campaign *campaign;
    void (*tick)(Campaign *campaign);
} Watch;

static Status take_tick(void *context) {
    Watch *watch = context;
    watch->tick(watch->campaign);
    return STATUS_OK;
}

void hands_work(Campaign *campaign, void (*tick)(Campaign *campaign)) {
    Error error;
    unsigned started = 0;
    campaign->hands = NEW_ARRAY(campaign->arena, Hand, campaign->options->jobs);
    pthread_mutex_lock(&campaign->lock);
    for (; started < campaign->options->jobs; started++) {
        Hand *hand = &campaign->hands[started];
        *hand = (Hand){.campaign = campaign, .thread = {.work = work, .context = hand}};
        Status status = thread_start(&hand->thread, &campaign->options->read.limits, &error);
        if (!campaign_require(campaign, status, &error)) break;
    }
    while (started > 0 && !campaign->done) {
        campaign_require(campaign, arena_try(take_tick, &(Watch){campaign, tick}, &error), &error);
        wait_a_tick(campaign);
    }
    pthread_mutex_unlock(&campaign->lock);
    for (unsigned i = 0; i < started; i++) (void)thread_join(&campaign->hands[i].thread);
}
