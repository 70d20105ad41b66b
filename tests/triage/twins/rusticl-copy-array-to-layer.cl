// rusticl 26.2: wrong result: clEnqueueCopyImage from a 1D array to a layer.
// twin of: rusticl-copy-array-to-image.cl
//@ case 1
//@ image out 1x1x2 array rgba ushort
//@ image in 1x1 array rgba ushort = 1
//@ copy in to out at (0, 0, 1) size 1
//@ expect out = 0 0 0 0 1 1 1 1
//@ expect in = 1
