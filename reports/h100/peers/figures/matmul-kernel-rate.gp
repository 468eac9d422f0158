# To draw it again:
# gnuplot -e 'set terminal pngcairo size 1600,720' matmul-kernel-rate.gp > matmul-kernel-rate.png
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
1024 40665.5
4096 61397.8
4099 43465.9
8192 62928.5
END
$curve1 << END
1024 35087
4096 59666.8
4099 39828.2
8192 61893.8
END
set grid linetype 1 linecolor rgb "#dddddd"
set xlabel "size"
set logscale x
set xrange [962.0712951951482:8719.320534657923]
set xtics ("1024" 1024, "4096" 4096, "8192" 8192)
set ylabel "Gflop/s"
set format y "%g"
set yrange [0:66064.53910118494]
plot $curve0 with linespoints linecolor rgb "#0072B2" pointtype 7 pointsize 1.6 linewidth 3 dashtype 1 title "tuned", \
     $curve1 with linespoints linecolor rgb "#D55E00" pointtype 5 pointsize 1.6 linewidth 3 dashtype 2 title "cublas"

unset multiplot
