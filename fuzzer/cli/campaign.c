/* Runs a campaign for a command. On a terminal one line of status is redrawn; a log gets a plain line now and then. */
#include "fuzzer/cli/campaign.h"

#include "fuzzer/target/choose.h"

#include <inttypes.h>
#include <math.h>
#include <sched.h>
#include <stdio.h>
#include <stdlib.h>
#include <sys/ioctl.h>
#include <unistd.h>

enum { MOST_JOBS = 1024, BAR_WIDTH = 16, FIRST_LOG_SECONDS = 10, LONGEST_LOG_SECONDS = 600 };

typedef struct {
    bool terminal;
    bool drawn;         /* the status is on the screen */
    Text held;          /* notes that wait for a child to leave the screen */
    double next_log_at; /* in the run's seconds */
} Screen;

static bool is_taken(const Screen *screen) {
    return screen->terminal && cli_has_foreground();
}

static void erase_and_flush(Screen *screen) {
    if (screen->drawn) (void)fputs("\r\033[K", stderr);
    screen->drawn = false;
    (void)fputs(text_string(&screen->held), stderr);
    arena_free(screen->held.arena);
    screen->held = (Text){.arena = screen->held.arena};
}

static void show_note(void *context, const char *line) {
    Screen *screen = context;
    text_format(&screen->held, "%s\n", printable(screen->held.arena, line));
    if (!is_taken(screen)) erase_and_flush(screen);
}

static const char *status_line(Arena *arena, const Progress *progress) {
    const RunRecord *run = progress->run;
    Text line = {.arena = arena};
    text_format(&line, "%3.0f%%", floor(100 * progress->done));
    if (progress->done >= 1)
        text_add(&line, ", finishing");
    else if (progress->seconds_left >= 0)
        text_format(&line, ", %s left", record_duration(arena, progress->seconds_left));
    text_format(&line, ": %" PRIu64 " cases, %" PRIu64 " finding%s", run->cases, run->findings,
                run->findings == 1 ? "" : "s");
    if (run->news) text_format(&line, " (%" PRIu64 " new)", run->news);
    if (run->queued) text_format(&line, ", %" PRIu64 " to reduce", run->queued);
    if (*progress->activity) text_format(&line, "; %s", progress->activity);
    return printable(arena, text_string(&line));
}

static void draw(Screen *screen, double done, const char *line) {
    struct winsize size;
    int columns = ioctl(STDERR_FILENO, TIOCGWINSZ, &size) == 0 && size.ws_col ? size.ws_col : 80;
    char bar[BAR_WIDTH + 4] = "";
    if (columns >= 100)
        (void)snprintf(bar, sizeof bar, "[%-*.*s] ", BAR_WIDTH, (int)(done * BAR_WIDTH), "================");
    (void)fprintf(stderr, "\r%s%.*s\033[K", bar, columns - 1 - (*bar ? BAR_WIDTH + 3 : 0), line);
    screen->drawn = true;
}

static void show_progress(void *context, const Progress *progress) {
    Screen *screen = context;
    double seconds = progress->run->seconds;
    if (is_taken(screen)) return;
    if (screen->held.size) erase_and_flush(screen);
    Arena scratch = {0};
    if (screen->terminal) {
        draw(screen, progress->done, status_line(&scratch, progress));
    } else if (seconds >= screen->next_log_at) {
        (void)fprintf(stderr, "[%s] %s\n", record_duration(&scratch, seconds), status_line(&scratch, progress));
        screen->next_log_at = seconds + fmin(fmax(seconds / 4, FIRST_LOG_SECONDS), LONGEST_LOG_SECONDS);
    }
    arena_free(&scratch);
}

static unsigned free_cores(void) {
    cpu_set_t cores;
    int count = sched_getaffinity(0, sizeof cores, &cores) == 0 ? CPU_COUNT(&cores) : 1;
    return (unsigned)(count > 1 ? count - cli_has_foreground() : 1);
}

Status cli_run_campaign(const Invocation *invocation, CampaignOptions *options, uint64_t jobs, CampaignResult *out,
                        Error *error) {
    *out = (CampaignResult){0};
    if (jobs > MOST_JOBS) return fail(error, STATUS_INVALID, "-j can be at most %d", MOST_JOBS);
    const char *notice;
    TRY(targets_choose_for_fuzzing(invocation->arena, &invocation->targets, &options->targets, &notice, error));
    if (notice) (void)fprintf(stderr, "%s\n", printable(invocation->arena, notice));

    const char *terminal = getenv("TERM");
    Screen screen = {.terminal = isatty(STDERR_FILENO) && !(terminal && string_equal(terminal, "dumb")),
                     .held = {.arena = &(Arena){0}},
                     .next_log_at = FIRST_LOG_SECONDS};
    options->observer = (Observer){show_note, show_progress, &screen};
    options->jobs = jobs ? (unsigned)jobs : free_cores();
    options->runner = invocation->runner;
    options->read = invocation->read;
    cli_catch_interrupts();
    Status status = campaign_run(invocation->arena, options, out, error);
    erase_and_flush(&screen);
    options->observer = (Observer){0};
    return status;
}

ExitStatus cli_end_campaign(const Invocation *invocation, const char *folder, const CampaignResult *result,
                            Status status, const Error *error) {
    if (result->started) cli_print_summary(invocation, folder, result);
    if (status != STATUS_OK) return cli_error("%s", error->text);
    ExitStatus exit = result->run.error ? cli_error("%s", result->run.error) : EXIT_CLEAN;
    return result->run.news > 0 ? EXIT_FINDING : exit;
}
