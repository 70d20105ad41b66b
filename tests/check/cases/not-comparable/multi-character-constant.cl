// not-comparable: implementation-defined
//@ buffer out int[4]
//@ run k(out) global 1 local 1
kernel void k(global int *out) {
    out[0] = 'ab'; // here
}
