/* A failure is known by the driver's own last words if it had any, else by where it crashed, else by the call that
 * failed. Whatever depends on the case, the batch or the run is taken out. */
#include "fuzzer/target/signature.h"

#include "fuzzer/target/demangle.h"

#include <ctype.h>
#include <inttypes.h>
#include <signal.h>
#include <string.h>

enum { LONGEST_SIGNATURE = 240, SIGNATURE_FRAMES = 3 };

/* A driver that prints one of these has crashed, even if it carries on. */
static const char *const fatal_words[] = {"FATAL ERROR", "LLVM ERROR",  "Assertion `",      "Assertion failed",
                                          "panicked at", "UNREACHABLE", "terminate called", NULL};
static const char *const error_words[] = {"error:", "Error:", "ERROR", "error ", "Error ", "Cannot ", NULL};
/* glibc's heap checks are left out: which of them fires is chance. */
static const char *const dying_words[] = {"error:", "Error:", "ERROR", "fatal", "Cannot ", "failed", NULL};
static const char *const shortage_words[] = {
    "out of memory",           "std::bad_alloc",         "Cannot allocate memory",
    "memory allocation of",    "uses too much",          "Too many open ",
    "temporarily unavailable", "nesting level exceeded", NULL};

static const char *const runtime_libraries[] = {
    "libc.so", "libm.so", "libstdc++", "libgcc_s", "libpthread", "ld-linux", "libOpenCL.so", "cldiverge-worker", NULL};

static bool has_any(const char *text, const char *const *words) {
    for (; *words; words++)
        if (strstr(text, *words)) return true;
    return false;
}

/* Oclgrind, Rust and libstdc++ say where on one line, and what on the next. */
static const char *find_line(Arena *arena, const char *text, const char *const *words) {
    StringList lines = string_split(arena, text, "\r\n");
    for (size_t i = 0; i < lines.count; i++) {
        const char *line = lines.at[i];
        if (!has_any(line, words) || string_starts_with(line, "remark: ")) continue;
        bool continued = string_ends_with(line, ":") || strstr(line, "FATAL ERROR (") || strstr(line, "after throwing");
        return continued && i + 1 < lines.count ? string_format(arena, "%s %s", line, lines.at[i + 1]) : line;
    }
    return NULL;
}

static bool is_word_character(char c) {
    return isalnum((unsigned char)c) || c == '_';
}

/* A path becomes its file's name, or nothing if that is a temporary one. */
static const char *without_paths(Arena *arena, const char *line) {
    Text out = {.arena = arena};
    StringList words = string_split(arena, line, " \t");
    for (size_t i = 0; i < words.count; i++) {
        const char *word = words.at[i], *slash = strrchr(word, '/');
        if (strstr(word, "cldiverge-") || strstr(word, ".cl:")) continue;
        bool is_path = slash && strchr(slash, '.');
        text_format(&out, "%s%s%s", out.size ? " " : "", is_path && *word == '(' ? "(" : "",
                    is_path ? slash + 1 : word);
    }
    return text_string(&out);
}

static const char *without_suffix(Arena *arena, const char *word) {
    const char *suffix = strstr(word, BATCH_SUFFIX);
    if (!suffix) return word;
    const char *rest = suffix + strlen(BATCH_SUFFIX);
    return string_format(arena, "%.*s%s", (int)(suffix - word), word, rest + strspn(rest, "0123456789"));
}

/* A name such as `in` or `test` is also a word, so it counts only where the message presents it as a name. */
static bool introduces_name(const char *before) {
    static const char *const marks[] = {"'", "\"", "`", "@", "kernel ", "function ", "Kernel ", "Function ", ": "};
    for (size_t i = 0; i < COUNT_OF(marks); i++)
        if (string_ends_with(before, marks[i])) return true;
    return false;
}

/* What follows `letter` and a number at the start of a word, or NULL. */
static const char *after_numbered(const char *word, char letter) {
    size_t digits = *word == letter ? strspn(word + 1, "0123456789") : 0;
    return digits ? word + 1 + digits : NULL;
}

static bool is_numbered(const char *word, char letter) {
    const char *rest = after_numbered(word, letter);
    return rest && !*rest;
}

/* LLVM's i32, f64 and v4i8: one missing feature should not count once for each type. */
static bool is_llvm_type(const char *word) {
    const char *element = after_numbered(word, 'v');
    return is_numbered(element ? element : word, 'i') || is_numbered(element ? element : word, 'f');
}

/* SPIR-V's SConvert and UConvert, or __spirv_SMulExtended: likewise for each sign. */
static const char *without_sign(Arena *arena, const char *word) {
    const char *name = string_starts_with(word, "__spirv_") ? word + strlen("__spirv_") : word;
    bool has_sign =
        (name[0] == 'S' || name[0] == 'U') && isupper((unsigned char)name[1]) && islower((unsigned char)name[2]);
    return has_sign ? string_format(arena, "%.*s%s", (int)(name - word), word, name + 1) : word;
}

/* A library that lacks a function mostly lacks it for every type, and with it others of its extension. */
static const char *missing_function(Arena *arena, const char *symbol) {
    const char *name = demangle_words(arena, symbol);
    Node call = {0};
    if (!builtin_find(name, &call.builtin, &call.lanes, &call.rounding)) return without_sign(arena, name);
    const char *extension = feature_info(builtin_info(call.builtin)->feature)->name;
    return extension ? string_format(arena, "NAME of %s", extension) : name;
}

static bool introduces_missing_symbol(const char *before) {
    return string_ends_with(before, "Cannot find symbol ") || string_ends_with(before, "Symbols not found: [ ") ||
           string_ends_with(before, "Unresolved external reference to \"");
}

static const char *normal_word(Arena *arena, const char *before, const char *word, StringList names) {
    word = without_suffix(arena, word);
    if (is_llvm_type(word)) return "TYPE";
    /* Rust's panics often say no more than "unwrap", so there the line is what tells two apart. */
    if (string_ends_with(before, ".rs:")) return word;
    if (isdigit((unsigned char)word[0]) || is_numbered(word, 't') || string_ends_with(before, "%")) return "N";
    /* A missing header loses many declarations at once. */
    if (string_starts_with(word, "_pocl_kernel_") || string_ends_with(before, "undeclared identifier '")) return "NAME";
    if (string_ends_with(before, "Result Type: ")) return without_sign(arena, word);
    if (introduces_missing_symbol(before)) return missing_function(arena, word);
    return introduces_name(before) && strings_contain(names, word) ? "NAME" : word;
}

const char *signature_normalise(Arena *arena, const char *line, StringList names) {
    Text out = {.arena = arena};
    for (const char *at = without_paths(arena, line); *at && out.size < LONGEST_SIGNATURE;) {
        size_t size = 0;
        while (is_word_character(at[size])) size++;
        if (size && string_ends_with(text_string(&out), "external function: llvm.")) {
            /* An interpreter that lacks one intrinsic lacks others for the same reason. */
            text_add(&out, "NAME");
            at += strcspn(at, " ");
        } else if (size) {
            text_add(&out, normal_word(arena, text_string(&out), string_slice(arena, at, size), names));
            at += size;
        } else if (at[0] == ':' && isdigit((unsigned char)at[1]) && !string_ends_with(text_string(&out), ".rs")) {
            at += 1 + strspn(at + 1, "0123456789");
        } else {
            text_add_bytes(&out, isprint((unsigned char)*at) && !(*at & 0x80) ? at : "?", 1);
            at++;
        }
    }
    return string_format(arena, "%.*s", LONGEST_SIGNATURE, text_string(&out));
}

static const char *signal_name(Arena *arena, int number) {
    const char *name = sigabbrev_np(number);
    return name ? string_format(arena, "SIG%s", name) : string_format(arena, "signal %d", number);
}

/* The supervisor asks a hung thread for its frames with SIGTRAP. */
static bool crashed(const Answer *answer) {
    return answer->signal && (answer->signal != SIGTRAP || answer->reply.end.how != END_HUNG);
}

const char *signature_ending(Arena *arena, const Answer *answer) {
    if (crashed(answer)) return signal_name(arena, answer->signal);
    switch (answer->reply.end.how) {
    case END_SIGNALLED: return signal_name(arena, (int)answer->reply.end.code);
    case END_HUNG: return "no answer";
    case END_OUT_OF_MEMORY: return "out of memory";
    case END_GARBLED: return "garbage written to the worker's descriptors";
    default: return string_format(arena, "exit status %" PRIu64, answer->reply.end.code);
    }
}

static const char *frame_place(Arena *arena, const CrashFrame *frame) {
    return *frame->library ? string_format(arena, "%s+0x%" PRIx64, frame->library, frame->offset) : "kernel code";
}

static const char *backtrace_text(Arena *arena, const Answer *answer) {
    Text text = {.arena = arena};
    for (size_t i = 0; i < answer->frames.count; i++) {
        const CrashFrame *frame = &answer->frames.at[i];
        text_format(&text, "#%zu %s%s%s\n", i, frame_place(arena, frame), *frame->symbol ? " " : "",
                    demangle_words(arena, frame->symbol));
    }
    return text_string(&text);
}

/* The innermost frames of the driver itself. Symbols outlast a rebuild of the driver, so they are preferred. */
static const char *crash_site(Arena *arena, const Answer *answer) {
    StringList places = {0};
    for (size_t i = 0; i < answer->frames.count && places.count < SIGNATURE_FRAMES; i++) {
        const CrashFrame *frame = &answer->frames.at[i];
        if (has_any(frame->library, runtime_libraries)) continue;
        list_push(arena, &places, *frame->symbol ? frame->symbol : frame_place(arena, frame));
        if (!*frame->library) break; /* what an unwinder finds beyond generated code is chance */
    }
    return places.count ? string_format(arena, " in %s", strings_join(arena, places, " < ")) : "";
}

/* This tells a miscompiled loop from a compiler that never ends. */
static bool is_in_kernel_code(const Answer *answer) {
    for (size_t i = 0; i < answer->frames.count; i++) {
        const char *library = answer->frames.at[i].library;
        if (!has_any(library, runtime_libraries)) return !*library;
    }
    return false;
}

static const char *stage_words(const Answer *answer, Stage stage) {
    return answer->in_commands ? "the commands" : stage_name(stage);
}

static void judge_end(Arena *arena, const Answer *answer, StringList names, Outcome *outcome) {
    const char *ending = signature_ending(arena, answer), *stage = stage_words(answer, outcome->stage);
    uint64_t how = answer->reply.end.how;
    if (how == END_OUT_OF_MEMORY) {
        outcome_skip(outcome, string_format(arena, "the driver outgrew the worker's memory limit during %s", stage));
    } else if (how == END_SIGNALLED && (answer->reply.end.code == SIGKILL || answer->reply.end.code == SIGTERM)) {
        outcome_skip(outcome, "the driver was killed from outside, perhaps for lack of memory");
    } else if (how == END_HUNG && !crashed(answer)) {
        const char *place = is_in_kernel_code(answer) ? ", in kernel code" : "";
        outcome->verdict = VERDICT_HANG;
        outcome->backtrace = backtrace_text(arena, answer);
        outcome->signature = string_format(arena, "hang during %s%s", stage_name(outcome->stage), place);
        outcome->detail = string_format(arena, "stuck during %s%s", stage, place);
    } else {
        const char *words = find_line(arena, outcome->log, fatal_words);
        if (!words && how == END_EXITED) words = find_line(arena, outcome->log, dying_words);
        outcome->verdict = VERDICT_CRASH;
        outcome->backtrace = backtrace_text(arena, answer);
        outcome->signature = words ? signature_normalise(arena, words, names)
                                   : string_format(arena, "%s%s", ending, crash_site(arena, answer));
        outcome->detail =
            string_format(arena, "%s during %s%s%.300s", ending, stage, words ? ": " : "", words ? words : "");
    }
}

static void judge_refusal(Arena *arena, const Message *reply, StringList names, Outcome *outcome) {
    const char *call = reply->failed.call;
    if (*reply->failed.code) call = string_format(arena, "%s gave %s", call, reply->failed.code);
    if (reply->failed.past_limit) {
        outcome_skip(outcome, call);
        return;
    }
    const char *words = find_line(arena, outcome->log, fatal_words);
    if (!words) words = find_line(arena, outcome->log, error_words);
    outcome->verdict = outcome->stage == STAGE_LAUNCH ? VERDICT_API_ERROR : VERDICT_BUILD_ERROR;
    outcome->signature = words ? signature_normalise(arena, words, names) : call;
    outcome->detail = words ? string_format(arena, "%s: %.300s", call, words) : call;
}

Outcome signature_judge(Arena *arena, const Answer *answer, Stage stage, StringList names) {
    const Message *reply = &answer->reply;
    const char *log = reply->kind == MESSAGE_DONE     ? reply->done.log
                      : reply->kind == MESSAGE_FAILED ? reply->failed.log
                                                      : "";
    Outcome outcome = {.stage = stage, .signature = "", .detail = "", .backtrace = ""};
    outcome.log = string_format(arena, "%s%s%s", log, *log && !string_ends_with(log, "\n") ? "\n" : "", answer->output);

    /* Only what the driver printed counts here: a build log quotes the user's source. */
    const char *fatal = find_line(arena, answer->output, fatal_words);
    if (reply->kind == MESSAGE_END) {
        judge_end(arena, answer, names, &outcome);
    } else if (reply->kind == MESSAGE_FAILED) {
        judge_refusal(arena, reply, names, &outcome);
    } else if (fatal) {
        outcome.verdict = VERDICT_CRASH;
        outcome.signature = signature_normalise(arena, fatal, names);
        outcome.detail = string_format(arena, "fatal error during %s: %.300s", stage_words(answer, stage), fatal);
    }
    const char *shortage = verdict_is_failure(outcome.verdict) ? find_line(arena, outcome.log, shortage_words) : NULL;
    if (shortage) outcome_skip(&outcome, string_format(arena, "the driver ran out of resources: %.300s", shortage));
    return outcome;
}

/* Clang catches its own crash, prints one of these, and exits as if it had refused the program. */
static const char *const compiler_crash_words[] = {
    "PLEASE submit a bug report", "Stack dump:", "internal compiler error", "Internal Compiler Error", NULL};
static const char *const compiler_cause_words[] = {"Bad machine code", "error in backend", "internal compiler error",
                                                   "Internal Compiler Error", NULL};

/* "Running pass 'Loop Strength Reduction'", from the innermost entry of LLVM's account of what it was doing. */
static const char *running_pass(Arena *arena, const char *output) {
    const char *last = NULL;
    for (const char *at = output; (at = strstr(at, "Running pass ")); at++) last = at;
    if (!last) return NULL;
    const char *line = string_slice(arena, last, strcspn(last, "\n")), *end = strstr(line, " on ");
    return end ? string_slice(arena, line, (size_t)(end - line)) : line;
}

Outcome signature_judge_compiler(Arena *arena, const Answer *answer, StringList names) {
    const Message *reply = &answer->reply;
    const char *output = answer->output;
    if (reply->kind == MESSAGE_DONE) return (Outcome){.signature = "", .detail = "", .log = output, .backtrace = ""};
    Outcome outcome = signature_judge(arena, answer, STAGE_BUILD, names);
    if (reply->kind != MESSAGE_FAILED || outcome.verdict == VERDICT_SKIPPED) return outcome;

    /* spirv-val counts the module's instructions as lines, which tell a reader nothing. */
    static const char numbered[] = "error: line N: ";
    if (string_starts_with(outcome.signature, numbered))
        outcome.signature = string_format(arena, "error: %s", outcome.signature + strlen(numbered));

    int signal = (int)reply->failed.signal;
    const char *words = find_line(arena, output, compiler_cause_words);
    if (!words) words = find_line(arena, output, fatal_words);
    if (signal == SIGKILL || signal == SIGTERM) {
        outcome_skip(&outcome, "the compiler was killed from outside, perhaps for lack of memory");
    } else if (signal || words || has_any(output, compiler_crash_words)) {
        const char *ending = signal ? signal_name(arena, signal) : "crash";
        if (!words) words = running_pass(arena, output);
        outcome.verdict = VERDICT_CRASH;
        outcome.signature = words ? signature_normalise(arena, words, names)
                                  : string_format(arena, "%s in %s", ending, reply->failed.call);
        outcome.detail =
            string_format(arena, "%s in %s%s%.300s", ending, reply->failed.call, words ? ": " : "", words ? words : "");
    }
    return outcome;
}
