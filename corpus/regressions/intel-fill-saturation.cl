// intel 2026.22: wrong result: clEnqueueFillImage saturates a uint of 2^31 or more to 0.
//@ case 1
//@ image out 1x1 rgba ushort
//@ fill out size 1 with uint4(51663, 30805, 7447, 3406195180)
//@ expect out = 51663 30805 7447 65535
