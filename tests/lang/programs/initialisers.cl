// Elided braces, designators, strings, unions and vectors in braces.
//@ buffer out int[24]
//@ run k(out) global 1
//@ expect out = 1 2 3 4 0 0  7 0 8 9  104 10 0 -1  5 6 3 2  0 11 98 4 12 13
typedef struct { int a[2]; struct { char c; long l; } in; } Nested;
typedef union { float f; int i; uchar b[4]; } Word;
typedef struct { int tag; union { int n; float x; }; } Tagged;
enum Colour { RED = 2, GREEN, BLUE = -1 };
__constant char greeting[] = "h\n";
__constant char high[4] = {"\377"};
__constant int one = 1;
__constant Nested table[2] = {one, one + 1, 3, 4};
__kernel void k(__global int *out) {
    out[0] = table[0].a[0];
    out[1] = table[0].a[1];
    out[2] = table[0].in.c;
    out[3] = table[0].in.l;
    out[4] = table[1].a[1];
    out[5] = table[1].in.l;
    Nested n = {.in.c = 8, 9, .a[0] = 7};
    out[6] = n.a[0], out[7] = n.a[1], out[8] = n.in.c, out[9] = n.in.l;
    out[10] = greeting[0], out[11] = greeting[1], out[12] = greeting[2], out[13] = high[0];
    Word w = {.i = 5};
    int grid[3][2] = {[1] = {0, 6}, [RED][0] = GREEN, RED};
    out[14] = w.i, out[15] = grid[1][1], out[16] = grid[2][0], out[17] = grid[2][1];
    Nested empty = {}, copies[2] = {n, empty};
    int scalar = {11};
    out[18] = copies[1].a[0] + BLUE + 1, out[19] = scalar, out[20] = "abc"[1];
    int4 v = {1, 2, 3, 4};
    Tagged t = {.n = 12};
    out[21] = v.w, out[22] = t.n, out[23] = ((Nested){{0, 13}}).a[1];
}
