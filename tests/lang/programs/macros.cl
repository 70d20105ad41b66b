// Swizzles, reinterpretations and loops whose tokens are hidden in macros.
//@ buffer out int[32]
//@ run k(out) global 1
//@ expect out = 4 3 2 1  1 2 3 4  8 6 4 2  3 4 1 2  4 3 2 1  2 1 4 3  3 1065353216 6 5  4 4 7 0
#define REVERSED(v) v.wzyx
#define TWICE_REVERSED(v) v.wzyx.wzyx
#define SUM_REVERSED(a, b) (a + b).s3210
#define SWAP_HALVES(v) (int4)((v).hi, (v).lo)
#define STORE_REVERSED(to, from) to.wzyx = from
#define LANE(v, n) v.s##n
#define PAIRS yxwz
#define BITS(x) as_int(x)
#define UNTIL(c) for (; !(c);)
#define FROM(i) for (i = 0;; i++)
#define EVER(step) for (;; step)
__kernel void k(__global int4 *out) {
    int4 v = (int4)(1, 2, 3, 4);
    out[0] = REVERSED(v);
    out[1] = TWICE_REVERSED(v);
    out[2] = SUM_REVERSED(v, v);
    out[3] = SWAP_HALVES(v);
    STORE_REVERSED(out[4], v);
    out[5] = v.PAIRS;
    int i = 0, j;
    UNTIL(i == 6) i++;
    FROM(j) if (j == 5) break;
    out[6] = (int4)(LANE(v, 2), BITS(1.0f), i, j);
    EVER(i++) if (i == 7) break;
    out[7] = (int4)(sizeof(v.x), vec_step(int3), i, (int)sizeof(v.wzyx) - 16);
}
