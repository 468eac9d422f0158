# To draw it again:
# gnuplot -e 'set terminal pngcairo size 1600,1176' matmul-time.gp > matmul-time.png
set encoding utf8
set termoption noenhanced
set termoption font "sans,18"
set multiplot

reset
set lmargin at screen 0.1031
set rmargin at screen 0.4813
set tmargin at screen 0.9575
set bmargin at screen 0.6684
set tics nomirror out scale 0.5 font ",16"
set label "Serial" at screen 0.2919, screen 0.9787 center font "sans:Bold,17"
set key at screen 0.2594, screen 0.5816 center top vertical maxrows 4 Left reverse samplen 2.5 font ",15"
$curve0 << END
128 0.000324796
256 0.00271134
512 0.0245046
1000 0.498652
END
$curve1 << END
128 0.00211242
256 0.0171753
END
$curve2 << END
128 0.00232728
256 0.0179913
512 0.185768
1000 1.05753
END
$curve3 << END
128 0.000732781
256 0.00575457
512 0.0501667
1000 0.46456
END
$curve4 << END
128 7.41493e-05
256 0.00055373
512 0.00481437
1000 0.0356203
2048 0.294813
4096 2.31388
END
$curve5 << END
1000 0.491814
END
$curve6 << END
128 8.83548e-05
256 0.000685338
512 0.00626344
1000 0.0431099
END
set grid linetype 1 linecolor rgb "#dddddd"
set xlabel "size"
set logscale x
set xrange [115.36005921418626:4544.796557589893]
set xtics ("128" 128, "256" 256, "512" 512, "1000" 1000, "2048" 2048, "4096" 4096)
set ylabel "seconds"
set logscale y
set yrange [4.4197262079823315e-05:3.881973095395096]
set ytics ("10⁻⁴" 0.0001, "10⁻³" 0.001, "10⁻²" 0.01, "10⁻¹" 0.1, "1" 1)
plot $curve0 with linespoints linecolor rgb "#D55E00" pointtype 5 pointsize 1.6 linewidth 3 dashtype 1 title "reference, p = 3.53", \
     $curve1 with linespoints linecolor rgb "#009E73" pointtype 9 pointsize 1.6 linewidth 3 dashtype 1 title "one-team, p = 3.02", \
     $curve2 with linespoints linecolor rgb "#CC79A7" pointtype 13 pointsize 1.6 linewidth 3 dashtype 1 title "naive, p = 3.02", \
     $curve3 with linespoints linecolor rgb "#E69F00" pointtype 11 pointsize 1.6 linewidth 3 dashtype 1 title "tiled, p = 3.14", \
     $curve4 with linespoints linecolor rgb "#0072B2" pointtype 7 pointsize 1.6 linewidth 3 dashtype 1 title "tuned, p = 2.99", \
     $curve5 with linespoints linecolor rgb "#56B4E9" pointtype 15 pointsize 1.6 linewidth 3 dashtype 2 title "kokkos-kernels", \
     $curve6 with linespoints linecolor rgb "#000000" pointtype 6 pointsize 1.6 linewidth 3 dashtype 2 title "blas, p = 3.03"

reset
set lmargin at screen 0.6031
set rmargin at screen 0.9812
set tmargin at screen 0.9575
set bmargin at screen 0.6684
set tics nomirror out scale 0.5 font ",16"
set label "OpenMP, 16 threads" at screen 0.7919, screen 0.9787 center font "sans:Bold,17"
set key at screen 0.7594, screen 0.5816 center top vertical maxrows 3 Left reverse samplen 2.5 font ",15"
$curve0 << END
128 0.000270472
256 0.00300953
512 0.023057
1000 0.110194
END
$curve1 << END
128 0.000120631
256 0.000994597
512 0.00613673
1000 0.0405256
END
$curve2 << END
128 6.0215e-05
256 0.000173458
512 0.000936724
1000 0.00572478
2048 0.0395175
4096 0.296027
END
$curve3 << END
1000 0.0495467
END
$curve4 << END
128 7.00638e-05
256 0.000261634
512 0.00130979
1000 0.00720369
2048 0.0518763
4096 0.329265
END
set grid linetype 1 linecolor rgb "#dddddd"
set xlabel "size"
set logscale x
set xrange [115.36005921418626:4544.796557589893]
set xtics ("128" 128, "256" 256, "512" 512, "1000" 1000, "2048" 2048, "4096" 4096)
set ylabel "seconds"
set logscale y
set yrange [3.7634375e-05:0.526824]
set ytics ("10⁻⁴" 0.0001, "10⁻³" 0.001, "10⁻²" 0.01, "10⁻¹" 0.1)
plot $curve0 with linespoints linecolor rgb "#CC79A7" pointtype 13 pointsize 1.6 linewidth 3 dashtype 1 title "naive, p = 2.93", \
     $curve1 with linespoints linecolor rgb "#E69F00" pointtype 11 pointsize 1.6 linewidth 3 dashtype 1 title "tiled, p = 2.81", \
     $curve2 with linespoints linecolor rgb "#0072B2" pointtype 7 pointsize 1.6 linewidth 3 dashtype 1 title "tuned, p = 2.50", \
     $curve3 with linespoints linecolor rgb "#56B4E9" pointtype 15 pointsize 1.6 linewidth 3 dashtype 2 title "kokkos-kernels", \
     $curve4 with linespoints linecolor rgb "#000000" pointtype 6 pointsize 1.6 linewidth 3 dashtype 2 title "blas, p = 2.47"

reset
set lmargin at screen 0.1031
set rmargin at screen 0.9812
set tmargin at screen 0.4337
set bmargin at screen 0.1446
set tics nomirror out scale 0.5 font ",16"
set label "CUDA" at screen 0.5419, screen 0.4549 center font "sans:Bold,17"
set key at screen 0.5094, screen 0.0578 center top vertical maxrows 2 Left reverse samplen 2.5 font ",15"
$curve0 << END
128 0.000156581
256 0.0011417
END
$curve1 << END
128 2.04536e-05
256 3.03855e-05
512 9.75379e-05
1000 0.000524497
2048 0.0051617
4096 0.0436269
END
$curve2 << END
128 2.20583e-05
256 3.10614e-05
512 7.43247e-05
1000 0.000468555
2048 0.00370264
4096 0.0287278
END
$curve3 << END
128 1.59351e-05
256 1.8784e-05
512 2.36908e-05
1000 5.48085e-05
2048 0.000309051
4096 0.00223707
END
$curve4 << END
1000 0.000755662
2048 0.00568463
4096 0.0464212
END
$curve5 << END
128 2.08012e-05
256 2.1136e-05
512 2.59211e-05
1000 6.13957e-05
2048 0.000321343
4096 0.00230416
END
set grid linetype 1 linecolor rgb "#dddddd"
set xlabel "size"
set logscale x
set xrange [115.36005921418626:4544.796557589893]
set xtics ("128" 128, "256" 256, "512" 512, "1000" 1000, "2048" 2048, "4096" 4096)
set ylabel "seconds"
set logscale y
set yrange [9.959437499999999e-06:0.07427392000000001]
set ytics ("10⁻⁵" 1e-05, "10⁻⁴" 0.0001, "10⁻³" 0.001, "10⁻²" 0.01)
plot $curve0 with linespoints linecolor rgb "#009E73" pointtype 9 pointsize 1.6 linewidth 3 dashtype 1 title "one-team, p = 2.87", \
     $curve1 with linespoints linecolor rgb "#CC79A7" pointtype 13 pointsize 1.6 linewidth 3 dashtype 1 title "naive, p = 2.29", \
     $curve2 with linespoints linecolor rgb "#E69F00" pointtype 11 pointsize 1.6 linewidth 3 dashtype 1 title "tiled, p = 2.15", \
     $curve3 with linespoints linecolor rgb "#0072B2" pointtype 7 pointsize 1.6 linewidth 3 dashtype 1 title "tuned, p = 1.40", \
     $curve4 with linespoints linecolor rgb "#56B4E9" pointtype 15 pointsize 1.6 linewidth 3 dashtype 2 title "kokkos-kernels, p = 2.92", \
     $curve5 with linespoints linecolor rgb "#882255" pointtype 4 pointsize 1.6 linewidth 3 dashtype 2 title "cublas, p = 1.35"

unset multiplot
