// rusticl 26.2: wrong result: a union passed by value loses the bytes that one member pads.
//@ case 1
//@ buffer out ulong[1]
//@ run k(bytes(3d00000000000000ffffffffffffffff000000000000000001000000000000f0b70c0000000000004e3f0000000000000000000000000000), out) global 1 local 1
//@ expect out = 17293822569102704641
struct S { short2 m[7]; ulong m2[2]; uint m3; };
union T { ulong m[6]; struct S m2; };

__kernel void k(union T a, __global ulong *out) {
    out[0] = a.m[3];
}
