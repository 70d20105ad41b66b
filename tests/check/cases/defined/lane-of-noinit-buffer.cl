// The lanes that are never stored are not compared.
//@ buffer out int[4] noinit
//@ run k(out) global 1 local 1
//@ expect out = _ 7 _ _
__kernel void k(__global int *out) {
    ((__global int4 *)out)->y = 7;
}
