// undefined: uninitialised-global
//@ buffer out int[4] noinit
//@ run k(out) global 1 local 1
__kernel void k(__global int *out) {
    ((__global int4 *)out)->y = 7;
    out[0] = out[2]; // here
}
