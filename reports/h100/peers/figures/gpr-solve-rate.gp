# To draw it again:
# gnuplot -e 'set terminal pngcairo size 1600,720' gpr-solve-rate.gp > gpr-solve-rate.png
set encoding utf8
set termoption noenhanced
set termoption font "sans,18"
set multiplot

reset
set lmargin at screen 0.1031
set rmargin at screen 0.9812
set tmargin at screen 0.8917
set bmargin at screen 0.1972
set tics nomirror out scale 0.5 font ",16"
set label "CUDA" at screen 0.5419, screen 0.9653 center font "sans:Bold,17"
set label "top edge: copy bandwidth of the GPU, 3,008 GB/s" at screen 0.5419, screen 0.9194 center font ",14"
set key at screen 0.5094, screen 0.0556 center top vertical maxrows 1 Left reverse samplen 2.5 font ",15"
$curve0 << END
64 10.7145
END
$curve1 << END
32 29.1819
64 152.945
128 557.336
180 648.937
END
$curve2 << END
32 12.9282
64 54.7066
128 204.727
180 348.495
END
set grid linetype 1 linecolor rgb "#dddddd"
set xlabel "grid"
set logscale x
set xrange [30.384094806950607:189.57286819294526]
set xtics ("32" 32, "64" 64, "128" 128, "180" 180)
set ylabel "Gflop/s"
set format y "%g"
set yrange [0:751.9863965588]
plot $curve0 with linespoints linecolor rgb "#D55E00" pointtype 5 pointsize 1.6 linewidth 3 dashtype 1 title "one-team", \
     $curve1 with linespoints linecolor rgb "#0072B2" pointtype 7 pointsize 1.6 linewidth 3 dashtype 1 title "tuned", \
     $curve2 with linespoints linecolor rgb "#009E73" pointtype 9 pointsize 1.6 linewidth 3 dashtype 2 title "cusolver"

unset multiplot
