// defined: such a parameter is a pointer
//@ buffer out int[4]
//@ run k(out) global 1 local 1
//@ expect out = 5 6 0 0
float4 ends(const float4 a[3]) { return a[0] + a[2]; }
float first(float4 a[]) { return a->x + ends(a).y; }
kernel void k(global int *out) {
    float4 v[3];
    for (int i = 0; i < 3; i++) v[i] = 1.5f + i;
    out[0] = ends(v).x;
    out[1] = first(v);
}
