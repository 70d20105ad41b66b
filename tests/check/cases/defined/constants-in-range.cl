// defined: what is not evaluated may overflow
//@ buffer out int[4]
//@ run k(out) global 1 local 1
//@ expect out = 3 1 0 0
enum { A = 0 && INT_MAX + 1, B = 1 ? 2 : INT_MAX * 2, C = (int)3.5f, D = INT_MIN, E = 1 << 30 };
kernel void k(global int *out) {
    int a[B * 2] = {[B + 1] = C};
    out[0] = A + a[3];
    out[1] = D < 0 && sizeof(INT_MAX + 1) == 4;
}
