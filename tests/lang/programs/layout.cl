// Attributes, and types that only typedefs spell.
//@ buffer out int[8]
//@ run k(out) global 2 local 2
//@ expect out = 5 32 16 1 16 0 7 8
#pragma OPENCL FP_CONTRACT OFF
#define SIDE 2
typedef struct __attribute__((packed)) { char c; int i; } Packed;
struct Wide { char c; int i __attribute__((aligned(4 * sizeof(int)))); };
typedef int Aligned __attribute__((aligned(8)));
struct Spaced { char c; Aligned i; };
struct Node { struct Node *next; int value; };
static inline __attribute__((always_inline)) int first(__global const int values[], int rows[][2]) {
    return values[0] + rows[1][0];
}
__kernel __attribute__((reqd_work_group_size(SIDE, 1, 1))) void k(__global int *restrict out) {
    __local char bytes[32] __attribute__((aligned(16)));
    if (get_local_id(0) != 0) return;
    Packed p = {1, 2};
    struct Wide w = {0};
    struct Spaced s = {0};
    struct Node tail = {0, 7}, head = {&tail, 0};
    int rows[2][2] = {{1, 2}, {3, 4}};
    out[0] = sizeof p, out[1] = sizeof w;
    out[2] = (char *)&w.i - (char *)&w, out[3] = (char *)&p.i - (char *)&p, out[4] = sizeof s + s.i;
    bytes[0] = 0;
    out[5] = bytes[0] + (tail.next != 0);
    out[6] = head.next->value;
    out[7] = first(out, rows);
}
