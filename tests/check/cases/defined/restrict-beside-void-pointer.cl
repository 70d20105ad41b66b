// defined
// The second parameter leads to another variable.
//@ buffer out int[1]
//@ run k(out) global 1 local 1
//@ expect out = 1
int set(int *restrict p, void *way) {
    *p = 1;
    **(int **)way = 2;
    return *p;
}
kernel void k(global int *out) {
    int x, y, *kept = &y;
    out[0] = set(&x, &kept);
}
