// rusticl 26.2: wrong result: a private array tests as a null pointer.
// twin of: rusticl-local-argument-is-null.cl
//@ case 1
//@ buffer out int[1]
//@ run k(out) global 1 local 1
//@ expect out = 1
__kernel void k(__global int *out) {
    int a[1];
    if (a)
        out[0] = 1;
}
