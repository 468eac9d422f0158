# To draw it again:
# gnuplot -e 'set terminal pngcairo size 1600,1176' matmul-kernel-rate.gp > matmul-kernel-rate.png
set encoding utf8
set termoption noenhanced
set termoption font "sans,18"
set multiplot

reset
set lmargin at screen 0.1031
set rmargin at screen 0.4813
set tmargin at screen 0.9337
set bmargin at screen 0.6446
set tics nomirror out scale 0.5 font ",16"
set label "Serial" at screen 0.2919, screen 0.9787 center font "sans:Bold,17"
set label "top edge: FMA peak of one core, 72.5 Gflop/s" at screen 0.2919, screen 0.9507 center font ",14"
set key at screen 0.2594, screen 0.5578 center top vertical maxrows 3 Left reverse samplen 2.5 font ",15"
$curve0 << END
128 12.9137
256 12.3756
512 10.9545
1000 4.01081
END
$curve1 << END
128 1.98554
256 1.95364
END
$curve2 << END
128 1.80223
256 1.86504
512 1.445
1000 1.89121
END
$curve3 << END
128 5.72382
256 5.83092
512 5.35087
1000 4.30515
END
$curve4 << END
128 56.5657
256 60.5971
512 55.7571
1000 56.1478
2048 58.2738
4096 59.3976
END
$curve5 << END
1000 4.06658
END
$curve6 << END
128 47.4712
256 48.9604
512 42.8575
1000 46.3931
END
set grid linetype 1 linecolor rgb "#dddddd"
set xlabel "size"
set logscale x
set xrange [115.36005921418626:4544.796557589893]
set xtics ("128" 128, "256" 256, "512" 512, "1000" 1000, "2048" 2048, "4096" 4096)
set ylabel "Gflop/s"
set format y "%g"
set yrange [0:72.46942979014439]
plot $curve0 with linespoints linecolor rgb "#D55E00" pointtype 5 pointsize 1.6 linewidth 3 dashtype 1 title "reference", \
     $curve1 with linespoints linecolor rgb "#009E73" pointtype 9 pointsize 1.6 linewidth 3 dashtype 1 title "one-team", \
     $curve2 with linespoints linecolor rgb "#CC79A7" pointtype 13 pointsize 1.6 linewidth 3 dashtype 1 title "naive", \
     $curve3 with linespoints linecolor rgb "#E69F00" pointtype 11 pointsize 1.6 linewidth 3 dashtype 1 title "tiled", \
     $curve4 with linespoints linecolor rgb "#0072B2" pointtype 7 pointsize 1.6 linewidth 3 dashtype 1 title "tuned", \
     $curve5 with linespoints linecolor rgb "#56B4E9" pointtype 15 pointsize 1.6 linewidth 3 dashtype 2 title "kokkos-kernels", \
     $curve6 with linespoints linecolor rgb "#000000" pointtype 6 pointsize 1.6 linewidth 3 dashtype 2 title "blas"

reset
set lmargin at screen 0.6031
set rmargin at screen 0.9812
set tmargin at screen 0.9337
set bmargin at screen 0.6446
set tics nomirror out scale 0.5 font ",16"
set label "OpenMP, 16 threads" at screen 0.7919, screen 0.9787 center font "sans:Bold,17"
set label "top edge: FMA peak of 16 threads, 749 Gflop/s" at screen 0.7919, screen 0.9507 center font ",14"
set key at screen 0.7594, screen 0.5578 center top vertical maxrows 2 Left reverse samplen 2.5 font ",15"
$curve0 << END
128 15.5074
256 11.1494
512 11.6423
1000 18.1498
END
$curve1 << END
128 34.7697
256 33.7367
512 43.7424
1000 49.3515
END
$curve2 << END
128 69.6555
256 193.444
512 286.568
1000 349.358
2048 434.741
4096 464.278
END
$curve3 << END
1000 40.366
END
$curve4 << END
128 59.8641
256 128.25
512 204.945
1000 277.635
2048 331.17
4096 417.411
END
set grid linetype 1 linecolor rgb "#dddddd"
set xlabel "size"
set logscale x
set xrange [115.36005921418626:4544.796557589893]
set xtics ("128" 128, "256" 256, "512" 512, "1000" 1000, "2048" 2048, "4096" 4096)
set ylabel "Gflop/s"
set format y "%g"
set yrange [0:749.1262556041586]
plot $curve0 with linespoints linecolor rgb "#CC79A7" pointtype 13 pointsize 1.6 linewidth 3 dashtype 1 title "naive", \
     $curve1 with linespoints linecolor rgb "#E69F00" pointtype 11 pointsize 1.6 linewidth 3 dashtype 1 title "tiled", \
     $curve2 with linespoints linecolor rgb "#0072B2" pointtype 7 pointsize 1.6 linewidth 3 dashtype 1 title "tuned", \
     $curve3 with linespoints linecolor rgb "#56B4E9" pointtype 15 pointsize 1.6 linewidth 3 dashtype 2 title "kokkos-kernels", \
     $curve4 with linespoints linecolor rgb "#000000" pointtype 6 pointsize 1.6 linewidth 3 dashtype 2 title "blas"

reset
set lmargin at screen 0.1031
set rmargin at screen 0.9812
set tmargin at screen 0.4099
set bmargin at screen 0.1207
set tics nomirror out scale 0.5 font ",16"
set label "CUDA" at screen 0.5419, screen 0.4549 center font "sans:Bold,17"
set label "top edge: FP64 tensor-core peak of the GPU, 66,086 Gflop/s" at screen 0.5419, screen 0.4269 center font ",14"
set key at screen 0.5094, screen 0.0340 center top vertical maxrows 1 Left reverse samplen 2.5 font ",15"
$curve0 << END
128 26.7868
256 29.3899
END
$curve1 << END
128 205.064
256 1104.29
512 2752.11
1000 3813.18
2048 3328.34
4096 3150.33
END
$curve2 << END
128 190.146
256 1080.26
512 3611.66
1000 4268.44
2048 4639.9
4096 4784.18
END
$curve3 << END
128 263.212
256 1786.33
512 11330.8
1000 36490.7
2048 55589.1
4096 61437
END
$curve4 << END
1000 2646.69
2048 3022.16
4096 2960.69
END
$curve5 << END
128 201.638
256 1587.55
512 10355.9
1000 32575.6
2048 53462.7
4096 59648.2
END
set grid linetype 1 linecolor rgb "#dddddd"
set xlabel "size"
set logscale x
set xrange [115.36005921418626:4544.796557589893]
set xtics ("128" 128, "256" 256, "512" 512, "1000" 1000, "2048" 2048, "4096" 4096)
set ylabel "Gflop/s"
set logscale y
set yrange [16.741750276214866:66085.90919721806]
set ytics ("100" 100, "1000" 1000, "10000" 10000)
plot $curve0 with linespoints linecolor rgb "#009E73" pointtype 9 pointsize 1.6 linewidth 3 dashtype 1 title "one-team", \
     $curve1 with linespoints linecolor rgb "#CC79A7" pointtype 13 pointsize 1.6 linewidth 3 dashtype 1 title "naive", \
     $curve2 with linespoints linecolor rgb "#E69F00" pointtype 11 pointsize 1.6 linewidth 3 dashtype 1 title "tiled", \
     $curve3 with linespoints linecolor rgb "#0072B2" pointtype 7 pointsize 1.6 linewidth 3 dashtype 1 title "tuned", \
     $curve4 with linespoints linecolor rgb "#56B4E9" pointtype 15 pointsize 1.6 linewidth 3 dashtype 2 title "kokkos-kernels", \
     $curve5 with linespoints linecolor rgb "#882255" pointtype 4 pointsize 1.6 linewidth 3 dashtype 2 title "cublas"

unset multiplot
