// undefined: uninitialised-padding
// The aligned store of three halves may write a fourth.
//@ buffer v ushort[8]
//@ run k(v) global 1 local 1
__kernel void k(__global ushort *v) {
    vstorea_half3((float3)(1.0f), 0, (__global half *)v);
    v[4] = v[3]; // here
}
