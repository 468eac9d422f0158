# To draw it again:
# gnuplot -e 'set terminal pngcairo size 1600,1120' quadreg-kernel-rate.gp > quadreg-kernel-rate.png
set encoding utf8
set termoption noenhanced
set termoption font "sans,18"
set multiplot

reset
set lmargin at screen 0.1031
set rmargin at screen 0.4813
set tmargin at screen 0.9304
set bmargin at screen 0.6268
set tics nomirror out scale 0.5 font ",16"
set label "Serial" at screen 0.2919, screen 0.9777 center font "sans:Bold,17"
set label "dotted line: read bandwidth of one core, 7.24 GB/s" at screen 0.2919, screen 0.9482 center font ",14"
set key at screen 0.2594, screen 0.5357 center top vertical maxrows 1 Left reverse samplen 2.5 font ",15"
$curve0 << END
4.1943e+06 203.409
END
$curve1 << END
4096 175.026
16384 179.923
65536 110.202
262144 71.26
1.04858e+06 69.0889
4.1943e+06 69.0986
END
$curve2 << END
4096 383.126
16384 412.564
65536 426.597
262144 396.394
1.04858e+06 241.818
4.1943e+06 264.996
END
$curve3 << END
4096 1007.72
16384 1361.11
65536 1486.65
262144 971.4
1.04858e+06 443.129
4.1943e+06 540.596
1.67772e+07 478.974
END
set arrow from graph 0, first 452.66940232351675 to graph 1, first 452.66940232351675 nohead front dashtype 3 linewidth 3
set grid linetype 1 linecolor rgb "#dddddd"
set xlabel "size"
set logscale x
set xrange [3191.458118289407:21532313.50340672]
set xtics ("2¹²" 4096, "2¹⁴" 16384, "2¹⁶" 65536, "2¹⁸" 262144, "2²⁰" 1048576, "2²²" 4194304, "2²⁴" 16777216)
set ylabel "Mpairs/s"
set format y "%g"
set yrange [0:1635.3152008710842]
plot $curve0 with linespoints linecolor rgb "#D55E00" pointtype 5 pointsize 1.6 linewidth 3 dashtype 1 title "reference", \
     $curve1 with linespoints linecolor rgb "#009E73" pointtype 9 pointsize 1.6 linewidth 3 dashtype 1 title "host-sum", \
     $curve2 with linespoints linecolor rgb "#CC79A7" pointtype 13 pointsize 1.6 linewidth 3 dashtype 1 title "reduce", \
     $curve3 with linespoints linecolor rgb "#0072B2" pointtype 7 pointsize 1.6 linewidth 3 dashtype 1 title "tuned"

reset
set lmargin at screen 0.6031
set rmargin at screen 0.9812
set tmargin at screen 0.9304
set bmargin at screen 0.6268
set tics nomirror out scale 0.5 font ",16"
set label "OpenMP, 16 threads" at screen 0.7919, screen 0.9777 center font "sans:Bold,17"
set label "dotted line: read bandwidth of 16 threads, 65.6 GB/s" at screen 0.7919, screen 0.9482 center font ",14"
set key at screen 0.7594, screen 0.5357 center top vertical maxrows 1 Left reverse samplen 2.5 font ",15"
$curve0 << END
4096 238.126
16384 339.473
65536 600.24
262144 461.058
1.04858e+06 535.425
4.1943e+06 532.259
END
$curve1 << END
4096 357.292
16384 871.86
65536 1436.98
262144 1981.29
1.04858e+06 3023.56
4.1943e+06 2755.02
END
$curve2 << END
4096 0.519699
16384 774.961
65536 1823.05
262144 3737.66
1.04858e+06 9143.02
4.1943e+06 6882.58
1.67772e+07 3166.17
END
set arrow from graph 0, first 4100.9493698729775 to graph 1, first 4100.9493698729775 nohead front dashtype 3 linewidth 3
set grid linetype 1 linecolor rgb "#dddddd"
set xlabel "size"
set logscale x
set xrange [3191.458118289407:21532313.50340672]
set xtics ("2¹²" 4096, "2¹⁴" 16384, "2¹⁶" 65536, "2¹⁸" 262144, "2²⁰" 1048576, "2²²" 4194304, "2²⁴" 16777216)
set ylabel "Mpairs/s"
set format y "%g"
set yrange [0:10057.318242854402]
plot $curve0 with linespoints linecolor rgb "#009E73" pointtype 9 pointsize 1.6 linewidth 3 dashtype 1 title "host-sum", \
     $curve1 with linespoints linecolor rgb "#CC79A7" pointtype 13 pointsize 1.6 linewidth 3 dashtype 1 title "reduce", \
     $curve2 with linespoints linecolor rgb "#0072B2" pointtype 7 pointsize 1.6 linewidth 3 dashtype 1 title "tuned"

reset
set lmargin at screen 0.1031
set rmargin at screen 0.9812
set tmargin at screen 0.4304
set bmargin at screen 0.1268
set tics nomirror out scale 0.5 font ",16"
set label "CUDA" at screen 0.5419, screen 0.4777 center font "sans:Bold,17"
set label "top edge: copy bandwidth of the GPU, 3,015 GB/s" at screen 0.5419, screen 0.4482 center font ",14"
set key at screen 0.5094, screen 0.0357 center top vertical maxrows 1 Left reverse samplen 2.5 font ",15"
$curve0 << END
4096 323.281
16384 1269.73
65536 3760.08
262144 6286.73
1.04858e+06 16596.4
4.1943e+06 27298.1
END
$curve1 << END
4096 210.614
16384 816.164
65536 2894.75
262144 7383.46
1.04858e+06 12261.7
4.1943e+06 12220
END
$curve2 << END
4096 244.694
16384 976.726
65536 3906
262144 15095.8
1.04858e+06 45144.9
4.1943e+06 104564
1.67772e+07 146791
END
set grid linetype 1 linecolor rgb "#dddddd"
set xlabel "size"
set logscale x
set xrange [3191.458118289407:21532313.50340672]
set xtics ("2¹²" 4096, "2¹⁴" 16384, "2¹⁶" 65536, "2¹⁸" 262144, "2²⁰" 1048576, "2²²" 4194304, "2²⁴" 16777216)
set ylabel "Mpairs/s"
set format y "%g"
set yrange [0:188446.64098215185]
plot $curve0 with linespoints linecolor rgb "#009E73" pointtype 9 pointsize 1.6 linewidth 3 dashtype 1 title "host-sum", \
     $curve1 with linespoints linecolor rgb "#CC79A7" pointtype 13 pointsize 1.6 linewidth 3 dashtype 1 title "reduce", \
     $curve2 with linespoints linecolor rgb "#0072B2" pointtype 7 pointsize 1.6 linewidth 3 dashtype 1 title "tuned"

unset multiplot
