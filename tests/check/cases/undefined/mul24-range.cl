// undefined: mul24-range
// An operand needs more than 24 bits: implementation-defined.
//@ case 1
//@ buffer out int[8]
//@ buffer in int[8] readonly = 0x1000001 3
//@ run k(out, in) global 1 local 1
__kernel void k(__global int *out, __global const int *in) {
    out[0] = mul24(in[0], in[1]); // here
}
