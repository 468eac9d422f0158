# To draw it again:
# gnuplot -e 'set terminal pngcairo size 1600,644' roofline.gp > roofline.png
set encoding utf8
set termoption noenhanced
set termoption font "sans,18"
set multiplot

reset
set lmargin at screen 0.1031
set rmargin at screen 0.4813
set tmargin at screen 0.9224
set bmargin at screen 0.3944
set tics nomirror out scale 0.5 font ",16"
set label "OpenMP, 16 threads: memory gives 65.6 GB/s" at screen 0.2919, screen 0.9612 center font "sans:Bold,17"
set key at screen 0.2594, screen 0.2360 center top vertical maxrows 3 Left reverse samplen 2.5 font ",15"
$curve0 << END
384 450.635
END
$curve1 << END
96 314.418
END
$curve2 << END
0.25 9.26425
END
$curve3 << END
341.333 464.278
END
$curve4 << END
250 47.6828
END
$curve5 << END
0.375 21.9597
END
$curve6 << END
0.75 37.994
END
$curve7 << END
0.125 8.2019
11.417 749.126
768 749.126
END
set grid linetype 1 linecolor rgb "#dddddd"
set xlabel "flops per byte"
set logscale x
set xrange [0.09621803355137955:997.7339637557328]
set xtics ("0.1" 0.1, "1" 1, "10" 10, "100" 100)
set ylabel "Gflop/s"
set logscale y
set yrange [5.126186712341221:1198.6020089666538]
set ytics ("10" 10, "100" 100, "1000" 1000)
plot $curve0 with points linecolor rgb "#0072B2" pointtype 7 pointsize 2.6 linewidth 3 title "Cholesky", \
     $curve1 with points linecolor rgb "#D55E00" pointtype 5 pointsize 2.6 linewidth 3 title "LU", \
     $curve2 with points linecolor rgb "#009E73" pointtype 9 pointsize 2.6 linewidth 3 title "Solves", \
     $curve3 with points linecolor rgb "#CC79A7" pointtype 13 pointsize 2.6 linewidth 3 title "Matmul", \
     $curve4 with points linecolor rgb "#E69F00" pointtype 11 pointsize 2.6 linewidth 3 title "Logistic map", \
     $curve5 with points linecolor rgb "#56B4E9" pointtype 15 pointsize 2.6 linewidth 3 title "Distance", \
     $curve6 with points linecolor rgb "#000000" pointtype 6 pointsize 2.6 linewidth 3 title "Regression", \
     $curve7 with lines linecolor rgb "#777777" linewidth 2.5 dashtype 1 title "FMA roof"

reset
set lmargin at screen 0.6031
set rmargin at screen 0.9812
set tmargin at screen 0.9224
set bmargin at screen 0.3944
set tics nomirror out scale 0.5 font ",16"
set label "CUDA: memory gives 3,015 GB/s" at screen 0.7919, screen 0.9612 center font "sans:Bold,17"
set key at screen 0.7594, screen 0.2360 center top vertical maxrows 5 Left reverse samplen 2.5 font ",15"
$curve0 << END
682.667 53181.4
END
$curve1 << END
96 13520.9
END
$curve2 << END
0.25 551.891
END
$curve3 << END
341.333 61437
END
$curve4 << END
250 10782.5
END
$curve5 << END
0.375 979.52
END
$curve6 << END
0.75 1761.5
END
$curve7 << END
0.125 376.893
11.0132 33206.6
1365.33 33206.6
END
$curve8 << END
0.125 376.893
21.918 66085.9
1365.33 66085.9
END
set grid linetype 1 linecolor rgb "#dddddd"
set xlabel "flops per byte"
set logscale x
set xrange [0.09457147281466496:1804.6315827303242]
set xtics ("0.1" 0.1, "1" 1, "10" 10, "100" 100, "1000" 1000)
set ylabel "Gflop/s"
set logscale y
set yrange [235.55830122768984:105737.4547155489]
set ytics ("1000" 1000, "10000" 10000, "100000" 100000)
plot $curve0 with points linecolor rgb "#0072B2" pointtype 7 pointsize 2.6 linewidth 3 title "Cholesky", \
     $curve1 with points linecolor rgb "#D55E00" pointtype 5 pointsize 2.6 linewidth 3 title "LU", \
     $curve2 with points linecolor rgb "#009E73" pointtype 9 pointsize 2.6 linewidth 3 title "Solves", \
     $curve3 with points linecolor rgb "#CC79A7" pointtype 13 pointsize 2.6 linewidth 3 title "Matmul", \
     $curve4 with points linecolor rgb "#E69F00" pointtype 11 pointsize 2.6 linewidth 3 title "Logistic map", \
     $curve5 with points linecolor rgb "#56B4E9" pointtype 15 pointsize 2.6 linewidth 3 title "Distance", \
     $curve6 with points linecolor rgb "#000000" pointtype 6 pointsize 2.6 linewidth 3 title "Regression", \
     $curve7 with lines linecolor rgb "#777777" linewidth 2.5 dashtype 1 title "FMA roof", \
     $curve8 with lines linecolor rgb "#777777" linewidth 2.5 dashtype 2 title "tensor core roof"

unset multiplot
