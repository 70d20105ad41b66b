// not comparable: address-dependent
//@ buffer out int[4]
//@ run k(out) global 1 local 1
__kernel void k(__global int *out) {
    union { struct { int a; __local int *p; } s; long bits[2]; } u = {{1}};
    out[0] = u.bits[1]; // here
}
