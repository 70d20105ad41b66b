// undefined: race-write-write
// Four groups write different values to out[0].
//@ case 1
//@ buffer out int[8]
//@ buffer in int[8] readonly = iota
//@ run k(out, in) global 4 local 1
__kernel void k(__global int *out, __global const int *in) {
    out[0] = in[get_global_id(0)]; // here
}
