// oclgrind 21.10: wrong result: min on 32-bit integers, with a vector.
//@ case 1
//@ buffer out int[2]
//@ run k(out) global 1 local 1
//@ expect out = -1
__kernel void k(__global int2 *out) {
    out[0] = min((int2)(0), -1);
}
