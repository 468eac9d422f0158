# To draw it again:
# gnuplot -e 'set terminal pngcairo size 1600,560' quadreg-host-sum-serial-blocks.gp > quadreg-host-sum-serial-blocks.png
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
4096 143.62
16384 148.743
65536 90.8558
262144 59.3162
1.04858e+06 55.7504
4.1943e+06 53.2365
END
$curve1 << END
4096 156.407
16384 163.854
65536 99.1271
262144 65.2319
1.04858e+06 62.2186
4.1943e+06 58.2453
END
$curve2 << END
4096 160.935
16384 170.859
65536 104.801
262144 71.26
1.04858e+06 62.4721
4.1943e+06 61.0979
END
$curve3 << END
4096 175.026
16384 178.382
65536 108.956
262144 71.0639
1.04858e+06 66.9294
4.1943e+06 66.006
END
$curve4 << END
4096 168.354
16384 179.923
65536 110.202
262144 70.1618
1.04858e+06 69.0889
4.1943e+06 69.0986
END
set grid linetype 1 linecolor rgb "#dddddd"
set xlabel "size"
set logscale x
set xrange [3326.9858154751405:5163793.937470236]
set xtics ("2¹²" 4096, "2¹⁴" 16384, "2¹⁶" 65536, "2¹⁸" 262144, "2²⁰" 1048576, "2²²" 4194304)
set ylabel "Mpairs/s"
set format y "%g"
set yrange [0:197.91524820670054]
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
8 143.62
32 156.407
64 160.935
128 175.026
256 168.354
END
$curve1 << END
8 148.743
32 163.854
64 170.859
128 178.382
256 179.923
END
$curve2 << END
8 90.8558
32 99.1271
64 104.801
128 108.956
256 110.202
END
$curve3 << END
8 59.3162
32 65.2319
64 71.26
128 71.0639
256 70.1618
END
$curve4 << END
8 55.7504
32 62.2186
64 62.4721
128 66.9294
256 69.0889
END
$curve5 << END
8 53.2365
32 58.2453
64 61.0979
128 66.006
256 69.0986
END
set grid linetype 1 linecolor rgb "#dddddd"
set xlabel "block"
set logscale x
set xrange [7.2100037008866416:284.04978484936834]
set xtics ("8" 8, "32" 32, "64" 64, "128" 128, "256" 256)
set ylabel "Mpairs/s"
set format y "%g"
set yrange [0:197.91524820670054]
plot $curve0 with linespoints linecolor rgb "#56B4E9" pointtype 15 pointsize 1.6 linewidth 3 dashtype 1 title "4,096", \
     $curve1 with linespoints linecolor rgb "#000000" pointtype 6 pointsize 1.6 linewidth 3 dashtype 1 title "16,384", \
     $curve2 with linespoints linecolor rgb "#882255" pointtype 4 pointsize 1.6 linewidth 3 dashtype 1 title "65,536", \
     $curve3 with linespoints linecolor rgb "#0072B2" pointtype 8 pointsize 1.6 linewidth 3 dashtype 1 title "262,144", \
     $curve4 with linespoints linecolor rgb "#D55E00" pointtype 7 pointsize 1.6 linewidth 3 dashtype 1 title "1,048,576", \
     $curve5 with linespoints linecolor rgb "#009E73" pointtype 5 pointsize 1.6 linewidth 3 dashtype 1 title "4,194,304"

unset multiplot
