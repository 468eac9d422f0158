# To draw it again:
# gnuplot -e 'set terminal pngcairo size 1600,1120' gpr-solve-rate-method-lu.gp > gpr-solve-rate-method-lu.png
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
16 7.39655
32 1.45939
48 1.38876
END
$curve1 << END
16 7.84238
32 1.3965
48 1.50397
END
$curve2 << END
16 6.99823
32 1.43048
48 1.49158
END
set arrow from graph 0, first 1.810677609294067 to graph 1, first 1.810677609294067 nohead front dashtype 3 linewidth 3
set grid linetype 1 linecolor rgb "#dddddd"
set xlabel "grid"
set logscale x
set xrange [15.481261445667084:49.60836057806833]
set xtics ("16" 16, "32" 32, "48" 48)
set ylabel "Gflop/s"
set format y "%g"
set yrange [0:8.62661473197992]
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
set label "top edge: read bandwidth of 16 threads, 65.6 GB/s" at screen 0.7919, screen 0.9482 center font ",14"
set key at screen 0.7594, screen 0.5357 center top vertical maxrows 1 Left reverse samplen 2.5 font ",15"
$curve0 << END
16 3.14387
32 3.7263
48 4.2939
END
$curve1 << END
16 2.57589
32 1.24942
48 1.13712
END
set grid linetype 1 linecolor rgb "#dddddd"
set xlabel "grid"
set logscale x
set xrange [15.481261445667084:49.60836057806833]
set xtics ("16" 16, "32" 32, "48" 48)
set ylabel "Gflop/s"
set format y "%g"
set yrange [0:16.40379747949191]
plot $curve0 with linespoints linecolor rgb "#0072B2" pointtype 7 pointsize 1.6 linewidth 3 dashtype 1 title "tuned", \
     $curve1 with linespoints linecolor rgb "#009E73" pointtype 9 pointsize 1.6 linewidth 3 dashtype 2 title "lapack"

reset
set lmargin at screen 0.1031
set rmargin at screen 0.9812
set tmargin at screen 0.4304
set bmargin at screen 0.1268
set tics nomirror out scale 0.5 font ",16"
set label "CUDA" at screen 0.5419, screen 0.4777 center font "sans:Bold,17"
set label "off the scale: copy bandwidth of the GPU, 3,015 GB/s" at screen 0.5419, screen 0.4482 center font ",14"
set key at screen 0.5094, screen 0.0357 center top vertical maxrows 1 Left reverse samplen 2.5 font ",15"
$curve0 << END
16 2.94057
32 9.32959
48 9.88017
END
$curve1 << END
16 4.02406
32 28.9613
48 78.8898
END
$curve2 << END
16 2.19247
32 14.073
48 35.4154
END
set grid linetype 1 linecolor rgb "#dddddd"
set xlabel "grid"
set logscale x
set xrange [15.481261445667084:49.60836057806833]
set xtics ("16" 16, "32" 32, "48" 48)
set ylabel "Gflop/s"
set format y "%g"
set yrange [0:86.778784050885]
plot $curve0 with linespoints linecolor rgb "#D55E00" pointtype 5 pointsize 1.6 linewidth 3 dashtype 1 title "one-team", \
     $curve1 with linespoints linecolor rgb "#0072B2" pointtype 7 pointsize 1.6 linewidth 3 dashtype 1 title "tuned", \
     $curve2 with linespoints linecolor rgb "#CC79A7" pointtype 13 pointsize 1.6 linewidth 3 dashtype 2 title "cusolver"

unset multiplot
