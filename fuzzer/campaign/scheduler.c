/* A thread that finds no job waits, since a job that is running may yet make more. So all threads end together. */
#include "fuzzer/campaign/scheduler.h"

#include "core/base/clock.h"
#include "core/base/thread.h"

#include <stdatomic.h>
#include <time.h>

enum { TICK_NANOSECONDS = 100 * 1000 * 1000, NANOSECONDS = 1000 * 1000 * 1000 };

typedef struct Scheduler Scheduler;

typedef struct {
    Scheduler *scheduler;
    Thread thread;
    Job job;
} JobThread;

struct Scheduler {
    const Schedule *schedule;
    JobThread *threads;
    pthread_mutex_t lock;
    pthread_cond_t changed;
    _Atomic Phase phase;
    unsigned running; /* jobs */
    bool done;
    Status failure;
    Error *error;
    Error tick_error;
};

/* RunnerOptions.stopping takes no argument, and runners pass from thread to thread. */
static _Thread_local const JobThread *this_thread;

bool job_must_stop(void) {
    return this_thread && this_thread->scheduler->phase >= this_thread->job.until;
}

static Moment moment(const Scheduler *scheduler) {
    return (Moment){scheduler->phase, clock_now() - scheduler->schedule->started};
}

static void stop_on_error(Scheduler *scheduler, Status status, const Error *error) {
    if (status == STATUS_OK) return;
    if (scheduler->failure == STATUS_OK) scheduler->failure = fail(scheduler->error, status, "%s", error->text);
    scheduler->phase = PHASE_STOPPED;
}

static void wait_a_tick(Scheduler *scheduler) {
    struct timespec until;
    clock_gettime(CLOCK_MONOTONIC, &until);
    until.tv_nsec += TICK_NANOSECONDS;
    until.tv_sec += until.tv_nsec / NANOSECONDS;
    until.tv_nsec %= NANOSECONDS;
    pthread_cond_clockwait(&scheduler->changed, &scheduler->lock, CLOCK_MONOTONIC, &until);
}

static bool may_get_job(const Scheduler *scheduler) {
    const Schedule *schedule = scheduler->schedule;
    return scheduler->running > 0 || (scheduler->phase == PHASE_WORKING && schedule->expects_jobs(schedule->context));
}

/* These three run under arena_try(). */

static Status claim_job(void *context) {
    JobThread *thread = context;
    const Scheduler *scheduler = thread->scheduler;
    const Schedule *schedule = scheduler->schedule;
    bool claimed =
        scheduler->phase != PHASE_STOPPED && schedule->claim(schedule->context, moment(scheduler), &thread->job);
    if (!claimed) thread->job.run = NULL;
    return STATUS_OK;
}

static Status run_job(void *job) {
    return ((Job *)job)->run(job);
}

static Status finish_job(void *job) {
    return ((Job *)job)->finish(job);
}

static Status work(void *context) {
    JobThread *thread = context;
    Scheduler *scheduler = thread->scheduler;
    Job *job = &thread->job;
    this_thread = thread;
    pthread_mutex_lock(&scheduler->lock);
    while (!scheduler->done) {
        Status status = arena_try(claim_job, thread, &job->error);
        if (status == STATUS_OK && job->run) {
            scheduler->running++;
            pthread_cond_broadcast(&scheduler->changed);
            pthread_mutex_unlock(&scheduler->lock);

            double started = clock_now();
            job->status = arena_try(run_job, job, &job->error);

            pthread_mutex_lock(&scheduler->lock);
            scheduler->running--;
            job->seconds = clock_now() - started;
            status = job->status == STATUS_NO_MEMORY ? job->status : arena_try(finish_job, job, &job->error);
        } else if (may_get_job(scheduler)) {
            wait_a_tick(scheduler);
        } else {
            scheduler->done = true;
            pthread_cond_broadcast(&scheduler->changed);
        }
        stop_on_error(scheduler, status, &job->error);
        arena_free(&job->arena);
        *job = (Job){0};
    }
    pthread_mutex_unlock(&scheduler->lock);
    return STATUS_OK;
}

static Status tick(void *context) {
    Scheduler *scheduler = context;
    const Schedule *schedule = scheduler->schedule;
    const char *activity = "";
    for (unsigned i = 0; i < schedule->threads; i++)
        if (scheduler->threads[i].job.activity) activity = scheduler->threads[i].job.activity;
    Moment now = moment(scheduler);
    Status status = schedule->tick(schedule->context, &now, activity, &scheduler->tick_error);
    scheduler->phase = now.phase;
    return status;
}

Status scheduler_run(const Schedule *schedule, Error *error) {
    Arena arena = {0};
    Scheduler scheduler = {.schedule = schedule,
                           .threads = NEW_ARRAY(&arena, JobThread, schedule->threads),
                           .lock = PTHREAD_MUTEX_INITIALIZER,
                           .changed = PTHREAD_COND_INITIALIZER,
                           .error = error};
    Error *problem = &scheduler.tick_error;
    unsigned started = 0;
    pthread_mutex_lock(&scheduler.lock);
    while (started < schedule->threads && scheduler.failure == STATUS_OK) {
        JobThread *thread = &scheduler.threads[started];
        *thread = (JobThread){.scheduler = &scheduler, .thread = {.work = work, .context = thread}};
        stop_on_error(&scheduler, thread_start(&thread->thread, schedule->limits, problem), problem);
        started += scheduler.failure == STATUS_OK;
    }
    while (started > 0 && !scheduler.done) {
        stop_on_error(&scheduler, arena_try(tick, &scheduler, problem), problem);
        wait_a_tick(&scheduler);
    }
    pthread_mutex_unlock(&scheduler.lock);
    for (unsigned i = 0; i < started; i++) (void)thread_join(&scheduler.threads[i].thread);
    arena_free(&arena);
    return scheduler.failure;
}
