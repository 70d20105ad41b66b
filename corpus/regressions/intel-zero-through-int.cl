// intel 2026.22: wrong result: -0.0f keeps its sign through a conversion to int and back, with AVX-512.
//@ case 1
//@ buffer out float[1]
//@ run k(out, float(-0.0)) global 1 local 1
//@ expect out = 0
__kernel void k(__global float *out, float a) {
    out[0] = (int)a;
}
