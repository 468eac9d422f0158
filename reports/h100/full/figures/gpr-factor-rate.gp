# To draw it again:
# gnuplot -e 'set terminal pngcairo size 1600,1148' gpr-factor-rate.gp > gpr-factor-rate.png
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
set label "top edge: FMA peak of one core, 72.5 Gflop/s" at screen 0.2919, screen 0.9495 center font ",14"
set key at screen 0.2594, screen 0.5470 center top vertical maxrows 2 Left reverse samplen 2.5 font ",15"
$curve0 << END
8 4.55937
16 5.82149
24 5.93882
32 3.26397
END
$curve1 << END
8 4.76876
16 7.86998
24 7.01037
32 5.38068
END
$curve2 << END
8 6.90521
16 31.0586
24 43.9951
32 46.8674
48 49.7237
64 54.4432
END
$curve3 << END
8 6.8036
16 31.4078
24 44.971
32 47.2286
48 51.0889
64 54.4538
END
$curve4 << END
8 6.07841
16 20.231
24 24.5471
32 25.6041
48 30.4954
64 38.4031
END
set grid linetype 1 linecolor rgb "#dddddd"
set xlabel "grid"
set logscale x
set xrange [7.516181993712095:68.11969167701503]
set xtics ("8" 8, "16" 16, "24" 24, "32" 32, "48" 48, "64" 64)
set ylabel "Gflop/s"
set format y "%g"
set yrange [0:72.46942979014439]
plot $curve0 with linespoints linecolor rgb "#D55E00" pointtype 5 pointsize 1.6 linewidth 3 dashtype 1 title "reference", \
     $curve1 with linespoints linecolor rgb "#009E73" pointtype 9 pointsize 1.6 linewidth 3 dashtype 1 title "one-team-basic", \
     $curve2 with linespoints linecolor rgb "#CC79A7" pointtype 13 pointsize 1.6 linewidth 3 dashtype 1 title "one-team", \
     $curve3 with linespoints linecolor rgb "#0072B2" pointtype 7 pointsize 1.6 linewidth 3 dashtype 1 title "tuned", \
     $curve4 with linespoints linecolor rgb "#E69F00" pointtype 11 pointsize 1.6 linewidth 3 dashtype 2 title "lapack"

reset
set lmargin at screen 0.6031
set rmargin at screen 0.9812
set tmargin at screen 0.9321
set bmargin at screen 0.6359
set tics nomirror out scale 0.5 font ",16"
set label "OpenMP, 16 threads" at screen 0.7919, screen 0.9782 center font "sans:Bold,17"
set label "top edge: FMA peak of 16 threads, 749 Gflop/s" at screen 0.7919, screen 0.9495 center font ",14"
set key at screen 0.7594, screen 0.5470 center top vertical maxrows 1 Left reverse samplen 2.5 font ",15"
$curve0 << END
8 2.6468
16 21.5854
24 76.3127
32 169.704
48 285.343
64 376.29
96 450.635
END
$curve1 << END
8 3.44078
16 7.8794
24 14.4578
32 38.4381
48 109.105
64 178.953
96 303.99
END
set grid linetype 1 linecolor rgb "#dddddd"
set xlabel "grid"
set logscale x
set xrange [7.425309313361002:103.43003470819338]
set xtics ("8" 8, "16" 16, "24" 24, "32" 32, "48" 48, "64" 64, "96" 96)
set ylabel "Gflop/s"
set format y "%g"
set yrange [0:749.1262556041586]
plot $curve0 with linespoints linecolor rgb "#0072B2" pointtype 7 pointsize 1.6 linewidth 3 dashtype 1 title "tuned", \
     $curve1 with linespoints linecolor rgb "#E69F00" pointtype 11 pointsize 1.6 linewidth 3 dashtype 2 title "lapack"

reset
set lmargin at screen 0.1031
set rmargin at screen 0.9812
set tmargin at screen 0.4199
set bmargin at screen 0.1237
set tics nomirror out scale 0.5 font ",16"
set label "CUDA" at screen 0.5419, screen 0.4660 center font "sans:Bold,17"
set label "top edge: FP64 tensor-core peak of the GPU, 66,086 Gflop/s" at screen 0.5419, screen 0.4373 center font ",14"
set key at screen 0.5094, screen 0.0348 center top vertical maxrows 1 Left reverse samplen 2.5 font ",15"
$curve0 << END
8 0.748314
16 2.45291
24 5.74157
32 10.275
END
$curve1 << END
8 3.4134
16 56.5002
24 138.298
32 263.277
48 365.907
64 413.833
END
$curve2 << END
8 3.40425
16 83.8092
24 476.419
32 1573.79
48 8266.95
64 25410.2
96 50105.2
128 53181.4
END
$curve3 << END
8 2.07391
16 45.014
24 234.085
32 779.833
48 4055.05
64 12005.4
96 27751.3
128 39609.8
END
set grid linetype 1 linecolor rgb "#dddddd"
set xlabel "grid"
set logscale x
set xrange [7.361501204999001:139.10206240333542]
set xtics ("8" 8, "16" 16, "24" 24, "32" 32, "48" 48, "64" 64, "96" 96, "128" 128)
set ylabel "Gflop/s"
set logscale y
set yrange [0.4280552687370865:66085.90919721806]
set ytics ("1" 1, "10" 10, "100" 100, "1000" 1000, "10000" 10000)
plot $curve0 with linespoints linecolor rgb "#009E73" pointtype 9 pointsize 1.6 linewidth 3 dashtype 1 title "one-team-basic", \
     $curve1 with linespoints linecolor rgb "#CC79A7" pointtype 13 pointsize 1.6 linewidth 3 dashtype 1 title "one-team", \
     $curve2 with linespoints linecolor rgb "#0072B2" pointtype 7 pointsize 1.6 linewidth 3 dashtype 1 title "tuned", \
     $curve3 with linespoints linecolor rgb "#56B4E9" pointtype 15 pointsize 1.6 linewidth 3 dashtype 2 title "cusolver"

unset multiplot
