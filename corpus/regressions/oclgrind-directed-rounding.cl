// oclgrind 21.10: wrong result: convert_int_rtn rounds a negative number's magnitude.
//@ case 1
//@ buffer out int[1]
//@ run k(out) global 1 local 1
//@ expect out = -5
__kernel void k(__global int *out) {
    out[0] = convert_int_rtn(-4.5f);
}
