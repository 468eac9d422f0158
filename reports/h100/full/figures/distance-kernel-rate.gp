# To draw it again:
# gnuplot -e 'set terminal pngcairo size 1600,1148' distance-kernel-rate.gp > distance-kernel-rate.png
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
4.1943e+06 3.34972
1.67772e+07 3.74187
END
$curve1 << END
4.1943e+06 2.63776
1.67772e+07 2.35532
END
$curve2 << END
4.1943e+06 2.35557
1.67772e+07 2.35775
END
$curve3 << END
65536 20.8608
262144 20.9956
1.04858e+06 17.7971
4.1943e+06 8.43057
1.67772e+07 6.52147
6.71089e+07 8.06582
END
$curve4 << END
1.67772e+07 1.20938
END
set arrow from graph 0, first 7.242710437176267 to graph 1, first 7.242710437176267 nohead front dashtype 3 linewidth 3
set grid linetype 1 linecolor rgb "#dddddd"
set xlabel "size"
set logscale x
set xrange [53231.77304760225:82620702.99952377]
set xtics ("2¹⁶" 65536, "2¹⁸" 262144, "2²⁰" 1048576, "2²²" 4194304, "2²⁴" 16777216, "2²⁶" 67108864)
set ylabel "GB/s"
set format y "%g"
set yrange [0:23.095185272693055]
plot $curve0 with linespoints linecolor rgb "#D55E00" pointtype 5 pointsize 1.6 linewidth 3 dashtype 1 title "reference", \
     $curve1 with linespoints linecolor rgb "#009E73" pointtype 9 pointsize 1.6 linewidth 3 dashtype 1 title "host-sum", \
     $curve2 with linespoints linecolor rgb "#CC79A7" pointtype 13 pointsize 1.6 linewidth 3 dashtype 1 title "reduce", \
     $curve3 with linespoints linecolor rgb "#0072B2" pointtype 7 pointsize 1.6 linewidth 3 dashtype 1 title "tuned", \
     $curve4 with linespoints linecolor rgb "#E69F00" pointtype 11 pointsize 1.6 linewidth 3 dashtype 2 title "kokkos-kernels"

reset
set lmargin at screen 0.6031
set rmargin at screen 0.9812
set tmargin at screen 0.9321
set bmargin at screen 0.6359
set tics nomirror out scale 0.5 font ",16"
set label "OpenMP, 16 threads" at screen 0.7919, screen 0.9782 center font "sans:Bold,17"
set label "dotted line: read bandwidth of 16 threads, 65.6 GB/s" at screen 0.7919, screen 0.9495 center font ",14"
set key at screen 0.7594, screen 0.5470 center top vertical maxrows 2 Left reverse samplen 2.5 font ",15"
$curve0 << END
4.1943e+06 18.2451
1.67772e+07 15.3842
END
$curve1 << END
4.1943e+06 21.7685
1.67772e+07 21.5824
END
$curve2 << END
65536 35.6375
262144 92.2843
1.04858e+06 109.799
4.1943e+06 110.205
1.67772e+07 17.0694
6.71089e+07 58.5591
END
$curve3 << END
1.67772e+07 12.4933
END
set arrow from graph 0, first 65.61518991796764 to graph 1, first 65.61518991796764 nohead front dashtype 3 linewidth 3
set grid linetype 1 linecolor rgb "#dddddd"
set xlabel "size"
set logscale x
set xrange [53231.77304760225:82620702.99952377]
set xtics ("2¹⁶" 65536, "2¹⁸" 262144, "2²⁰" 1048576, "2²²" 4194304, "2²⁴" 16777216, "2²⁶" 67108864)
set ylabel "GB/s"
set format y "%g"
set yrange [0:121.22544593445069]
plot $curve0 with linespoints linecolor rgb "#009E73" pointtype 9 pointsize 1.6 linewidth 3 dashtype 1 title "host-sum", \
     $curve1 with linespoints linecolor rgb "#CC79A7" pointtype 13 pointsize 1.6 linewidth 3 dashtype 1 title "reduce", \
     $curve2 with linespoints linecolor rgb "#0072B2" pointtype 7 pointsize 1.6 linewidth 3 dashtype 1 title "tuned", \
     $curve3 with linespoints linecolor rgb "#E69F00" pointtype 11 pointsize 1.6 linewidth 3 dashtype 2 title "kokkos-kernels"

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
4.1943e+06 494.247
1.67772e+07 974.258
END
$curve1 << END
4.1943e+06 280.272
1.67772e+07 248.95
END
$curve2 << END
65536 35.135
262144 140.058
1.04858e+06 488.639
4.1943e+06 1379.77
1.67772e+07 2096.08
6.71089e+07 2612.05
END
$curve3 << END
1.67772e+07 444.745
END
$curve4 << END
65536 27.94
262144 110.16
1.04858e+06 429.052
4.1943e+06 1273.73
1.67772e+07 2018.52
6.71089e+07 2482.9
END
set grid linetype 1 linecolor rgb "#dddddd"
set xlabel "size"
set logscale x
set xrange [53231.77304760225:82620702.99952377]
set xtics ("2¹⁶" 65536, "2¹⁸" 262144, "2²⁰" 1048576, "2²²" 4194304, "2²⁴" 16777216, "2²⁶" 67108864)
set ylabel "GB/s"
set format y "%g"
set yrange [0:3015.14625571443]
plot $curve0 with linespoints linecolor rgb "#009E73" pointtype 9 pointsize 1.6 linewidth 3 dashtype 1 title "host-sum", \
     $curve1 with linespoints linecolor rgb "#CC79A7" pointtype 13 pointsize 1.6 linewidth 3 dashtype 1 title "reduce", \
     $curve2 with linespoints linecolor rgb "#0072B2" pointtype 7 pointsize 1.6 linewidth 3 dashtype 1 title "tuned", \
     $curve3 with linespoints linecolor rgb "#E69F00" pointtype 11 pointsize 1.6 linewidth 3 dashtype 2 title "kokkos-kernels", \
     $curve4 with linespoints linecolor rgb "#56B4E9" pointtype 15 pointsize 1.6 linewidth 3 dashtype 2 title "cub"

unset multiplot
