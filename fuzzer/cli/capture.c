/* cldiverge capture: runs a program under the capture layer, then turns the layer's records into cases. Standard output
 * is the program's alone. */
#include "core/base/file.h"
#include "core/base/map.h"
#include "core/base/random.h"
#include "fuzzer/capture/spool.h"
#include "fuzzer/cli/captured.h"
#include "fuzzer/cli/inputs.h"
#include "fuzzer/target/resources.h"

#include <errno.h>
#include <glib.h>
#include <inttypes.h>
#include <signal.h>
#include <spawn.h>
#include <stdio.h>
#include <string.h>
#include <sys/wait.h>

enum { SIGNALLED = 128 }; /* plus the signal's number, as a shell has it */

typedef struct {
    const char *folder;
    StringList kernels;
    uint64_t launches, bytes;
} Settings;

typedef struct {
    const Invocation *invocation;
    const Settings *settings;
    const char *spool;
    Map paths; /* hashes of those written in this run */
    StringList dropped_options;
    size_t cases;
    uint64_t bytes, largest;
} Capture;

static const char *const skip_reasons[SKIP_COUNT] = {
    [SKIP_REPEATED] = "they repeat a captured one but for the buffers' contents",
    [SKIP_ENOUGH] = "it has enough cases; see --max-launches",
    [SKIP_NO_SOURCE] = "its program was linked, or came as a binary or as SPIR-V; turn off the program's kernel cache",
    [SKIP_TOO_LARGE] = "their memory is more than a case may have; run the program on a smaller input",
    [SKIP_SPOOL_FULL] = "there is no room left; see --max-bytes",
    [SKIP_OVERLAP] = "two arguments are sub-buffers that overlap",
    [SKIP_MEMORY_KIND] = "an argument is an image that is not 2D",
    [SKIP_UNSET_ARGUMENT] = "an argument was never set",
    [SKIP_UNREADABLE] = "their buffers could not be read or stored",
};

static Status write_table(const Capture *capture, Error *error) {
    Arena *arena = capture->invocation->arena;
    const Settings *settings = capture->settings;
    SpoolTable *table = NEW(arena, SpoolTable);
    table->launches_per_kernel = settings->launches;
    table->bytes_per_launch = own_case_limits().buffer_bytes;
    table->bytes_in_all = settings->bytes;
    if (settings->kernels.count &&
        snprintf(table->wanted, SPOOL_WANTED, ",%s,", strings_join(arena, settings->kernels, ",")) >= SPOOL_WANTED)
        return fail(error, STATUS_LIMIT, "the names after --kernel take more than %d bytes", SPOOL_WANTED);
    return file_write(path_join(arena, capture->spool, SPOOL_TABLE), (Bytes){(uint8_t *)table, sizeof *table}, error);
}

static volatile sig_atomic_t program;

/* The terminal sends its signals to the program too, while kill(1) may have named us alone. */
static void pass_on(int number, siginfo_t *info, void *context) {
    (void)context;
    if (program > 0 && info->si_code != SI_KERNEL) kill(program, number);
}

/* We stay for as long as the program does, to write what it recorded. What was ignored, as under nohup, stays so. */
static void set_handlers(const struct sigaction *action) {
    static const int numbers[] = {SIGINT, SIGQUIT, SIGTERM, SIGHUP, SIGUSR1, SIGUSR2};
    for (size_t i = 0; i < COUNT_OF(numbers); i++) {
        struct sigaction before;
        if (sigaction(numbers[i], NULL, &before) == 0 && before.sa_handler != SIG_IGN)
            sigaction(numbers[i], action, NULL);
    }
}

static Status run_program(const Capture *capture, const char *layer, int *exit_status, Error *error) {
    Arena *arena = capture->invocation->arena;
    const char *others = g_getenv("OPENCL_LAYERS");
    g_auto(GStrv) environment = g_get_environ();
    environment = g_environ_setenv(environment, "OPENCL_LAYERS",
                                   others && *others ? string_format(arena, "%s:%s", others, layer) : layer, true);
    environment = g_environ_setenv(environment, SPOOL_VARIABLE, capture->spool, true);
    environment = g_environ_setenv(environment, "PYOPENCL_NO_CACHE", "1", true); /* a cached binary has no source */
    StringList words;
    list_copy(arena, &words, &capture->invocation->passed_on);
    list_push(arena, &words, NULL);

    pid_t pid = 0;
    errno = posix_spawnp(&pid, words.at[0], NULL, NULL, (char *const *)words.at, environment);
    if (errno) return fail_errno(error, "cannot run %s", words.at[0]);
    program = pid;
    set_handlers(&(struct sigaction){.sa_sigaction = pass_on, .sa_flags = SA_SIGINFO});
    int status = 0;
    long ended = TEMP_FAILURE_RETRY(waitpid(pid, &status, 0));
    program = 0;
    set_handlers(&(struct sigaction){.sa_handler = SIG_DFL});
    if (ended < 0) return fail_errno(error, "cannot wait for %s", words.at[0]);
    if (WIFSIGNALED(status)) cli_error("%s was ended by a signal: %s", words.at[0], strsignal(WTERMSIG(status)));
    *exit_status = WIFSIGNALED(status) ? SIGNALLED + WTERMSIG(status) : WEXITSTATUS(status);
    return STATUS_OK;
}

/* The first numbered name that is free, or that an earlier capture wrote. */
static const char *case_path(Capture *capture, const char *name) {
    enum { LONGEST_STEM = 120 };
    const Invocation *invocation = capture->invocation;
    Arena *arena = invocation->arena;
    char *stem =
        g_strcanon(string_format(arena, "%.*s", LONGEST_STEM, name), G_CSET_a_2_z G_CSET_A_2_Z G_CSET_DIGITS "-", '_');
    const char *file = string_format(arena, "%s.cl", stem);
    for (unsigned n = 2;; file = string_format(arena, "%s-%u.cl", stem, n++)) {
        const char *path = path_join(arena, capture->settings->folder, file);
        if (output_check(&invocation->output, path, NULL) == STATUS_OK &&
            map_add(arena, &capture->paths, hash_string(path)))
            return path;
    }
}

static void say_left_out(uint64_t launches, const char *kernel, const char *reason) {
    cli_error("left out %" PRIu64 " launch%s of %s: %s", launches, launches == 1 ? "" : "es", kernel, reason);
}

static Status write_case(Capture *capture, Arena *scratch, const char *record_path, Error *error) {
    Arena *arena = capture->invocation->arena;
    Bytes record;
    Captured captured;
    TRY(file_read(scratch, record_path, SIZE_MAX / 2, &record, error));
    Status status = captured_read(scratch, record, &captured, error);
    Bytes text = string_bytes(status == STATUS_OK ? captured.text : "");
    if (status == STATUS_OK && captured.kernel && text.size > capture->settings->bytes - capture->bytes)
        status = fail(error, STATUS_UNSUPPORTED, "%s", skip_reasons[SKIP_SPOOL_FULL]);
    if (status == STATUS_UNSUPPORTED) {
        say_left_out(1, captured.kernel, error->text);
        return STATUS_OK;
    }
    TRY(status);
    const char *path = case_path(capture, captured.kernel ? captured.kernel : "unfinished-build");
    TRY(output_write(&capture->invocation->output, path, text, error));
    capture->cases++;
    if (captured.kernel) capture->bytes += text.size;
    if (text.size > capture->largest) capture->largest = text.size;
    if (!captured.kernel) cli_error("the program ended while the driver was compiling the source in %s", path);
    for (size_t i = 0; i < captured.dropped_options.count; i++)
        if (!strings_contain(capture->dropped_options, captured.dropped_options.at[i]))
            list_push(arena, &capture->dropped_options, string_copy(arena, captured.dropped_options.at[i]));
    return STATUS_OK;
}

static Status write_cases(Capture *capture, Error *error) {
    Arena *arena = capture->invocation->arena;
    StringList records = {0};
    TRY(folder_list(arena, capture->spool, ".launch", false, &records, error));
    TRY(folder_list(arena, capture->spool, ".build", false, &records, error));
    for (size_t i = 0; i < records.count; i++) {
        Arena scratch = {0};
        Status status = write_case(capture, &scratch, records.at[i], error);
        arena_free(&scratch);
        TRY(status);
    }
    return STATUS_OK;
}

/* `run` takes the whole folder, and would blame today's program for a case of yesterday's. */
static Status name_other_cases(const Capture *capture, Error *error) {
    Arena *arena = capture->invocation->arena;
    StringList all = {0}, others = {0};
    TRY(folder_list(arena, capture->settings->folder, ".cl", true, &all, error));
    for (size_t i = 0; i < all.count; i++)
        if (!map_find(&capture->paths, hash_string(all.at[i]))) list_push(arena, &others, all.at[i]);
    if (others.count)
        cli_error("the folder also holds %zu .cl file%s that this run did not write, such as %s", others.count,
                  others.count == 1 ? "" : "s", others.at[0]);
    return STATUS_OK;
}

static void print_next_command(const Capture *capture) {
    Arena *arena = capture->invocation->arena;
    StringList words = {0};
    if (capture->largest > own_case_limits().source_bytes)
        list_push(arena, &words, string_format(arena, "--max-source-bytes=%" PRIu64, capture->largest));
    (void)fprintf(stderr, "  To see whether a kernel or a driver is at fault: %s\n",
                  cli_command_line(&(Invocation){.read.limits = own_case_limits()}, arena, "run",
                                   capture->settings->folder, words));
}

static Status print_summary(const Capture *capture, Error *error) {
    Arena *arena = capture->invocation->arena;
    Bytes bytes;
    TRY(file_read(arena, path_join(arena, capture->spool, SPOOL_TABLE), sizeof(SpoolTable), &bytes, error));
    SpoolTable *table = memcpy(NEW(arena, SpoolTable), bytes.at, bytes.size);
    for (SpoolKernel *kernel = table->kernels; kernel < table->kernels + SPOOL_KERNELS; kernel++) {
        kernel->name[SPOOL_NAME - 1] = 0;
        for (size_t skip = 0; skip < SKIP_COUNT; skip++)
            if (kernel->skipped[skip]) say_left_out(kernel->skipped[skip], kernel->name, skip_reasons[skip]);
    }
    if (table->overflow)
        say_left_out(table->overflow, "further kernels", "there are too many; pick some with --kernel");
    if (capture->dropped_options.count)
        cli_error("left out build options that a case may not have: %s",
                  strings_join(arena, capture->dropped_options, " "));
    if (!table->layers_loaded)
        cli_error(
            "captured nothing: the program made no OpenCL call, or its ICD loader has no layers (ocl-icd has them "
            "from 2.3.0)");
    else
        cli_error("captured %zu case%s in %s", capture->cases, capture->cases == 1 ? "" : "s",
                  capture->settings->folder);
    TRY(name_other_cases(capture, error));
    if (capture->cases) print_next_command(capture);
    return STATUS_OK;
}

static Status capture_program(Capture *capture, const char *layer, int *exit_status, Error *error) {
    TRY(write_table(capture, error));
    TRY(run_program(capture, layer, exit_status, error));
    TRY(write_cases(capture, error));
    return print_summary(capture, error);
}

static ExitStatus run_capture(const Invocation *invocation) {
    if (!invocation->passed_on.count)
        return cli_error("name the program after --: cldiverge capture -o DIR -- PROGRAM");
    Capture capture = {.invocation = invocation, .settings = invocation->settings};
    Error error;
    const char *layer = NULL;
    if (resource_program(invocation->arena, "cldiverge-capture.so", &layer, &error) != STATUS_OK ||
        folder_make(capture.settings->folder, &error) != STATUS_OK)
        return cli_error("%s", error.text);
    g_autoptr(GError) why = NULL;
    g_autofree char *made = g_dir_make_tmp("cldiverge-capture-XXXXXX", &why);
    if (!made) return cli_error("%s", why->message);
    g_autofree char *spool = g_canonicalize_filename(made, NULL); /* the program may change its folder */
    capture.spool = spool;

    int exit_status = 0;
    Status status = capture_program(&capture, layer, &exit_status, &error);
    (void)folder_remove(spool, NULL);
    if (status != STATUS_OK) cli_error("%s", error.text);
    return status == STATUS_OK || exit_status ? (ExitStatus)exit_status : EXIT_USAGE;
}

static const Flag flags[] = {
    {"output", 'o', FLAG_STRING, offsetof(Settings, folder), "DIR", "where the cases go", true},
    {"kernel", 0, FLAG_NAMES, offsetof(Settings, kernels), "NAME", "capture only these kernels", false},
    {"max-launches", 0, FLAG_NUMBER, offsetof(Settings, launches), "N", "most cases for one kernel", false},
    {"max-bytes", 0, FLAG_NUMBER, offsetof(Settings, bytes), "N", "most bytes of all cases together", false},
    {0},
};

const Command command_capture = {
    .name = "capture",
    .operands = "-- PROGRAM [ARG]...",
    .summary = "run a program, and write its kernel launches as cases",
    .passes_on = true,
    .flags = flags,
    .defaults = &(const Settings){.launches = 8, .bytes = 256 << 20},
    .settings_size = sizeof(Settings),
    .run = run_capture,
};
