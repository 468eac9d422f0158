# To draw it again:
# gnuplot -e 'set terminal pngcairo size 1600,1120' logistic-kernel-rate.gp > logistic-kernel-rate.png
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
set label "off the scale: FMA peak of one core, 72.5 Gflop/s" at screen 0.2919, screen 0.9482 center font ",14"
set key at screen 0.2594, screen 0.5357 center top vertical maxrows 1 Left reverse samplen 2.5 font ",15"
$curve0 << END
128 434.531
END
$curve1 << END
128 421.275
END
$curve2 << END
128 419.965
END
$curve3 << END
128 2657.18
1024 2636.89
END
set grid linetype 1 linecolor rgb "#dddddd"
set xlabel "a-steps"
set logscale x
set xrange [120.25891189939352:1089.9150668322404]
set xtics ("128" 128, "1024" 1024)
set ylabel "Miterates/s"
set format y "%g"
set yrange [0:2922.8940014251675]
plot $curve0 with linespoints linecolor rgb "#D55E00" pointtype 5 pointsize 1.6 linewidth 3 dashtype 1 title "reference", \
     $curve1 with linespoints linecolor rgb "#009E73" pointtype 9 pointsize 1.6 linewidth 3 dashtype 1 title "per-a", \
     $curve2 with linespoints linecolor rgb "#CC79A7" pointtype 13 pointsize 1.6 linewidth 3 dashtype 1 title "per-start", \
     $curve3 with linespoints linecolor rgb "#0072B2" pointtype 7 pointsize 1.6 linewidth 3 dashtype 1 title "tuned"

reset
set lmargin at screen 0.6031
set rmargin at screen 0.9812
set tmargin at screen 0.9304
set bmargin at screen 0.6268
set tics nomirror out scale 0.5 font ",16"
set label "OpenMP, 16 threads" at screen 0.7919, screen 0.9777 center font "sans:Bold,17"
set label "off the scale: FMA peak of 16 threads, 749 Gflop/s" at screen 0.7919, screen 0.9482 center font ",14"
set key at screen 0.7594, screen 0.5357 center top vertical maxrows 1 Left reverse samplen 2.5 font ",15"
$curve0 << END
128 1394.69
1024 5544.98
END
$curve1 << END
128 4887.02
1024 4718.16
END
$curve2 << END
128 22068.6
1024 23841.4
END
set grid linetype 1 linecolor rgb "#dddddd"
set xlabel "a-steps"
set logscale x
set xrange [120.25891189939352:1089.9150668322404]
set xtics ("128" 128, "1024" 1024)
set ylabel "Miterates/s"
set format y "%g"
set yrange [0:26225.51604259533]
plot $curve0 with linespoints linecolor rgb "#009E73" pointtype 9 pointsize 1.6 linewidth 3 dashtype 1 title "per-a", \
     $curve1 with linespoints linecolor rgb "#CC79A7" pointtype 13 pointsize 1.6 linewidth 3 dashtype 1 title "per-start", \
     $curve2 with linespoints linecolor rgb "#0072B2" pointtype 7 pointsize 1.6 linewidth 3 dashtype 1 title "tuned"

reset
set lmargin at screen 0.1031
set rmargin at screen 0.9812
set tmargin at screen 0.4304
set bmargin at screen 0.1268
set tics nomirror out scale 0.5 font ",16"
set label "CUDA" at screen 0.5419, screen 0.4777 center font "sans:Bold,17"
set label "top edge: FMA peak of the GPU, 33,207 Gflop/s" at screen 0.5419, screen 0.4482 center font ",14"
set key at screen 0.5094, screen 0.0357 center top vertical maxrows 1 Left reverse samplen 2.5 font ",15"
$curve0 << END
128 542.402
1024 3582.52
END
$curve1 << END
128 619363
1024 976928
END
$curve2 << END
128 2.50312e+06
1024 5.39123e+06
END
set grid linetype 1 linecolor rgb "#dddddd"
set xlabel "a-steps"
set logscale x
set xrange [120.25891189939352:1089.9150668322404]
set xtics ("128" 128, "1024" 1024)
set ylabel "Miterates/s"
set logscale y
set yrange [339.00128697998355:16603278.575697636]
set ytics ("10³" 1000, "10⁴" 10000, "10⁵" 100000, "10⁶" 1000000, "10⁷" 10000000)
plot $curve0 with linespoints linecolor rgb "#009E73" pointtype 9 pointsize 1.6 linewidth 3 dashtype 1 title "per-a", \
     $curve1 with linespoints linecolor rgb "#CC79A7" pointtype 13 pointsize 1.6 linewidth 3 dashtype 1 title "per-start", \
     $curve2 with linespoints linecolor rgb "#0072B2" pointtype 7 pointsize 1.6 linewidth 3 dashtype 1 title "tuned"

unset multiplot
