# To draw it again:
# gnuplot -e 'set terminal pngcairo size 1600,1148' gpr-solve-rate.gp > gpr-solve-rate.png
set encoding utf8
set termoption noenhanced
set termoption font "sans,18"
set multiplot

reset
set lmargin at screen 0.1031
set rmargin at screen 0.4813
set tmargin at screen 0.9321
set bmargin at screen 0.6359
set tics nomirror out scale 0.5 font ",16"
set label "Serial" at screen 0.2919, screen 0.9782 center font "sans:Bold,17"
set label "dotted line: read bandwidth of one core, 7.24 GB/s" at screen 0.2919, screen 0.9495 center font ",14"
set key at screen 0.2594, screen 0.5470 center top vertical maxrows 2 Left reverse samplen 2.5 font ",15"
$curve0 << END
8 1.6295
16 2.75917
24 2.38111
32 1.18754
END
$curve1 << END
8 1.81985
16 3.08269
24 2.53635
32 0.761551
END
$curve2 << END
8 2.20557
16 7.02498
24 8.14864
32 1.9814
48 1.31541
64 1.41651
END
$curve3 << END
8 2.20934
16 7.09567
24 8.27451
32 1.89094
48 1.39612
64 1.37549
END
$curve4 << END
8 1.39442
16 5.50378
24 3.6375
32 1.67921
48 1.6293
64 1.55774
END
set arrow from graph 0, first 1.810677609294067 to graph 1, first 1.810677609294067 nohead front dashtype 3 linewidth 3
set grid linetype 1 linecolor rgb "#dddddd"
set xlabel "grid"
set logscale x
set xrange [7.516181993712095:68.11969167701503]
set xtics ("8" 8, "16" 16, "24" 24, "32" 32, "48" 48, "64" 64)
set ylabel "Gflop/s"
set format y "%g"
set yrange [0:9.101961160859585]
plot $curve0 with linespoints linecolor rgb "#D55E00" pointtype 5 pointsize 1.6 linewidth 3 dashtype 1 title "reference", \
     $curve1 with linespoints linecolor rgb "#009E73" pointtype 9 pointsize 1.6 linewidth 3 dashtype 1 title "one-team-basic", \
     $curve2 with linespoints linecolor rgb "#CC79A7" pointtype 13 pointsize 1.6 linewidth 3 dashtype 1 title "one-team", \
     $curve3 with linespoints linecolor rgb "#0072B2" pointtype 7 pointsize 1.6 linewidth 3 dashtype 1 title "tuned", \
     $curve4 with linespoints linecolor rgb "#E69F00" pointtype 11 pointsize 1.6 linewidth 3 dashtype 2 title "lapack"

reset
set lmargin at screen 0.6031
set rmargin at screen 0.9812
set tmargin at screen 0.9321
set bmargin at screen 0.6359
set tics nomirror out scale 0.5 font ",16"
set label "OpenMP, 16 threads" at screen 0.7919, screen 0.9782 center font "sans:Bold,17"
set label "top edge: read bandwidth of 16 threads, 65.6 GB/s" at screen 0.7919, screen 0.9495 center font ",14"
set key at screen 0.7594, screen 0.5470 center top vertical maxrows 1 Left reverse samplen 2.5 font ",15"
$curve0 << END
8 0.427482
16 1.58352
24 3.47199
32 5.56355
48 4.81264
64 7.08222
96 9.26425
END
$curve1 << END
8 1.17441
16 2.41983
24 1.35855
32 1.4714
48 1.30836
64 1.25663
96 1.59396
END
set grid linetype 1 linecolor rgb "#dddddd"
set xlabel "grid"
set logscale x
set xrange [7.425309313361002:103.43003470819338]
set xtics ("8" 8, "16" 16, "24" 24, "32" 32, "48" 48, "64" 64, "96" 96)
set ylabel "Gflop/s"
set format y "%g"
set yrange [0:16.40379747949191]
plot $curve0 with linespoints linecolor rgb "#0072B2" pointtype 7 pointsize 1.6 linewidth 3 dashtype 1 title "tuned", \
     $curve1 with linespoints linecolor rgb "#E69F00" pointtype 11 pointsize 1.6 linewidth 3 dashtype 2 title "lapack"

reset
set lmargin at screen 0.1031
set rmargin at screen 0.9812
set tmargin at screen 0.4199
set bmargin at screen 0.1237
set tics nomirror out scale 0.5 font ",16"
set label "CUDA" at screen 0.5419, screen 0.4660 center font "sans:Bold,17"
set label "top edge: copy bandwidth of the GPU, 3,015 GB/s" at screen 0.5419, screen 0.4373 center font ",14"
set key at screen 0.5094, screen 0.0348 center top vertical maxrows 1 Left reverse samplen 2.5 font ",15"
$curve0 << END
8 0.0802209
16 0.467288
24 0.641002
32 0.986296
END
$curve1 << END
8 0.355987
16 2.96832
24 6.27555
32 9.21975
48 11.5703
64 10.7637
END
$curve2 << END
8 0.349855
16 4.12188
24 13.0892
32 29.1317
48 79.6778
64 152.553
96 352.178
128 551.891
END
$curve3 << END
8 0.195398
16 2.00468
24 6.31828
32 12.9405
48 32.7421
64 54.4887
96 121.102
128 201.452
END
set grid linetype 1 linecolor rgb "#dddddd"
set xlabel "grid"
set logscale x
set xrange [7.361501204999001:139.10206240333542]
set xtics ("8" 8, "16" 16, "24" 24, "32" 32, "48" 48, "64" 64, "96" 96, "128" 128)
set ylabel "Gflop/s"
set logscale y
set yrange [0.05013807555964669:753.7865639286075]
set ytics ("0.1" 0.1, "1" 1, "10" 10, "100" 100)
plot $curve0 with linespoints linecolor rgb "#009E73" pointtype 9 pointsize 1.6 linewidth 3 dashtype 1 title "one-team-basic", \
     $curve1 with linespoints linecolor rgb "#CC79A7" pointtype 13 pointsize 1.6 linewidth 3 dashtype 1 title "one-team", \
     $curve2 with linespoints linecolor rgb "#0072B2" pointtype 7 pointsize 1.6 linewidth 3 dashtype 1 title "tuned", \
     $curve3 with linespoints linecolor rgb "#56B4E9" pointtype 15 pointsize 1.6 linewidth 3 dashtype 2 title "cusolver"

unset multiplot
