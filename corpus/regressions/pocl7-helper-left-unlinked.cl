// pocl 7.1: API error: a launch fails for a kernel with a large helper function.
//@ case 1
//@ buffer in float[1] readonly
//@ buffer in2 uint[7] = 2048 1067450368 1056964608 1048576000 1065353216 1056964608 998244352
//@ buffer out int[4] = 1
//@ buffer out2 uint[10]
//@ buffer in3 uint[64] readonly = 1
//@ run k(in, in2, out, out2, in3) global 2 local 2
//@ expect in2 = 2048 1067450368 1056964608 1048576000 1065353216 1056964608 998244352
//@ expect out = 1152 1 1024 1
//@ expect out2 = 0 0 0 1 1
struct S { float m; };
struct T {
    float m;
    float m2;
    float m3;
    float m4;
    float m5;
};
struct U { int m; struct S m2; struct T m3; };
struct S2 { float m; };
struct S3 { int m; int m2; };

float f(__global struct U *p, float a, float3 b, __global struct T *q) {
    float3 c = fabs(b - (float3)(q->m, q->m2, q->m3));
    return fmax(c.x + c.y + c.z - p->m3.m4, a);
}

int g(__global struct U *p, float a, float3 b, __global uint *q, __global const uint *r) {
    float c = p->m2.m;
    float3 d = b;
    bool e = false;
    int a2 = 0;
    while (a2 < p->m && !e) {
        e = f(p, a, d, &p->m3) <= c;
        d.z += p->m3.m5;
        a2++;
    }
    int a3 = 0;
    if (e) {
        c *= 3.0f;
        size_t a4 = get_global_id(0) * 1UL + 0;
        size_t a5 = a4 * 5;
        d = b;
        q[a5 + 3] ^= (uint)get_num_groups(r[a4 + 52] % 3u);
        q[a5 + 4] = q[a5 + 4] * 31u + (uint)get_work_dim();
        if (f(p, a, d, &p->m3) <= c)
            a3++;
        d.z += p->m3.m5;
        for (int i = 1; i < p->m; i++) {
            if (f(p, a, d, &p->m3) < c)
                a3++;
            d.z += p->m3.m5;
        }
    }
    return a3;
}

__kernel void k(__constant struct S2 *in, __global struct U *in2, __global struct S3 *out, __global uint *out2, __global const uint *in3) {
    int a = get_global_id(0);
    float3 b = (float3)((float)(a % 2) * 1.5f, (float)(a / 2), 0.0f);
    out[a / 2 * 2 + a % 2].m = g(in2, in->m, b, out2, in3);
}
