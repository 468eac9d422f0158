# To draw it again:
# gnuplot -e 'set terminal pngcairo size 1600,720' gpr-factor-rate.gp > gpr-factor-rate.png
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
set label "top edge: FP64 tensor-core peak of the GPU, 66,065 Gflop/s" at screen 0.5419, screen 0.9194 center font ",14"
set key at screen 0.5094, screen 0.0556 center top vertical maxrows 1 Left reverse samplen 2.5 font ",15"
$curve0 << END
64 410.466
END
$curve1 << END
32 1573.59
64 25463.5
128 53395.5
180 51969
END
$curve2 << END
32 780.401
64 12051
128 39740.4
180 45172.2
END
set grid linetype 1 linecolor rgb "#dddddd"
set xlabel "grid"
set logscale x
set xrange [30.384094806950607:189.57286819294526]
set xtics ("32" 32, "64" 64, "128" 128, "180" 180)
set ylabel "Gflop/s"
set logscale y
set yrange [256.54154845954434:66064.53910118494]
set ytics ("1000" 1000, "10000" 10000)
plot $curve0 with linespoints linecolor rgb "#D55E00" pointtype 5 pointsize 1.6 linewidth 3 dashtype 1 title "one-team", \
     $curve1 with linespoints linecolor rgb "#0072B2" pointtype 7 pointsize 1.6 linewidth 3 dashtype 1 title "tuned", \
     $curve2 with linespoints linecolor rgb "#009E73" pointtype 9 pointsize 1.6 linewidth 3 dashtype 2 title "cusolver"

unset multiplot
