/* afl-fuzz runs each new entry several times over to see whether its map is stable. Those reruns are answered from
 * memory, since compiling is nearly the whole cost of a run. So are the inputs that ran in an earlier one's batch. */
#include "fuzzer/afl/harness/session.h"

#include "core/base/file.h"
#include "core/base/random.h"
#include "core/base/thread.h"
#include "fuzzer/afl/harness/server.h"
#include "fuzzer/afl/upcoming.h"

#include <errno.h>
#include <inttypes.h>
#include <stdio.h>
#include <sys/mman.h>
#include <unistd.h>

typedef struct {
    uint64_t executions, admitted, compiled, failed, batches;
} Counts;

typedef struct {
    uint64_t hash; /* of the input */
    bool admitted, failed;
    HitList hits;
} Answer;

typedef struct {
    Arena arena;
    LIST(Answer) list;
} Answers;

typedef struct {
    const Executor *executor;
    const char *path, *counts_path;
    Counts *counts; /* shared between processes, so that it outlives a child that is killed */
    int channel, upcoming;
    Answers batch, lone; /* the latest of each; afl-fuzz trims an entry in the middle of its batch */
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
    const char *text =
        string_format(arena,
                      "{\"executions\": %" PRIu64 ", \"admitted\": %" PRIu64 ", \"compiled\": %" PRIu64
                      ", \"failed\": %" PRIu64 ", \"batches\": %" PRIu64 "}\n",
                      counts->executions, counts->admitted, counts->compiled, counts->failed, counts->batches);
    return file_write(session->counts_path, string_bytes(text), &session->error);
}

static const Answer *find_answer(const Answers *answers, uint64_t hash) {
    for (size_t i = 0; i < answers->list.count; i++)
        if (answers->list.at[i].hash == hash) return &answers->list.at[i];
    return NULL;
}

static const Answer *known_answer(const Session *session, uint64_t hash) {
    const Answer *answer = find_answer(&session->batch, hash);
    return answer ? answer : find_answer(&session->lone, hash);
}

/* A driver's edges could not be shared out among the cases of a batch. */
static Status learn_answer(Session *session, Arena *arena, Bytes input) {
    const Executor *executor = session->executor;
    StringList batch =
        coverage_map_has_edges(executor->map) ? (StringList){0} : upcoming_take(arena, session->upcoming, input);
    size_t count = batch.count ? batch.count : 1;
    Execution *executions = NEW_ARRAY(arena, Execution, count);
    for (size_t i = 0; i < count; i++) executions[i].input = batch.count ? string_bytes(batch.at[i]) : input;
    TRY(executions_run(arena, executor, "input.cl", executions, count, &session->error));

    Answers *answers = count > 1 ? &session->batch : &session->lone;
    arena_free(&answers->arena);
    *answers = (Answers){0};
    for (const Execution *execution = executions; execution < executions + count; execution++) {
        execution_mark(arena, executor, execution);
        list_push(&answers->arena, &answers->list,
                  (Answer){hash_bytes(execution->input.at, execution->input.size), execution->outcomes != NULL,
                           execution->failed, coverage_map_save(&answers->arena, executor->map)});
        coverage_map_clear(executor->map);
        session->counts->compiled += execution->outcomes != NULL;
        session->counts->failed += execution->failed;
    }
    session->counts->batches += count > 1;
    return STATUS_OK;
}

static Status run_input(Session *session, Arena *arena, bool *failed) {
    Bytes input;
    TRY(session_read_input(arena, session->executor, session->path, &input, &session->error));
    uint64_t hash = hash_bytes(input.at, input.size);
    if (!known_answer(session, hash)) TRY(learn_answer(session, arena, input));
    const Answer *answer = known_answer(session, hash);
    coverage_map_restore(session->executor->map, answer->hits);
    *failed = answer->failed;
    session->counts->executions++;
    session->counts->admitted += answer->admitted;
    return session->counts_path ? write_counts(session, arena) : STATUS_OK;
}

static Status run_inputs(void *context) {
    Session *session = context;
    while (server_await_input(session->channel)) {
        Arena arena = {0};
        bool failed = false;
        Status status = run_input(session, &arena, &failed);
        arena_free(&arena);
        TRY(status);
        server_report(session->channel, failed);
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

Status session_serve(const Executor *executor, const char *path, const char *counts_path, int upcoming, Error *error) {
    Counts *counts = mmap(NULL, sizeof *counts, PROT_READ | PROT_WRITE, MAP_SHARED | MAP_ANONYMOUS, -1, 0);
    if (counts == MAP_FAILED) return fail_errno(error, "cannot map memory");
    Session session = {
        .executor = executor, .path = path, .counts_path = counts_path, .counts = counts, .upcoming = upcoming};
    Status status = server_run(executor->map->size, run_child, &session, error);
    munmap(counts, sizeof *counts);
    return status;
}
