// rusticl 22.3: wrong result: clEnqueueMapImage maps the wrong layer of a 1D array.
//@ case 1
//@ image out 1x2 array rgba uint = 1
//@ host in uchar[16]
//@ map out at (0, 1) size 1 as m1 write
//@ memcpy in to m1 size 1
//@ unmap m1
//@ expect out = 1 1 1 1 0 0 0 0
//@ expect in = 0
