image: office.pgm
mode: trinary
resolution: 0.1
origin: [-4.0, -2.5, 0]
negate: 0
occupied_thresh: 0.65
free_thresh: 0.196
