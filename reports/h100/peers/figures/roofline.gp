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
set label "OpenMP, 16 threads: memory gives 68.6 GB/s" at screen 0.2919, screen 0.9612 center font "sans:Bold,17"
set key at screen 0.2594, screen 0.2360 center top vertical maxrows 2 Left reverse samplen 2.5 font ",15"
$curve0 << END
384 456.167
END
$curve1 << END
0.25 11.2243
END
$curve2 << END
341.333 439.881
END
$curve3 << END
0.375 17.8343
END
$curve4 << END
0.75 36.2035
END
$curve5 << END
0.125 8.57785
10.5841 726.314
768 726.314
END
set grid linetype 1 linecolor rgb "#dddddd"
set xlabel "flops per byte"
set logscale x
set xrange [0.09621803355137955:997.7339637557328]
set xtics ("0.1" 0.1, "1" 1, "10" 10, "100" 100)
set ylabel "Gflop/s"
set logscale y
set yrange [5.361157876857684:1162.1020944944432]
set ytics ("10" 10, "100" 100, "1000" 1000)
plot $curve0 with points linecolor rgb "#0072B2" pointtype 7 pointsize 2.6 linewidth 3 title "Cholesky", \
     $curve1 with points linecolor rgb "#D55E00" pointtype 5 pointsize 2.6 linewidth 3 title "Solves", \
     $curve2 with points linecolor rgb "#009E73" pointtype 9 pointsize 2.6 linewidth 3 title "Matmul", \
     $curve3 with points linecolor rgb "#CC79A7" pointtype 13 pointsize 2.6 linewidth 3 title "Distance", \
     $curve4 with points linecolor rgb "#E69F00" pointtype 11 pointsize 2.6 linewidth 3 title "Regression", \
     $curve5 with lines linecolor rgb "#777777" linewidth 2.5 dashtype 1 title "FMA roof"

reset
set lmargin at screen 0.6031
set rmargin at screen 0.9812
set tmargin at screen 0.9224
set bmargin at screen 0.3944
set tics nomirror out scale 0.5 font ",16"
set label "CUDA: memory gives 3,008 GB/s" at screen 0.7919, screen 0.9612 center font "sans:Bold,17"
set key at screen 0.7594, screen 0.2360 center top vertical maxrows 5 Left reverse samplen 2.5 font ",15"
$curve0 << END
1350 51969
END
$curve1 << END
682.667 53009.1
END
$curve2 << END
0.25 648.937
END
$curve3 << END
682.667 62928.5
END
$curve4 << END
250 10837.6
END
$curve5 << END
0.375 1038.27
END
$curve6 << END
0.75 2116.76
END
$curve7 << END
0.125 375.993
11.0723 33305
2700 33305
END
$curve8 << END
0.125 375.993
21.9633 66064.5
2700 66064.5
END
set grid linetype 1 linecolor rgb "#dddddd"
set xlabel "flops per byte"
set logscale x
set xrange [0.09265660866006921:3642.481684584331]
set xtics ("0.1" 0.1, "1" 1, "10" 10, "100" 100, "1000" 1000)
set ylabel "Gflop/s"
set logscale y
set yrange [234.995748924625:105703.26256189591]
set ytics ("1000" 1000, "10000" 10000, "100000" 100000)
plot $curve0 with points linecolor rgb "#0072B2" pointtype 7 pointsize 2.6 linewidth 3 title "Cholesky", \
     $curve1 with points linecolor rgb "#56B4E9" pointtype 15 pointsize 2.6 linewidth 3 title "LU", \
     $curve2 with points linecolor rgb "#D55E00" pointtype 5 pointsize 2.6 linewidth 3 title "Solves", \
     $curve3 with points linecolor rgb "#009E73" pointtype 9 pointsize 2.6 linewidth 3 title "Matmul", \
     $curve4 with points linecolor rgb "#000000" pointtype 6 pointsize 2.6 linewidth 3 title "Logistic map", \
     $curve5 with points linecolor rgb "#CC79A7" pointtype 13 pointsize 2.6 linewidth 3 title "Distance", \
     $curve6 with points linecolor rgb "#E69F00" pointtype 11 pointsize 2.6 linewidth 3 title "Regression", \
     $curve7 with lines linecolor rgb "#777777" linewidth 2.5 dashtype 1 title "FMA roof", \
     $curve8 with lines linecolor rgb "#777777" linewidth 2.5 dashtype 2 title "tensor core roof"

unset multiplot
