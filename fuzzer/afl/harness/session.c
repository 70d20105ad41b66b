/* afl-fuzz runs each new entry several times over to see whether its map is stable. Those reruns are answered from
 * memory, since compiling is nearly the whole cost of a run. */
#include "fuzzer/afl/harness/session.h"

#include "core/base/file.h"
#include "core/base/random.h"
#include "core/base/thread.h"
#include "fuzzer/afl/harness/server.h"

#include <errno.h>
#include <inttypes.h>
#include <stdio.h>
#include <sys/mman.h>
#include <unistd.h>

typedef struct {
    uint64_t executions, admitted, compiled, failed;
} Counts;

typedef struct {
    Arena arena;
    bool valid, admitted, failed;
    uint64_t hash;
    HitList hits;
} LastRun;

typedef struct {
    const Executor *executor;
    const char *path, *counts_path;
    Counts *counts; /* shared between processes, so that it outlives a child that is killed */
    int channel;
    LastRun last;
    Error error;
} Session;

Status session_read_input(Arena *arena, const Executor *executor, const char *path, Bytes *out, Error *error) {
    size_t limit = executor->read->limits.source_bytes;
    *out = string_bytes("");
    if (path) {
        Bytes contents;
        Status status = file_read(arena, path, limit, &contents, error);
        if (status == STATUS_OK) *out = contents;
        return status == STATUS_LIMIT ? STATUS_OK : status;
    }
    Text text = {.arena = arena};
    char chunk[1 << 14];
    for (ssize_t size; text.size <= limit && (size = read(STDIN_FILENO, chunk, sizeof chunk)) != 0;) {
        if (size < 0 && errno != EINTR) return fail_errno(error, "cannot read standard input");
        if (size > 0) text_add_bytes(&text, chunk, (size_t)size);
    }
    if (text.size <= limit) *out = (Bytes){(const uint8_t *)text_string(&text), text.size};
    return STATUS_OK;
}

static Status write_counts(Session *session, Arena *arena) {
    const Counts *counts = session->counts;
    const char *text = string_format(arena,
                                     "{\"executions\": %" PRIu64 ", \"admitted\": %" PRIu64 ", \"compiled\": %" PRIu64
                                     ", \"failed\": %" PRIu64 "}\n",
                                     counts->executions, counts->admitted, counts->compiled, counts->failed);
    return file_write(session->counts_path, string_bytes(text), &session->error);
}

static Status run_input(Session *session, Arena *arena) {
    const Executor *executor = session->executor;
    LastRun *last = &session->last;
    Bytes input;
    TRY(session_read_input(arena, executor, session->path, &input, &session->error));
    uint64_t hash = hash_bytes(input.at, input.size);
    if (last->valid && last->hash == hash) {
        coverage_map_restore(executor->map, last->hits);
    } else {
        Execution execution;
        TRY(execution_run(arena, executor, "input.cl", input, &execution, &session->error));
        arena_free(&last->arena);
        *last = (LastRun){.valid = true, .admitted = execution.outcomes, .failed = execution.failed, .hash = hash};
        last->hits = coverage_map_save(&last->arena, executor->map);
        session->counts->compiled += last->admitted;
        session->counts->failed += last->failed;
    }
    session->counts->executions++;
    session->counts->admitted += last->admitted;
    return session->counts_path ? write_counts(session, arena) : STATUS_OK;
}

static Status run_inputs(void *context) {
    Session *session = context;
    while (server_await_input(session->channel)) {
        Arena arena = {0};
        Status status = run_input(session, &arena);
        arena_free(&arena);
        TRY(status);
        server_report(session->channel, session->last.failed);
    }
    return STATUS_OK;
}

static void run_child(void *context, int channel) {
    Session *session = context;
    session->channel = channel;
    Thread thread = {.work = run_inputs, .context = session, .error = &session->error};
    if (thread_start(&thread, &session->executor->read->limits, &session->error) != STATUS_OK ||
        thread_join(&thread) != STATUS_OK)
        (void)fprintf(stderr, "cldiverge-harness: %s\n", session->error.text);
}

Status session_serve(const Executor *executor, const char *path, const char *counts_path, Error *error) {
    Counts *counts = mmap(NULL, sizeof *counts, PROT_READ | PROT_WRITE, MAP_SHARED | MAP_ANONYMOUS, -1, 0);
    if (counts == MAP_FAILED) return fail_errno(error, "cannot map memory");
    Session session = {.executor = executor, .path = path, .counts_path = counts_path, .counts = counts};
    Status status = server_run(executor->map->size, run_child, &session, error);
    munmap(counts, sizeof *counts);
    return status;
}
