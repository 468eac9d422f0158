# To draw it again:
# gnuplot -e 'set terminal pngcairo size 1600,560' quadreg-host-sum-cuda-blocks.gp > quadreg-host-sum-cuda-blocks.png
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
4096 315.874
16384 1205.81
65536 3082.51
262144 4126.08
1.04858e+06 8496.62
4.1943e+06 11445.8
END
$curve1 << END
4096 323.281
16384 1194.84
65536 3735.27
262144 5890.35
1.04858e+06 14728
4.1943e+06 26611.6
END
$curve2 << END
4096 311.59
16384 1267.45
65536 3720.21
262144 6286.73
1.04858e+06 16596.4
4.1943e+06 24750.3
END
$curve3 << END
4096 317.396
16384 1218.21
65536 3723
262144 6091.27
1.04858e+06 14473.5
4.1943e+06 27298.1
END
$curve4 << END
4096 315.991
16384 1269.73
65536 3760.08
262144 5444.77
1.04858e+06 15493.1
4.1943e+06 25739.5
END
set grid linetype 1 linecolor rgb "#dddddd"
set xlabel "size"
set logscale x
set xrange [3326.9858154751405:5163793.937470236]
set xtics ("2¹²" 4096, "2¹⁴" 16384, "2¹⁶" 65536, "2¹⁸" 262144, "2²⁰" 1048576, "2²²" 4194304)
set ylabel "Mpairs/s"
set format y "%g"
set yrange [0:30027.949599083622]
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
8 315.874
32 323.281
64 311.59
128 317.396
256 315.991
END
$curve1 << END
8 1205.81
32 1194.84
64 1267.45
128 1218.21
256 1269.73
END
$curve2 << END
8 3082.51
32 3735.27
64 3720.21
128 3723
256 3760.08
END
$curve3 << END
8 4126.08
32 5890.35
64 6286.73
128 6091.27
256 5444.77
END
$curve4 << END
8 8496.62
32 14728
64 16596.4
128 14473.5
256 15493.1
END
$curve5 << END
8 11445.8
32 26611.6
64 24750.3
128 27298.1
256 25739.5
END
set grid linetype 1 linecolor rgb "#dddddd"
set xlabel "block"
set logscale x
set xrange [7.2100037008866416:284.04978484936834]
set xtics ("8" 8, "32" 32, "64" 64, "128" 128, "256" 256)
set ylabel "Mpairs/s"
set format y "%g"
set yrange [0:30027.949599083622]
plot $curve0 with linespoints linecolor rgb "#56B4E9" pointtype 15 pointsize 1.6 linewidth 3 dashtype 1 title "4,096", \
     $curve1 with linespoints linecolor rgb "#000000" pointtype 6 pointsize 1.6 linewidth 3 dashtype 1 title "16,384", \
     $curve2 with linespoints linecolor rgb "#882255" pointtype 4 pointsize 1.6 linewidth 3 dashtype 1 title "65,536", \
     $curve3 with linespoints linecolor rgb "#0072B2" pointtype 8 pointsize 1.6 linewidth 3 dashtype 1 title "262,144", \
     $curve4 with linespoints linecolor rgb "#D55E00" pointtype 7 pointsize 1.6 linewidth 3 dashtype 1 title "1,048,576", \
     $curve5 with linespoints linecolor rgb "#009E73" pointtype 5 pointsize 1.6 linewidth 3 dashtype 1 title "4,194,304"

unset multiplot
