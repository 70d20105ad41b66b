// The spelling of an infinity, a NaN, a hexadecimal float and a pointer is the device's, as is the rounding of a tie.
//@ buffer out int[1]
//@ run k(out) global 1 local 1
//@ expect "-infinity NAN(1) 0xcp-3 here 3"
__kernel void k(__global int *out) { printf("%f %F %a %p %.0f", -INFINITY, NAN, 1.5f, (__global void *)out, 2.5f); }
