# To draw it again:
# gnuplot -e 'set terminal pngcairo size 1600,560' quadreg-reduce-cuda-blocks.gp > quadreg-reduce-cuda-blocks.png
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
4096 172.102
16384 415.304
65536 647.787
262144 749.433
1.04858e+06 2902.62
4.1943e+06 7470.72
END
$curve1 << END
4096 204.561
16384 680.908
65536 1653.96
262144 2562.7
1.04858e+06 2970.35
4.1943e+06 9094.47
END
$curve2 << END
4096 208.667
16384 774.544
65536 2205.49
262144 4182.2
1.04858e+06 5400.3
4.1943e+06 8505.47
END
$curve3 << END
4096 210.614
16384 805.95
65536 2677
262144 5977.82
1.04858e+06 8720.4
4.1943e+06 7951.42
END
$curve4 << END
4096 209.801
16384 816.164
65536 2894.75
262144 7383.46
1.04858e+06 12261.7
4.1943e+06 12220
END
set grid linetype 1 linecolor rgb "#dddddd"
set xlabel "size"
set logscale x
set xrange [3326.9858154751405:5163793.937470236]
set xtics ("2¹²" 4096, "2¹⁴" 16384, "2¹⁶" 65536, "2¹⁸" 262144, "2²⁰" 1048576, "2²²" 4194304)
set ylabel "Mpairs/s"
set format y "%g"
set yrange [0:13487.911633014133]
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
8 172.102
32 204.561
64 208.667
128 210.614
256 209.801
END
$curve1 << END
8 415.304
32 680.908
64 774.544
128 805.95
256 816.164
END
$curve2 << END
8 647.787
32 1653.96
64 2205.49
128 2677
256 2894.75
END
$curve3 << END
8 749.433
32 2562.7
64 4182.2
128 5977.82
256 7383.46
END
$curve4 << END
8 2902.62
32 2970.35
64 5400.3
128 8720.4
256 12261.7
END
$curve5 << END
8 7470.72
32 9094.47
64 8505.47
128 7951.42
256 12220
END
set grid linetype 1 linecolor rgb "#dddddd"
set xlabel "block"
set logscale x
set xrange [7.2100037008866416:284.04978484936834]
set xtics ("8" 8, "32" 32, "64" 64, "128" 128, "256" 256)
set ylabel "Mpairs/s"
set format y "%g"
set yrange [0:13487.911633014133]
plot $curve0 with linespoints linecolor rgb "#56B4E9" pointtype 15 pointsize 1.6 linewidth 3 dashtype 1 title "4,096", \
     $curve1 with linespoints linecolor rgb "#000000" pointtype 6 pointsize 1.6 linewidth 3 dashtype 1 title "16,384", \
     $curve2 with linespoints linecolor rgb "#882255" pointtype 4 pointsize 1.6 linewidth 3 dashtype 1 title "65,536", \
     $curve3 with linespoints linecolor rgb "#0072B2" pointtype 8 pointsize 1.6 linewidth 3 dashtype 1 title "262,144", \
     $curve4 with linespoints linecolor rgb "#D55E00" pointtype 7 pointsize 1.6 linewidth 3 dashtype 1 title "1,048,576", \
     $curve5 with linespoints linecolor rgb "#009E73" pointtype 5 pointsize 1.6 linewidth 3 dashtype 1 title "4,194,304"

unset multiplot
