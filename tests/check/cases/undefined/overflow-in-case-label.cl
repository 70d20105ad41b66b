// undefined: constant-overflow
//@ buffer out int[4]
//@ run k(out) global 1 local 1
kernel void k(global int *out) {
    switch (out[1]) {
    case INT_MAX * 2 + 2: out[0] = 1; // here
    }
}
