// Variables in global memory start as their initialisers say, or as zeros, and keep their values between launches.
//@ options -cl-std=CL3.0
//@ buffer out int[3]
//@ run step(out) global 1
//@ run count() global 8 local 4
//@ run step(out) global 1
//@ run step(out) global 1
//@ expect out = 105 214 315
int steps[3] = {100, 200, 300};
int *at = steps;
atomic_int visits;
struct { int slot; __global int *unused; } state;
int next(void) {
    static int calls = 5;
    return calls++;
}
__kernel void count(void) { atomic_fetch_add(&visits, 1); }
__kernel void step(__global int *out) {
    if (!state.unused) out[state.slot] = *at + atomic_load(&visits);
    out[state.slot] += next();
    state.slot++;
    at++;
}
