/* The same failure has one signature, whatever the case, the batch or the run; different failures keep theirs. */
#include "fuzzer/target/demangle.h"
#include "fuzzer/target/signature.h"
#include "tests/support/support.h"

#include <signal.h>

static const char *normal(const char *line) {
    return signature_normalise(test_arena(), line, string_split(test_arena(), "k blur in", " "));
}

static void what_varies_is_removed(void **state) {
    (void)state;
    static const char *const pairs[][2] = {
        {"error: /tmp/cldiverge-scratch-a1/tempfile_9x.cl:12:5: bad call to 'blur_cdv12'",
         "error: /var/tmp/cldiverge-scratch-Zq/tempfile_Q.cl:3:19: bad call to 'k'"},
        {"error: use of undeclared identifier '_cl_read_imagef'",
         "error: use of undeclared identifier '_cl_write_imagei'"},
        {"Cannot find symbol _Z25sub_group_broadcast_firsti in kernel library",
         "Cannot find symbol _Z31sub_group_ballot_inclusive_scanDv4_j in kernel library"},
        {"Symbols not found: [ _Z20__spirv_SMulExtendedDv3_lS_ ]", "Symbols not found: [ _Z20__spirv_UMulExtendedjj ]"},
        {"different bit width from Result Type: SConvert", "different bit width from Result Type: UConvert"},
        {"Unresolved external reference to \"_Z3dotDhDh\".", "Unresolved external reference to \"_Z3dotDv2_DhS_\"."},
        {"input.cl:40:2: error: no luck", "input.cl:7:11: error: no luck"},
        {"cldiverge-worker: /build/a/lib/Loop.cc:120: void f(): Assertion `x' failed.",
         "/home/b/lib/Loop.cc:131: void f(): Assertion `x' failed."},
        {"LLVM ERROR: Cannot select: 0x55d0c8: t12: i64 = add %call.3, 17",
         "LLVM ERROR: Cannot select: 0x7f01: t7: i64 = add %call.9, 4"},
        {"process 4711 lost _pocl_kernel_k_cdv3_workgroup", "process 12 lost _pocl_kernel_blur_workgroup"},
    };
    for (size_t i = 0; i < COUNT_OF(pairs); i++) assert_string_equal(normal(pairs[i][0]), normal(pairs[i][1]));
}

static void what_tells_bugs_apart_stays(void **state) {
    (void)state;
    assert_string_equal(normal("error in call to 'mad_sat' on v4i64"), "error in call to 'mad_sat' on TYPE");
    assert_string_equal(normal("panicked at 'unwrap', ../src/program.rs:588:14"),
                        "panicked at 'unwrap', program.rs:588");
    assert_string_equal(normal("/src/llvm/Loop.cc:12: bad\x1b[0m"), "Loop.cc: bad?[N");
}

static Outcome judge(Message reply, const char *output) {
    return signature_judge(test_arena(), &(Answer){.reply = reply, .output = output}, STAGE_LAUNCH, (StringList){0});
}

static void a_fatal_message_is_a_crash_but_a_quotation_is_not(void **state) {
    (void)state;
    Outcome outcome = judge((Message){.kind = MESSAGE_DONE, .done = {.log = ""}},
                            "\nOCLGRIND FATAL ERROR (./src/core/WorkItem.cpp:1270)\nUnsupported instruction: freeze\n");
    assert_int_equal(outcome.verdict, VERDICT_CRASH);
    assert_contains(outcome.signature, "Unsupported instruction: freeze");
    outcome = judge((Message){.kind = MESSAGE_DONE, .done = {.log = "warning: unused\n  int x; // FATAL ERROR"}}, "");
    assert_int_equal(outcome.verdict, VERDICT_OK);
}

static void a_remark_is_not_why_a_build_failed(void **state) {
    (void)state;
    Message refusal = {
        .kind = MESSAGE_FAILED,
        .failed = {.call = "clBuildProgram",
                   .code = "",
                   .log = "remark: loop not vectorized: Cannot vectorize\nJIT session error: no such symbol\n"}};
    assert_string_equal(judge(refusal, "").signature, "JIT session error: no such symbol");
}

static void a_lack_of_memory_is_no_finding(void **state) {
    (void)state;
    Message aborted = {.kind = MESSAGE_END, .end = {END_SIGNALLED, SIGABRT}};
    assert_int_equal(judge(aborted, "").verdict, VERDICT_CRASH);
    assert_int_equal(judge(aborted, "LLVM ERROR: out of memory\n").verdict, VERDICT_SKIPPED);
    assert_int_equal(judge((Message){.kind = MESSAGE_END, .end = {END_SIGNALLED, SIGKILL}}, "").verdict,
                     VERDICT_SKIPPED);
}

static void a_crash_is_known_by_the_drivers_frames(void **state) {
    (void)state;
    CrashFrame frames[] = {
        {"libc.so.6", "memcpy", 1}, {"libx.so", "", 0x2a}, {"libx.so", "lower", 9}, {"", "", 0}, {"liby.so", "", 3}};
    Answer answer = {.reply = {.kind = MESSAGE_END, .end = {END_SIGNALLED, SIGSEGV}},
                     .output = "",
                     .frames = {frames, COUNT_OF(frames), 0}};
    Outcome outcome = signature_judge(test_arena(), &answer, STAGE_BUILD, (StringList){0});
    assert_string_equal(outcome.signature, "SIGSEGV in libx.so+0x2a < lower < kernel code");
    assert_contains(outcome.backtrace, "#2 libx.so+0x9 lower\n");
}

static void mangled_names_lose_their_parameters_and_nothing_else_changes(void **state) {
    (void)state;
    static const char *const pairs[][2] = {
        {"in _ZN4llvm6legacy15PassManagerImpl3runERNS_6ModuleE < i", "in llvm::legacy::PassManagerImpl::run < i"},
        {"_ZNK1AclEPFviE", "A::operator()"},
        {"_ZN12_GLOBAL__N_11fEv", "(anonymous namespace)::f"},
        {"_ZN12_GLOBAL__N_11xE", "(anonymous namespace)::x"},
        {"_ZN4llvm7PHINo _Z", "_ZN4llvm7PHINo _Z"},
        {"", ""},
    };
    for (size_t i = 0; i < COUNT_OF(pairs); i++)
        assert_string_equal(demangle_words(test_arena(), pairs[i][0]), pairs[i][1]);
}

static void people_read_demangled_frames_and_the_signature_keeps_the_symbols(void **state) {
    (void)state;
    CrashFrame frame = {"libx.so", "_ZN1x5lowerEi", 9};
    Answer answer = {
        .reply = {.kind = MESSAGE_END, .end = {END_SIGNALLED, SIGSEGV}}, .output = "", .frames = {&frame, 1, 0}};
    Outcome outcome = signature_judge(test_arena(), &answer, STAGE_BUILD, (StringList){0});
    assert_string_equal(outcome.signature, "SIGSEGV in _ZN1x5lowerEi");
    assert_string_equal(outcome.backtrace, "#0 libx.so+0x9 x::lower\n");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(what_varies_is_removed),
        cmocka_unit_test(what_tells_bugs_apart_stays),
        cmocka_unit_test(a_fatal_message_is_a_crash_but_a_quotation_is_not),
        cmocka_unit_test(a_remark_is_not_why_a_build_failed),
        cmocka_unit_test(a_lack_of_memory_is_no_finding),
        cmocka_unit_test(a_crash_is_known_by_the_drivers_frames),
        cmocka_unit_test(mangled_names_lose_their_parameters_and_nothing_else_changes),
        cmocka_unit_test(people_read_demangled_frames_and_the_signature_keeps_the_symbols),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
