# To draw it again:
# gnuplot -e 'set terminal pngcairo size 1600,1120' gpr-factor-rate-method-lu.gp > gpr-factor-rate-method-lu.png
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
set label "top edge: FMA peak of one core, 72.5 Gflop/s" at screen 0.2919, screen 0.9482 center font ",14"
set key at screen 0.2594, screen 0.5357 center top vertical maxrows 1 Left reverse samplen 2.5 font ",15"
$curve0 << END
16 35.955
32 38.4926
48 43.621
END
$curve1 << END
16 36.5706
32 39.3888
48 44.6063
END
$curve2 << END
16 18.7588
32 25.7792
48 38.843
END
set grid linetype 1 linecolor rgb "#dddddd"
set xlabel "grid"
set logscale x
set xrange [15.481261445667084:49.60836057806833]
set xtics ("16" 16, "32" 32, "48" 48)
set ylabel "Gflop/s"
set format y "%g"
set yrange [0:72.46942979014439]
plot $curve0 with linespoints linecolor rgb "#D55E00" pointtype 5 pointsize 1.6 linewidth 3 dashtype 1 title "one-team", \
     $curve1 with linespoints linecolor rgb "#0072B2" pointtype 7 pointsize 1.6 linewidth 3 dashtype 1 title "tuned", \
     $curve2 with linespoints linecolor rgb "#009E73" pointtype 9 pointsize 1.6 linewidth 3 dashtype 2 title "lapack"

reset
set lmargin at screen 0.6031
set rmargin at screen 0.9812
set tmargin at screen 0.9304
set bmargin at screen 0.6268
set tics nomirror out scale 0.5 font ",16"
set label "OpenMP, 16 threads" at screen 0.7919, screen 0.9777 center font "sans:Bold,17"
set label "top edge: FMA peak of 16 threads, 749 Gflop/s" at screen 0.7919, screen 0.9482 center font ",14"
set key at screen 0.7594, screen 0.5357 center top vertical maxrows 1 Left reverse samplen 2.5 font ",15"
$curve0 << END
16 42.1097
32 212.659
48 314.418
END
$curve1 << END
16 12.6982
32 55.7099
48 129.369
END
set grid linetype 1 linecolor rgb "#dddddd"
set xlabel "grid"
set logscale x
set xrange [15.481261445667084:49.60836057806833]
set xtics ("16" 16, "32" 32, "48" 48)
set ylabel "Gflop/s"
set format y "%g"
set yrange [0:749.1262556041586]
plot $curve0 with linespoints linecolor rgb "#0072B2" pointtype 7 pointsize 1.6 linewidth 3 dashtype 1 title "tuned", \
     $curve1 with linespoints linecolor rgb "#009E73" pointtype 9 pointsize 1.6 linewidth 3 dashtype 2 title "lapack"

reset
set lmargin at screen 0.1031
set rmargin at screen 0.9812
set tmargin at screen 0.4304
set bmargin at screen 0.1268
set tics nomirror out scale 0.5 font ",16"
set label "CUDA" at screen 0.5419, screen 0.4777 center font "sans:Bold,17"
set label "top edge: FP64 tensor-core peak of the GPU, 66,086 Gflop/s" at screen 0.5419, screen 0.4482 center font ",14"
set key at screen 0.5094, screen 0.0357 center top vertical maxrows 1 Left reverse samplen 2.5 font ",15"
$curve0 << END
16 75.3201
32 292.251
48 374.717
END
$curve1 << END
16 144.863
32 2635.31
48 13520.9
END
$curve2 << END
16 94.9257
32 1736.05
48 8728.18
END
set grid linetype 1 linecolor rgb "#dddddd"
set xlabel "grid"
set logscale x
set xrange [15.481261445667084:49.60836057806833]
set xtics ("16" 16, "32" 32, "48" 48)
set ylabel "Gflop/s"
set format y "%g"
set yrange [0:66085.90919721806]
plot $curve0 with linespoints linecolor rgb "#D55E00" pointtype 5 pointsize 1.6 linewidth 3 dashtype 1 title "one-team", \
     $curve1 with linespoints linecolor rgb "#0072B2" pointtype 7 pointsize 1.6 linewidth 3 dashtype 1 title "tuned", \
     $curve2 with linespoints linecolor rgb "#CC79A7" pointtype 13 pointsize 1.6 linewidth 3 dashtype 2 title "cusolver"

unset multiplot
