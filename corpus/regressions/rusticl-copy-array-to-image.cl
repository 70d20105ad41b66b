// rusticl 22.3 and 26.2: wrong result: clEnqueueCopyImage from a 1D array misses a row of a 2D image.
//@ case 1
//@ image out 1x3 rgba uchar = 0 0 0 0 0 0 1 1 1
//@ image in 1x1 array rgba uchar
//@ copy in to out at (0, 2) size 1
//@ expect out = 0 0 0 0 0 0 1 1
//@ expect in = 0
