# To draw it again:
# gnuplot -e 'set terminal pngcairo size 1600,560' quadreg-reduce-serial-blocks.gp > quadreg-reduce-serial-blocks.png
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
4096 351.618
16384 373.476
65536 382.864
262144 342.503
1.04858e+06 228.251
4.1943e+06 229.282
END
$curve1 << END
4096 358.883
16384 390.023
65536 415.147
262144 382.241
1.04858e+06 241.818
4.1943e+06 257.61
END
$curve2 << END
4096 318.262
16384 412.564
65536 420.305
262144 396.394
1.04858e+06 241.059
4.1943e+06 225.233
END
$curve3 << END
4096 383.126
16384 402.64
65536 426.597
262144 391.345
1.04858e+06 217.754
4.1943e+06 264.996
END
$curve4 << END
4096 367.519
16384 403.719
65536 417.432
262144 387.332
1.04858e+06 230.65
4.1943e+06 238.111
END
set grid linetype 1 linecolor rgb "#dddddd"
set xlabel "size"
set logscale x
set xrange [3326.9858154751405:5163793.937470236]
set xtics ("2¹²" 4096, "2¹⁴" 16384, "2¹⁶" 65536, "2¹⁸" 262144, "2²⁰" 1048576, "2²²" 4194304)
set ylabel "Mpairs/s"
set format y "%g"
set yrange [0:469.2569568755086]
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
8 351.618
32 358.883
64 318.262
128 383.126
256 367.519
END
$curve1 << END
8 373.476
32 390.023
64 412.564
128 402.64
256 403.719
END
$curve2 << END
8 382.864
32 415.147
64 420.305
128 426.597
256 417.432
END
$curve3 << END
8 342.503
32 382.241
64 396.394
128 391.345
256 387.332
END
$curve4 << END
8 228.251
32 241.818
64 241.059
128 217.754
256 230.65
END
$curve5 << END
8 229.282
32 257.61
64 225.233
128 264.996
256 238.111
END
set grid linetype 1 linecolor rgb "#dddddd"
set xlabel "block"
set logscale x
set xrange [7.2100037008866416:284.04978484936834]
set xtics ("8" 8, "32" 32, "64" 64, "128" 128, "256" 256)
set ylabel "Mpairs/s"
set format y "%g"
set yrange [0:469.2569568755086]
plot $curve0 with linespoints linecolor rgb "#56B4E9" pointtype 15 pointsize 1.6 linewidth 3 dashtype 1 title "4,096", \
     $curve1 with linespoints linecolor rgb "#000000" pointtype 6 pointsize 1.6 linewidth 3 dashtype 1 title "16,384", \
     $curve2 with linespoints linecolor rgb "#882255" pointtype 4 pointsize 1.6 linewidth 3 dashtype 1 title "65,536", \
     $curve3 with linespoints linecolor rgb "#0072B2" pointtype 8 pointsize 1.6 linewidth 3 dashtype 1 title "262,144", \
     $curve4 with linespoints linecolor rgb "#D55E00" pointtype 7 pointsize 1.6 linewidth 3 dashtype 1 title "1,048,576", \
     $curve5 with linespoints linecolor rgb "#009E73" pointtype 5 pointsize 1.6 linewidth 3 dashtype 1 title "4,194,304"

unset multiplot
