// pocl 7.1: API error: a rectangular copy within a buffer is taken for an overlap.
//@ case 1
//@ buffer out uchar[1024]
//@ copy out pitch (49, 294) to out at (128, 0, 1) pitch (49, 294) size 1x3x2
//@ expect out = 0
