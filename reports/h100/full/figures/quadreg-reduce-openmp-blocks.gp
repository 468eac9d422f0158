# To draw it again:
# gnuplot -e 'set terminal pngcairo size 1600,560' quadreg-reduce-openmp-blocks.gp > quadreg-reduce-openmp-blocks.png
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
4096 346.605
16384 786.38
65536 1436.98
262144 1741.45
1.04858e+06 2458.3
4.1943e+06 1697.25
END
$curve1 << END
4096 346.701
16384 797.477
65536 1034.65
262144 1624.9
1.04858e+06 2826.78
4.1943e+06 2755.02
END
$curve2 << END
4096 249.554
16384 871.86
65536 1106.78
262144 1805.92
1.04858e+06 3016.02
4.1943e+06 2689.78
END
$curve3 << END
4096 321.303
16384 729.852
65536 1372.58
262144 1843.44
1.04858e+06 3023.56
4.1943e+06 2085.6
END
$curve4 << END
4096 357.292
16384 734.287
65536 1170.99
262144 1981.29
1.04858e+06 2706.63
4.1943e+06 2351.19
END
set grid linetype 1 linecolor rgb "#dddddd"
set xlabel "size"
set logscale x
set xrange [3326.9858154751405:5163793.937470236]
set xtics ("2¹²" 4096, "2¹⁴" 16384, "2¹⁶" 65536, "2¹⁸" 262144, "2²⁰" 1048576, "2²²" 4194304)
set ylabel "Mpairs/s"
set format y "%g"
set yrange [0:3325.91392206504]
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
8 346.605
32 346.701
64 249.554
128 321.303
256 357.292
END
$curve1 << END
8 786.38
32 797.477
64 871.86
128 729.852
256 734.287
END
$curve2 << END
8 1436.98
32 1034.65
64 1106.78
128 1372.58
256 1170.99
END
$curve3 << END
8 1741.45
32 1624.9
64 1805.92
128 1843.44
256 1981.29
END
$curve4 << END
8 2458.3
32 2826.78
64 3016.02
128 3023.56
256 2706.63
END
$curve5 << END
8 1697.25
32 2755.02
64 2689.78
128 2085.6
256 2351.19
END
set grid linetype 1 linecolor rgb "#dddddd"
set xlabel "block"
set logscale x
set xrange [7.2100037008866416:284.04978484936834]
set xtics ("8" 8, "32" 32, "64" 64, "128" 128, "256" 256)
set ylabel "Mpairs/s"
set format y "%g"
set yrange [0:3325.91392206504]
plot $curve0 with linespoints linecolor rgb "#56B4E9" pointtype 15 pointsize 1.6 linewidth 3 dashtype 1 title "4,096", \
     $curve1 with linespoints linecolor rgb "#000000" pointtype 6 pointsize 1.6 linewidth 3 dashtype 1 title "16,384", \
     $curve2 with linespoints linecolor rgb "#882255" pointtype 4 pointsize 1.6 linewidth 3 dashtype 1 title "65,536", \
     $curve3 with linespoints linecolor rgb "#0072B2" pointtype 8 pointsize 1.6 linewidth 3 dashtype 1 title "262,144", \
     $curve4 with linespoints linecolor rgb "#D55E00" pointtype 7 pointsize 1.6 linewidth 3 dashtype 1 title "1,048,576", \
     $curve5 with linespoints linecolor rgb "#009E73" pointtype 5 pointsize 1.6 linewidth 3 dashtype 1 title "4,194,304"

unset multiplot
