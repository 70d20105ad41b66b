// undefined: restrict
// No type shows that the second parameter leads to x.
//@ buffer out int[1]
//@ run k(out) global 1 local 1
int set(int *restrict p, void *way) {
    *p = 1;
    **(int **)way = 2; // here
    return *p;
}
kernel void k(global int *out) {
    int x, *kept = &x;
    out[0] = set(&x, &kept);
}
