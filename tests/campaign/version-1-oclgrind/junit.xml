<?xml version="1.0" encoding="UTF-8"?>
<testsuites name="cldiverge" tests="6" failures="2" errors="0" time="5.819">
  <testsuite name="cldiverge" tests="6" failures="2" errors="0" time="5.819" skipped="1" timestamp="2026-12-29T21:06:45">
    <testcase classname="cldiverge.run" name="cases were compared"></testcase>
    <testcase classname="cldiverge.run" name="pocl3 stayed in use"></testcase>
    <testcase classname="cldiverge.run" name="oclgrind stayed in use"></testcase>
    <testcase classname="cldiverge.oclgrind" name="oclgrind-wrong-result-ca4110fb"><failure message="new: oclgrind 21.10: wrong result: saturating conversion from floating point to integer">findings/oclgrind-wrong-result-ca4110fb/report.md

//@ case 1
//@ buffer out int[1]
//@ run k(out) global 1 local 1
//@ expect out = 0
__kernel void k(__global int *out) {
    out[0] = convert_int_sat_rtp(NAN);
}
</failure></testcase>
    <testcase classname="cldiverge.oclgrind" name="oclgrind-wrong-result-55a4a8a2"><failure message="new: oclgrind 21.10: wrong result: mad_sat on 64-bit integers">findings/oclgrind-wrong-result-55a4a8a2/report.md

//@ case 1
//@ buffer out int[1]
//@ run k(out) global 1 local 1
//@ expect out = -1
__kernel void k(__global int *out) {
    out[0] = mad_sat(1L, -2L, 1L);
}
</failure></testcase>
    <testcase classname="cldiverge.oclgrind" name="oclgrind-build-error-0bea454c"><skipped message="known: oclgrind 21.10: build refused: Undefined external function: llvm.bitreverse.TYPE https://tracker.example/7"></skipped></testcase>
  </testsuite>
</testsuites>
