// undefined: write-to-read-only
// Only as written.
//@ buffer out int[4]
//@ run k(out) global 1 local 1
kernel void k(global int *out) {
    int *a = (int *)(private const int[]){1};
    *a = 2; // here
}
