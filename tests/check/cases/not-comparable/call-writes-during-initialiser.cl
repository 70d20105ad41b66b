// not-comparable: evaluation-order
//@ buffer out int[4]
//@ run k(out) global 1 local 1
typedef struct { int count; int data[16]; } list;
int load(int *to) { to[1] = 6; return 4; }
kernel void k(global int *out) {
    list l = {.count = load(l.data)}; // here
    out[0] = l.data[1];
}
