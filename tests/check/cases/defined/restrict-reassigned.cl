// defined: all of it is accessed through one pointer
//@ buffer out int[4]
//@ run k(out) global 1 local 1
//@ expect out = 2 1 0 0
kernel void k(global int *out) {
    global int *restrict p;
    for (int i = 0; i < 3; i++) {
        p = out + i / 2;
        *p += 1;
    }
}
