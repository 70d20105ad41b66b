/* report.md: what went wrong and where to look, then the kernel, how to see it fail, and what others make of it. */
#include "core/base/version.h"
#include "core/case/link.h"
#include "core/lang/print.h"
#include "fuzzer/report/paths.h"
#include "fuzzer/report/quote.h"
#include "fuzzer/report/writers.h"
#include "fuzzer/target/batch.h"
#include "fuzzer/triage/name.h"
#include "fuzzer/triage/range.h"

#include <string.h>

enum { MOST_ROWS = 16, LONGEST_DIRECTIVE = 160, LONGEST_WHOLE_TWIN = 40 };

static const char *plural(size_t count) {
    return count == 1 ? "" : "s";
}

/* Text from a driver or the user. */
static const char *foreign(Arena *arena, const char *text) {
    return quote_markdown(arena, paths_shorten(arena, text));
}

static const char *describe(Arena *arena, const Outcome *outcome) {
    size_t wrong = outcome->differences.total;
    if (outcome->verdict == VERDICT_OK) return outcome->results ? "correct" : "built, and not run";
    if (wrong == 1 && outcome->differences.printed) return "wrong printed text";
    if (outcome->verdict == VERDICT_WRONG_RESULT)
        return string_format(arena, "wrong result in %zu element%s", wrong, plural(wrong));
    const char *name = outcome->verdict == VERDICT_BUILD_ERROR ? "build error"
                       : outcome->verdict == VERDICT_API_ERROR ? "API error"
                                                               : verdict_name(outcome->verdict);
    return *outcome->detail ? string_format(arena, "%s: %s", name, foreign(arena, outcome->detail)) : name;
}

static void write_summary(Text *out, const Facts *facts) {
    static const char *const sentences[] = {
        [VERDICT_OK] = "computes the right result for",
        [VERDICT_WRONG_RESULT] = "computes a wrong result for",
        [VERDICT_CRASH] = "crashes on",
        [VERDICT_HANG] = "hangs on",
        [VERDICT_BUILD_ERROR] = "refuses to build",
        [VERDICT_API_ERROR] = "returns an error for",
        [VERDICT_SKIPPED] = "could not be given",
    };
    Arena *arena = out->arena;
    const char *deed = sentences[facts->outcome.verdict];
    if (facts->outcome.verdict == VERDICT_OK && facts->target->compile_only) deed = "builds";
    bool has_commands = facts->c->commands.count > 0 && facts->outcome.verdict != VERDICT_BUILD_ERROR;
    const char *subject = has_commands ? "these commands" : "this kernel";
    deed =
        facts->outcome.verdict == VERDICT_OK && facts->finding.failures > 0
            ? string_format(arena, "fails on %s now and then, though it did not while this report was written", subject)
            : string_format(arena, "%s %s", deed, subject);
    const Target *culprit = facts->finding.evidence.of_translator ? facts->target->translator : facts_compiler(facts);
    const char *suspects = name_suspects(arena, facts->target, &facts->outcome);
    if (!string_starts_with(facts->finding.title, suspects)) suspects = (culprit ? culprit : facts->target)->label;
    text_format(out, "# %s\n\n%s %s.", foreign(arena, facts->finding.title), foreign(arena, suspects), deed);
    if (facts->outcome.verdict != VERDICT_SKIPPED)
        text_format(out, " Reproduction rate: it failed in %u of %u run%s.", facts->finding.failures,
                    facts->finding.runs, plural(facts->finding.runs));
    if (has_commands)
        text_add(out, "\nA model of the API found each call valid, and the same result for every order that the queues "
                      "and events allow.");
    if (!batch_needs_build(facts->c))
        text_add(out, "\n\n");
    else
        text_add(out, "\nThe kernel is valid OpenCL C: an interpreter ran it on these inputs and found no undefined "
                      "behaviour, data race or barrier divergence.\n\n");
    if (facts->disputed)
        text_add(out, "**Disputed:** no device agrees with the expected values. Check them by hand before filing "
                      "this.\n\n");
}

static void write_evidence(Text *out, const Facts *facts) {
    Arena *arena = out->arena;
    const Finding *finding = &facts->finding;
    const Evidence *evidence = &finding->evidence;
    if (!verdict_is_failure(finding->verdict)) return;
    if (evidence->doubt) text_format(out, "**This may be declined.** %s\n\n", foreign(arena, evidence->doubt));
    text_format(out, "## Where to look\n\n- Class: %s.\n", class_name(evidence->class));
    if (evidence->settings && *evidence->settings)
        text_format(out, "- It was found with %s.\n", foreign(arena, evidence->settings));
    StringList sentences = evidence_sentences(arena, evidence);
    for (size_t i = 0; i < sentences.count; i++) text_format(out, "- %s\n", foreign(arena, sentences.at[i]));
    const char *ending = facts_code_ending(facts);
    if (ending)
        text_format(out,
                    "- `before%s` and `after%s` hold the driver's %s when its optimiser stops just before and just "
                    "after that pass. The pass may only expose the fault of a later step.\n",
                    ending, ending, facts->target->driver->dump.what);
    if (finding->failures < finding->runs)
        text_add(out, "- The failure comes and goes, so try any change many times.\n");
    text_add(out, "\n");
}

/* The //@ lines that say how it runs, with long data cut short. */
static const char *launch_lines(Arena *arena, const Case *c) {
    StringList lines = string_split(arena, case_print_directives(arena, c), "\n");
    Text text = {.arena = arena};
    for (size_t i = 0; i < lines.count; i++) {
        const char *line = lines.at[i] + strlen("//@ ");
        if (string_starts_with(line, "case") || string_starts_with(line, "origin") ||
            string_starts_with(line, "inlined"))
            continue;
        int size = (int)strnlen(line, LONGEST_DIRECTIVE);
        while (line[size] && line[size] != ' ') size++;
        bool cut = line[size] && !string_starts_with(line, "run");
        text_format(&text, "%.*s%s\n", cut ? size : (int)strlen(line), line, cut ? " ..." : "");
    }
    return text_string(&text);
}

static void write_kernel(Text *out, const Facts *facts) {
    if (!batch_needs_build(facts->c)) {
        text_add(out, "## Commands\n\nNo kernel takes part. Each line is one call, which `repro.c` spells out. A "
                      "buffer starts as zeros unless it has data; a short list repeats.\n\n");
        quote_fenced(out, "text", launch_lines(out->arena, facts->c));
        text_add(out, "\n");
        return;
    }
    text_add(out, "## Kernel\n\n");
    StringList files = case_is_linked(facts->c) ? program_files(out->arena, facts->c->program) : (StringList){0};
    if (files.count) text_add(out, "These files are compiled apart, and then linked.\n\n");
    for (size_t i = 0; i < files.count; i++) quote_fenced(out, "c", files.at[i]);
    if (!files.count) quote_fenced(out, "c", facts->kernel);
    text_add(out, "\n");
    if (facts->c->headers.count)
        text_format(out, "It holds what it uses of these headers: %s.\n",
                    foreign(out->arena, strings_join(out->arena, facts->c->headers, ", ")));
    if (facts->note) text_format(out, "%s\n", facts->note);
    const char *options = facts_build_options(out->arena, facts);
    text_format(out, "It is built with %s%s", *options ? "the options " : "no options", foreign(out->arena, options));
    if (facts->target->compile_only || facts_compiler(facts)) {
        text_add(out, ".\n\n");
        return;
    }
    text_add(out, " and launched as follows. A buffer starts as zeros unless it has data; a short list repeats.\n\n");
    quote_fenced(out, "text", launch_lines(out->arena, facts->c));
    text_add(out, "\n");
}

static const char *ids_text(Arena *arena, const size_t *ids, unsigned dimensions) {
    Text text = {.arena = arena};
    for (unsigned d = 0; d < dimensions; d++) text_format(&text, "%s%zu", d ? ", " : "", ids[d]);
    return dimensions > 1 ? string_format(arena, "(%s)", text_string(&text)) : text_string(&text);
}

/* Who should have stored an element. With several launches only the linear id is known. */
static const char *writer_text(Arena *arena, const Facts *facts, const Difference *difference) {
    const uint32_t *writers = facts->check.allowed[difference->buffer].writer;
    size_t size = scalar_size(facts->c->buffers.at[difference->buffer].scalar), writer = 0;
    for (size_t i = 0; writers && i < size && !writer; i++) writer = writers[(difference->index * size) + i];
    if (writer == WRITER_IS_HOST) return "none; a command stores it";
    if (writer-- == 0) return "none stores it";
    if (facts->c->launches.count != 1) return string_format(arena, "%zu (linear)", writer);

    const Launch *launch = &facts->c->launches.at[0];
    size_t global[3], group[3], local[3];
    for (unsigned d = 0; d < 3; d++) {
        size_t position = writer % launch->global[d], extent = launch->driver_picks_local ? 1 : launch->local[d];
        global[d] = launch->offset[d] + position;
        group[d] = position / extent;
        local[d] = position % extent;
        writer /= launch->global[d];
    }
    const char *id = ids_text(arena, global, launch->dimensions);
    if (launch->driver_picks_local) return id;
    return string_format(arena, "%s: group %s, local id %s", id, ids_text(arena, group, launch->dimensions),
                         ids_text(arena, local, launch->dimensions));
}

static void write_differences(Text *out, const Facts *facts) {
    Arena *arena = out->arena;
    const Differences *differences = &facts->outcome.differences;
    text_add(out, "## Expected and actual values\n\n| Element | Expected | Actual | Work-item |\n|---|---|---|---|\n");
    size_t rows = differences->first.count < MOST_ROWS ? differences->first.count : MOST_ROWS;
    for (size_t i = 0; i < rows; i++) {
        const Difference *difference = &differences->first.at[i];
        const Buffer *buffer = &facts->c->buffers.at[difference->buffer];
        text_format(out, "| `%s[%zu]` | %s | %s | %s |\n", buffer->name, difference->index,
                    range_expected(arena, facts->c, difference), scalar_text(arena, buffer->scalar, difference->actual),
                    writer_text(arena, facts, difference));
    }
    size_t wrong = differing_elements(differences);
    if (rows < wrong) text_format(out, "\nIn all, %zu elements are wrong.\n", wrong);
    text_add(out, "\n");
}

static void write_section(Text *out, const char *heading, const char *text) {
    if (!text || !*text) return;
    text_format(out, "## %s\n\n", heading);
    quote_fenced(out, "text", paths_shorten(out->arena, text));
    text_add(out, "\n");
}

static void write_failure(Text *out, const Facts *facts) {
    const Outcome *outcome = &facts->outcome;
    if (outcome->verdict == VERDICT_WRONG_RESULT) {
        if (outcome->differences.first.count) write_differences(out, facts);
        write_section(out, "Printed text", outcome->differences.printed);
    } else if (outcome->verdict != VERDICT_OK) {
        const char *actual = describe(out->arena, outcome);
        text_format(out, "## Expected and actual behaviour\n\nExpected: %s.\n\nActual: %s%s\n\n",
                    facts->target->compile_only || facts_compiler(facts) ? "it compiles to valid code"
                    : facts->c->commands.count
                        ? "every call succeeds, and the buffers end with the `expect` values above"
                        : "it builds, runs and gives the `expect` values above",
                    actual, string_ends_with(actual, ".") ? "" : ".");
    }
    write_section(out, "Backtrace", outcome->backtrace);
    write_section(out, "Driver output", outcome->log);
}

static const char *run_command(Arena *arena, const Target *target) {
    StringList words = target_spell(arena, target);
    Text command = {.arena = arena};
    text_add(&command, "cldiverge run case.cl");
    for (size_t i = 0; i < words.count; i++)
        text_format(&command, " %s", quote_shell(arena, paths_shorten(arena, words.at[i])));
    return text_string(&command);
}

static void write_commands(Text *out, const Facts *facts, const char *no_piglit) {
    const Target *target = facts->target;
    text_add(out, "## How to reproduce\n\n");
    if (facts_compiler(facts)) {
        text_add(out, "```sh\nsh repro.sh\n```\n\nIt compiles `kernel.cl`, and exits with 0 if that succeeds, 1 if it "
                      "fails, and 2 if the compiler is absent. To try another build: `sh repro.sh COMPILER`.\n\n");
    } else {
        text_add(out, "```sh\ncc repro.c -lOpenCL -o repro\n./repro\n```\n\n"
                      "`repro.c` needs only OpenCL, and applies the settings itself. It exits with 0 if the result is "
                      "right, 1 if it is wrong, and 2 if this version of the driver is absent. To try another version "
                      "or device, give part of its description: `./repro NAME`.\n");
        if (target->driver->wrapper)
            text_format(out, "This driver registers no ICD; `%s ./repro` finds it anywhere.\n",
                        target->driver->wrapper);
        if (no_piglit) text_format(out, "\nThere is no piglit test, because %s.\n", no_piglit);
        if (!no_piglit) text_add(out, "\nWith piglit, and any settings above: `cl-program-tester piglit.cl`.\n");
    }
    if (verdict_is_failure(facts->finding.verdict))
        text_format(out, "To find the commit: `git bisect run sh bisect.sh %s BUILD-COMMAND`.\n",
                    facts_compiler(facts) ? "COMPILER" : "DRIVER.icd");
    text_add(out, "With cldiverge:\n\n");
    quote_fenced(out, "sh", run_command(out->arena, target));
    text_add(out, "\n");
}

static void write_row(Text *out, const Target *target, const char *how, const Outcome *outcome, const char *remark) {
    text_format(out, "| %s%s | %s | %s | %s%s |\n", foreign(out->arena, target->name), how,
                foreign(out->arena, target->label), verdict_name(outcome->verdict), describe(out->arena, outcome),
                remark);
}

static void write_targets(Text *out, const Facts *facts) {
    text_add(out, "## On each device\n\n| Device | Driver | Verdict | Result |\n|---|---|---|---|\n");
    write_row(out, facts->target, "", &facts->outcome, "");
    for (size_t i = 0; i < facts->opinions.count; i++) {
        const Opinion *opinion = &facts->opinions.at[i];
        bool is_other = verdict_is_failure(facts->outcome.verdict) && verdict_is_failure(opinion->outcome.verdict) &&
                        !opinion->fails_alike;
        write_row(out, opinion->target, "", &opinion->outcome, is_other ? " (another failure)" : "");
        if (opinion->unoptimised) write_row(out, opinion->target, " with `-cl-opt-disable`", opinion->unoptimised, "");
    }
    text_add(out, "\n");
    for (size_t i = 0; i < facts->opinions.count; i++) {
        const Opinion *opinion = &facts->opinions.at[i];
        if (!opinion->unoptimised || !*opinion->unoptimised->log) continue;
        text_format(out, "With `-cl-opt-disable`, %s printed:\n\n", foreign(out->arena, opinion->target->name));
        quote_fenced(out, "text", paths_shorten(out->arena, opinion->unoptimised->log));
        text_add(out, "\n");
    }
}

static void add_lines(Text *diff, StringList lines, size_t first, size_t end, const char *mark) {
    for (size_t i = first; i < end; i++) text_format(diff, "%s%s\n", mark, lines.at[i]);
}

/* One hunk: the lines between the common start and the common end. */
static const char *twin_diff(Arena *arena, const Twin *twin) {
    enum { CONTEXT = 3 };
    StringList before = string_split(arena, twin->original, "\n"), after = string_split(arena, twin->kernel, "\n");
    size_t shortest = before.count < after.count ? before.count : after.count, head = 0, tail = 0;
    while (head < shortest && string_equal(before.at[head], after.at[head])) head++;
    while (head + tail < shortest && string_equal(before.at[before.count - 1 - tail], after.at[after.count - 1 - tail]))
        tail++;
    size_t context = before.count <= LONGEST_WHOLE_TWIN ? before.count : CONTEXT, rest = before.count - tail;
    Text diff = {.arena = arena};
    add_lines(&diff, before, head > context ? head - context : 0, head, " ");
    add_lines(&diff, before, head, rest, "-");
    add_lines(&diff, after, head, after.count - tail, "+");
    add_lines(&diff, before, rest, tail > context ? rest + context : before.count, " ");
    return text_string(&diff);
}

static void write_twin(Text *out, const Facts *facts) {
    if (!facts->twin.edit) return;
    text_format(out, "## A nearly identical %s that passes\n\nThe change: %s.\n\n",
                facts->c->commands.count ? "case" : "kernel", facts->twin.edit);
    quote_fenced(out, "diff", twin_diff(out->arena, &facts->twin));
    text_add(out, "\n");
}

static void write_versions(Text *out, const Facts *facts) {
    const Target *target = facts->target;
    const char *rows[][2] = {
        {"Platform", target->platform},
        {"Platform version", target->platform_version},
        {"Device", target->device_name},
        {"Driver version", target->driver_version},
        {"Packages", target->packages},
        {"Command", target->command},
        {"Route", target->command ? NULL : route_name(target->settings.route)},
        {"SPIR-V compiler", target->translator ? target->translator->label : NULL},
        {"Its command", target->translator ? target->translator->command : NULL},
        {"Host CPU", target->cpu},
        {"OS", target->os},
        {"Environment", strings_join(out->arena, target->environment, " ")},
        {"Found with", "cldiverge " CLDIVERGE_VERSION},
    };
    text_add(out, "## Versions\n\n");
    for (size_t i = 0; i < COUNT_OF(rows); i++)
        if (rows[i][1] && *rows[i][1]) text_format(out, "- %s: %s\n", rows[i][0], foreign(out->arena, rows[i][1]));
}

const char *markdown_report(Arena *arena, const Facts *facts, const char *no_piglit) {
    Text out = {.arena = arena};
    write_summary(&out, facts);
    write_evidence(&out, facts);
    write_kernel(&out, facts);
    write_failure(&out, facts);
    write_commands(&out, facts, no_piglit);
    write_targets(&out, facts);
    write_twin(&out, facts);
    write_versions(&out, facts);
    return text_string(&out);
}
