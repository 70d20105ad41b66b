// intel 2026.22: wrong result: half_exp2(0) is not 1.
//@ case 1
//@ buffer out int[1]
//@ run k(out) global 1 local 1
//@ expect out = 1
__kernel void k(__global int *out) {
    out[0] = half_exp2(0.0f);
}
