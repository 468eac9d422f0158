# To draw it again:
# gnuplot -e 'set terminal pngcairo size 1600,692' matmul-time.gp > matmul-time.png
set encoding utf8
set termoption noenhanced
set termoption font "sans,18"
set multiplot

reset
set lmargin at screen 0.1031
set rmargin at screen 0.9812
set tmargin at screen 0.9277
set bmargin at screen 0.2052
set tics nomirror out scale 0.5 font ",16"
set label "CUDA" at screen 0.5419, screen 0.9639 center font "sans:Bold,17"
set key at screen 0.5094, screen 0.0578 center top vertical maxrows 1 Left reverse samplen 2.5 font ",15"
$curve0 << END
1024 5.28085e-05
4096 0.0022385
4099 0.00316895
8192 0.0174724
END
$curve1 << END
1024 6.12045e-05
4096 0.00230344
4099 0.00345838
8192 0.0177645
END
set grid linetype 1 linecolor rgb "#dddddd"
set xlabel "size"
set logscale x
set xrange [962.0712951951482:8719.320534657923]
set xtics ("1024" 1024, "4096" 4096, "8192" 8192)
set ylabel "seconds"
set logscale y
set yrange [3.30053125e-05:0.0284232]
set ytics ("10⁻⁴" 0.0001, "10⁻³" 0.001, "10⁻²" 0.01)
plot $curve0 with linespoints linecolor rgb "#0072B2" pointtype 7 pointsize 1.6 linewidth 3 dashtype 1 title "tuned, p = 2.80", \
     $curve1 with linespoints linecolor rgb "#D55E00" pointtype 5 pointsize 1.6 linewidth 3 dashtype 2 title "cublas, p = 2.73"

unset multiplot
