// undefined: uninitialised-padding
// An initialiser zeroes only a union's first member.
//@ buffer out int[8]
//@ buffer in int[8] readonly = iota
//@ run k(out, in) global 1 local 1
struct S { int n; union { char c; int i; } u; };
__kernel void k(__global int *out, __global const int *in) {
    struct S s = {in[1]};
    out[0] = s.u.i; // here
}
