# To draw it again:
# gnuplot -e 'set terminal pngcairo size 1600,560' quadreg-host-sum-openmp-blocks.gp > quadreg-host-sum-openmp-blocks.png
set encoding utf8
set termoption noenhanced
set termoption font "sans,18"
set multiplot

reset
set lmargin at screen 0.1031
set rmargin at screen 0.4813
set tmargin at screen 0.9107
set bmargin at screen 0.3036
set tics nomirror out scale 0.5 font ",16"
set label "A curve for each block" at screen 0.2919, screen 0.9554 center font "sans:Bold,17"
set key at screen 0.2594, screen 0.1214 center top vertical maxrows 2 Left reverse samplen 2.5 font ",15"
$curve0 << END
4096 221.24
16384 307.37
65536 377.535
262144 343.295
1.04858e+06 376.415
4.1943e+06 461.95
END
$curve1 << END
4096 197.548
16384 339.473
65536 529.652
262144 377.109
1.04858e+06 386.643
4.1943e+06 392.347
END
$curve2 << END
4096 234.444
16384 309.106
65536 437.806
262144 378.169
1.04858e+06 422.835
4.1943e+06 481.385
END
$curve3 << END
4096 238.126
16384 323.302
65536 502.261
262144 345.066
1.04858e+06 535.425
4.1943e+06 400.01
END
$curve4 << END
4096 234.572
16384 317.735
65536 600.24
262144 461.058
1.04858e+06 507.674
4.1943e+06 532.259
END
set grid linetype 1 linecolor rgb "#dddddd"
set xlabel "size"
set logscale x
set xrange [3326.9858154751405:5163793.937470236]
set xtics ("2¹²" 4096, "2¹⁴" 16384, "2¹⁶" 65536, "2¹⁸" 262144, "2²⁰" 1048576, "2²²" 4194304)
set ylabel "Mpairs/s"
set format y "%g"
set yrange [0:660.2639605066722]
plot $curve0 with linespoints linecolor rgb "#0072B2" pointtype 7 pointsize 1.6 linewidth 3 dashtype 1 title "block 8", \
     $curve1 with linespoints linecolor rgb "#D55E00" pointtype 5 pointsize 1.6 linewidth 3 dashtype 1 title "block 32", \
     $curve2 with linespoints linecolor rgb "#009E73" pointtype 9 pointsize 1.6 linewidth 3 dashtype 1 title "block 64", \
     $curve3 with linespoints linecolor rgb "#CC79A7" pointtype 13 pointsize 1.6 linewidth 3 dashtype 1 title "block 128", \
     $curve4 with linespoints linecolor rgb "#E69F00" pointtype 11 pointsize 1.6 linewidth 3 dashtype 1 title "block 256"

reset
set lmargin at screen 0.6031
set rmargin at screen 0.9812
set tmargin at screen 0.9107
set bmargin at screen 0.3036
set tics nomirror out scale 0.5 font ",16"
set label "A curve for each size" at screen 0.7919, screen 0.9554 center font "sans:Bold,17"
set key at screen 0.7594, screen 0.1214 center top vertical maxrows 2 Left reverse samplen 2.5 font ",15"
$curve0 << END
8 221.24
32 197.548
64 234.444
128 238.126
256 234.572
END
$curve1 << END
8 307.37
32 339.473
64 309.106
128 323.302
256 317.735
END
$curve2 << END
8 377.535
32 529.652
64 437.806
128 502.261
256 600.24
END
$curve3 << END
8 343.295
32 377.109
64 378.169
128 345.066
256 461.058
END
$curve4 << END
8 376.415
32 386.643
64 422.835
128 535.425
256 507.674
END
$curve5 << END
8 461.95
32 392.347
64 481.385
128 400.01
256 532.259
END
set grid linetype 1 linecolor rgb "#dddddd"
set xlabel "block"
set logscale x
set xrange [7.2100037008866416:284.04978484936834]
set xtics ("8" 8, "32" 32, "64" 64, "128" 128, "256" 256)
set ylabel "Mpairs/s"
set format y "%g"
set yrange [0:660.2639605066722]
plot $curve0 with linespoints linecolor rgb "#56B4E9" pointtype 15 pointsize 1.6 linewidth 3 dashtype 1 title "4,096", \
     $curve1 with linespoints linecolor rgb "#000000" pointtype 6 pointsize 1.6 linewidth 3 dashtype 1 title "16,384", \
     $curve2 with linespoints linecolor rgb "#882255" pointtype 4 pointsize 1.6 linewidth 3 dashtype 1 title "65,536", \
     $curve3 with linespoints linecolor rgb "#0072B2" pointtype 8 pointsize 1.6 linewidth 3 dashtype 1 title "262,144", \
     $curve4 with linespoints linecolor rgb "#D55E00" pointtype 7 pointsize 1.6 linewidth 3 dashtype 1 title "1,048,576", \
     $curve5 with linespoints linecolor rgb "#009E73" pointtype 5 pointsize 1.6 linewidth 3 dashtype 1 title "4,194,304"

unset multiplot
