// Labels, cases, several declarations in a for, pragmas, and a statement as a value.
//@ buffer out int[6]
//@ run k(out, int(2)) global 1
//@ expect out = 15 110 3 6 9 4
#define SQUARE(x) ({ int t = (x); t * t; })
int later(int x);
__kernel void k(__global int *out, int n) {
    int sum = 0;
    for (int i = 0, j = 5; i < j; i++, j--) sum += i + j;
    out[0] = sum;
    sum = 0;
    switch (n) {
    case -1:
    case 1: sum += 1;
    case 1 + 1: sum += 10;
    default: sum += 100; break;
    case 3:;
    }
    out[1] = sum;
    int trips = 0;
again:
    if (++trips < 3) goto again;
    out[2] = trips;
    sum = 0;
#pragma unroll 4
    for (int i = 0; i < 4; i++) sum += i;
#pragma unroll
    while (n < 0) n++;
    do;
    while (0);
    out[3] = sum;
    4 [out] = SQUARE(n + 1);
    out[5] = later(n);
}
int later(int x) { return 2 * x; }
