// undefined: write-to-read-only
// A cast does not make a const member writable.
//@ buffer out int[8]
//@ buffer in int[8] readonly = iota
//@ run k(out, in) global 1 local 1
struct Entry { const int key; int value; };
__kernel void k(__global int *out, __global const int *in) {
    struct Entry entry = {1, 2};
    *(int *)&entry.value = 3;
    *(int *)&entry.key = 3; // here
    out[0] = entry.key;
}
