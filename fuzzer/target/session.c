/* Keeps a worker at hand for a runner, and counts what the workers cost. */
#include "fuzzer/target/session.h"

#include "fuzzer/target/probe.h"

/* Drivers leak: POCL 3 keeps four mappings for each kernel that it has launched, and fails near 16,000 kernels. */
enum { REQUESTS_A_WORKER = 4000 };

bool session_has_worker(const Session *session) {
    return session->connection.pid;
}

void session_stop(Session *session) {
    connection_stop(&session->connection);
}

static void count_cpu(Session *session, const Message *reply) {
    if (reply->cpu_us <= session->cpu_us) return;
    session->counts.driver_cpu_seconds += (double)(reply->cpu_us - session->cpu_us) / 1e6;
    session->cpu_us = reply->cpu_us;
}

Status session_prepare(Session *session, Arena *arena, bool fresh, Error *error) {
    if (fresh || session->bloated || session->requests > REQUESTS_A_WORKER) session_stop(session);
    if (session_has_worker(session)) return STATUS_OK;

    session->cpu_us = session->requests = 0;
    session->bloated = session->warm = false;
    session->connection.stopping = session->options.stopping;
    session->counts.workers++;
    Answer answer;
    const Target *target = session->target;
    TRY(probe_start(&session->connection, arena, target, session->options.memory_mib << 20, error));
    TRY(probe_finish(&session->connection, arena, &answer, error));
    count_cpu(session, &answer.reply);
    session->start_seconds = (double)session->cpu_us / 1e6;
    const WireDevice *opened = &answer.reply.device;
    if (probe_matches(opened, target)) return STATUS_OK;
    session_stop(session);
    return fail(error, STATUS_SYSTEM, "the driver has changed: it was %s %s, and is now %s %s", target->device_name,
                target->driver_version, opened->name, opened->driver_version);
}

/* A driver loads its built-in library in a worker's first build, which is no case's doing. POCL 7 takes over 2 s. */
double session_warm_up(const Session *session) {
    enum { USUAL_WARM_UP = 6 };
    if (session->warm) return 0;
    return session->cheapest_first_build_seconds > 0 ? 2 * session->cheapest_first_build_seconds : USUAL_WARM_UP;
}

static void keep_least(double *least, double seconds) {
    if (*least <= 0 || seconds < *least) *least = seconds;
}

void session_note_build(Session *session, double cpu_seconds) {
    keep_least(&session->cheapest_build_seconds, cpu_seconds);
    if (!session->warm) keep_least(&session->cheapest_first_build_seconds, cpu_seconds);
    session->warm = true;
}

static bool has_all_results(const WireTrial *trial, const Message *reply) {
    if (reply->done.result_count != trial->buffer_count + trial->prints) return false;
    for (size_t i = 0; i < trial->buffer_count; i++)
        if (reply->done.results[i].size != trial->buffers[i].data.size) return false;
    return true;
}

static Status exchange(Session *session, Arena *arena, const Message *request, Answer *answer, Error *error) {
    TRY(connection_send(&session->connection, arena, request, error));
    TRY(connection_receive(&session->connection, arena, answer, error));
    const Message *reply = &answer->reply;
    count_cpu(session, reply);
    if (reply->kind == MESSAGE_BROKEN) return fail(error, STATUS_SYSTEM, "%s", reply->text);
    if (!answer->begun) return fail(error, STATUS_SYSTEM, "the driver died while it had nothing to do");
    if (reply->kind == MESSAGE_DEVICE ||
        (reply->kind == MESSAGE_DONE && request->kind == MESSAGE_TRIAL && !has_all_results(&request->trial, reply)))
        return fail(error, STATUS_SYSTEM, "the worker's reply does not fit the request");
    if (reply->kind == MESSAGE_DONE) session->bloated = reply->done.bloated;
    return STATUS_OK;
}

Status session_ask(Session *session, Arena *arena, Message request, double timeout, Answer *answer, Error *error) {
    request.timeout_ms = timeout < 1e9 ? (uint64_t)(timeout * 1e3) : UINT64_MAX;
    session->requests++;
    Status status = exchange(session, arena, &request, answer, error);
    if (status != STATUS_OK || answer->reply.kind == MESSAGE_END) session_stop(session);
    return status;
}
