// fails: pocl3 pocl5 pocl6 pocl7
// Each colour lies 0.9 of the way to the next value. A half may also be rounded towards zero.
//@ image unorm8 1x1 rgba unorm_int8
//@ image unorm16 1x1 rgba unorm_int16
//@ image snorm8 1x1 rgba snorm_int8
//@ image halves 1x1 rgba half
//@ fill unorm8 with float4(0.39568627, 0, 0, 0)
//@ fill unorm16 with float4(0.015272755, 0, 0, 0)
//@ fill snorm8 with float4(0.4007874, 0, 0, 0)
//@ fill halves with float4(1.0008789, 0, 0, 0)
//@ expect unorm8 = 101 0 0 0
//@ expect unorm16 = 1001 0 0 0
//@ expect snorm8 = 51 0 0 0
