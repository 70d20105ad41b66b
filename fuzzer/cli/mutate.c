/* cldiverge mutate: writes admitted mutants of one case, with no driver involved. */
#include "fuzzer/cli/command.h"

#include "core/base/file.h"
#include "core/base/map.h"
#include "generators/generator.h"

#include <glib.h>
#include <inttypes.h>
#include <stdio.h>

#define NAME_START "mutant-"

/* Repeats in a row before a mutant may have an earlier one's program, and before the command gives up. */
enum { MOST_REPEATED_PROGRAMS = 20, MOST_MISSES = 200 };

typedef struct {
    const char *output;
    uint64_t seed, count;
    StringList only, without;
    bool list;
} Settings;

typedef struct {
    const Invocation *invocation;
    const Settings *settings;
    const Generator *generator;
    Map programs, cases; /* hashes of what was written */
    bool dry_run;        /* it only finds out whether each file may be written */
    uint64_t written;
    unsigned misses; /* since the last one that was written */
} Writer;

static ExitStatus list_mutations(bool json) {
    for (size_t i = 0; i < mutation_count; i++) {
        const Mutation *mutation = mutations[i];
        if (json)
            cli_print_json(json_pack("{ss ss sb}", "name", mutation->name, "summary", mutation->summary, "keeps_result",
                                     mutation->keeps_result));
        else
            printf("%-26s %-8s %s\n", mutation->name, mutation->keeps_result ? "keeps" : "changes", mutation->summary);
    }
    return EXIT_CLEAN;
}

/* Mutations of the host side may leave the program as it was, so with --only other launches have to be enough. */
static bool is_new(Writer *writer, Arena *arena, const Mutant *mutant) {
    Case bare = *mutant->c;
    bare.origin = NULL;
    uint64_t whole = hash_mix(mutant->hash, hash_string(case_print_directives(arena, &bare)));
    if (map_find(&writer->programs, mutant->hash) && writer->misses < MOST_REPEATED_PROGRAMS) return false;
    map_add(writer->invocation->arena, &writer->programs, mutant->hash);
    return map_add(writer->invocation->arena, &writer->cases, whole);
}

static Status write_mutant(const Writer *writer, Arena *arena, const Case *c, Error *error) {
    const Invocation *invocation = writer->invocation;
    const char *name = string_format(arena, NAME_START "%04" PRIu64 ".cl", writer->written);
    const char *path = path_join(arena, writer->settings->output, name);
    Bytes contents = string_bytes(case_print(arena, c));
    if (writer->dry_run) return file_holds(path, contents) ? STATUS_OK : output_check(&invocation->output, path, error);
    TRY(output_write(&invocation->output, path, contents, error));
    if (invocation->json)
        cli_print_json(json_pack("{ss ss}", "case", printable(arena, path), "origin", printable(arena, c->origin)));
    else
        puts(printable(arena, path));
    return STATUS_OK;
}

static Status write_next(Writer *writer, Arena *arena, uint64_t n, Error *error) {
    Mutant mutant;
    if (!generator_make(writer->generator, arena, n, &mutant) || !is_new(writer, arena, &mutant)) {
        writer->misses++;
        return STATUS_OK;
    }
    TRY(write_mutant(writer, arena, mutant.c, error));
    writer->written++;
    writer->misses = 0;
    return STATUS_OK;
}

static Status write_all(Writer *writer, const Case *parent, Error *error) {
    map_add(writer->invocation->arena, &writer->programs, case_program_hash(parent));
    for (uint64_t n = 0; writer->written < writer->settings->count && writer->misses < MOST_MISSES; n++) {
        Arena scratch = {0};
        Status status = write_next(writer, &scratch, n, error);
        arena_free(&scratch);
        TRY(status);
    }
    return STATUS_OK;
}

static bool holds_mutants(const char *path) {
    g_autoptr(GDir) folder = g_dir_open(path, 0, NULL);
    for (const char *name; folder && (name = g_dir_read_name(folder));)
        if (string_starts_with(name, NAME_START)) return true;
    return false;
}

static ExitStatus write_mutants(const Invocation *invocation, const Generator *generator, const Case *c) {
    const Settings *settings = invocation->settings;
    Writer writer = {.invocation = invocation, .settings = settings, .generator = generator}, dry = writer;
    dry.dry_run = true;
    Error error;
    Status status = folder_make(settings->output, &error);
    /* A file in the way is refused unless it holds its mutant already, so it takes the mutants to know. */
    if (status == STATUS_OK && holds_mutants(settings->output)) status = write_all(&dry, c, &error);
    if (status == STATUS_OK) status = write_all(&writer, c, &error);
    if (status != STATUS_OK) return cli_error("%s", error.text);
    if (writer.written == 0 && settings->count > 0)
        return cli_error("%s: none of the chosen mutations gives an admitted mutant", c->path);
    if (writer.written < settings->count)
        return cli_error("%s: the chosen mutations gave only %" PRIu64 " distinct mutants of the %" PRIu64 " asked for",
                         c->path, writer.written, settings->count);
    return EXIT_CLEAN;
}

static ExitStatus mutate_case(const Invocation *invocation, Generator *generator) {
    Case *c = NULL;
    ExitStatus loaded =
        cli_load_defined(invocation, invocation->operands.at[0], "only a defined case can be mutated", &c, NULL);
    if (loaded != EXIT_CLEAN) return loaded;
    Error error;
    if (generator_add(generator, c, true, &error) != STATUS_OK) return cli_error("%s: %s", c->path, error.text);
    return write_mutants(invocation, generator, c);
}

static ExitStatus run(const Invocation *invocation) {
    const Settings *settings = invocation->settings;
    if (settings->list) return list_mutations(invocation->json);
    if (!invocation->operands.count) return cli_error("mutate needs a CASE, or --list");
    if (!settings->output) return cli_error("mutate needs -o DIR, the folder for the mutants");
    GeneratorOptions options = {.seed = settings->seed,
                                .only = settings->only,
                                .without = settings->without,
                                .limits = &invocation->read.limits};
    Generator *generator = NULL;
    Error error;
    if (generator_new(&options, &generator, &error) != STATUS_OK) return cli_error("%s", error.text);
    ExitStatus status = mutate_case(invocation, generator);
    generator_free(generator);
    return status;
}

static const Flag flags[] = {
    {"output", 'o', FLAG_STRING, offsetof(Settings, output), "DIR", "the folder for the mutants", false},
    {"seed", 0, FLAG_NUMBER, offsetof(Settings, seed), "N", "the same seed gives the same mutants", false},
    {"count", 0, FLAG_NUMBER, offsetof(Settings, count), "N", "how many to write", false},
    {"only", 0, FLAG_NAMES, offsetof(Settings, only), "NAME,...", "use only these mutations or families", false},
    {"without", 0, FLAG_NAMES, offsetof(Settings, without), "NAME,...", "leave these out", false},
    {"list", 0, FLAG_SWITCH, offsetof(Settings, list), NULL, "name the mutations, and say which keep the result",
     false},
    {0},
};

const Command command_mutate = {
    .name = "mutate",
    .operands = "CASE",
    .summary = "write mutants of a case that the checker admits",
    .most_operands = 1,
    .takes = TAKES_JSON | TAKES_CASES,
    .flags = flags,
    .defaults = &(Settings){.seed = 1, .count = 10},
    .settings_size = sizeof(Settings),
    .run = run,
};
