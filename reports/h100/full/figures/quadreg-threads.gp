# To draw it again:
# gnuplot -e 'set terminal pngcairo size 1600,532' quadreg-threads.gp > quadreg-threads.png
set encoding utf8
set termoption noenhanced
set termoption font "sans,18"
set multiplot

reset
set lmargin at screen 0.1031
set rmargin at screen 0.4813
set tmargin at screen 0.9060
set bmargin at screen 0.2669
set tics nomirror out scale 0.5 font ",16"
set label "Speedup over the fewest threads" at screen 0.2919, screen 0.9530 center font "sans:Bold,17"
set key at screen 0.2594, screen 0.0752 center top vertical maxrows 1 Left reverse samplen 2.5 font ",15"
$curve0 << END
1 1
2 1.80596
4 3.31066
8 6.39621
16 6.55778
END
$curve1 << END
1 1
16 16
END
set grid linetype 1 linecolor rgb "#dddddd"
set xlabel "threads"
set logscale x
set xrange [0.9201876506248752:17.387757800416928]
set xtics ("1" 1, "2" 2, "4" 4, "8" 8, "16" 16)
set ylabel "speedup"
set logscale y
set yrange [0.8705505632961241:18.37917367995256]
set ytics ("1" 1, "2" 2, "4" 4, "8" 8, "16" 16)
plot $curve0 with linespoints linecolor rgb "#0072B2" pointtype 7 pointsize 1.6 linewidth 3 dashtype 1 title "tuned, size 16,777,216", \
     $curve1 with lines linecolor rgb "#777777" linewidth 2.5 dashtype 1 title "ideal"

reset
set lmargin at screen 0.6031
set rmargin at screen 0.9812
set tmargin at screen 0.9060
set bmargin at screen 0.2669
set tics nomirror out scale 0.5 font ",16"
set label "Efficiency" at screen 0.7919, screen 0.9530 center font "sans:Bold,17"
set key at screen 0.7594, screen 0.0752 center top vertical maxrows 1 Left reverse samplen 2.5 font ",15"
$curve0 << END
1 100
2 90.298
4 82.7665
8 79.9526
16 40.9861
END
$curve1 << END
1 100
16 100
END
set grid linetype 1 linecolor rgb "#dddddd"
set xlabel "threads"
set logscale x
set xrange [0.9201876506248752:17.387757800416928]
set xtics ("1" 1, "2" 2, "4" 4, "8" 8, "16" 16)
set ylabel "efficiency (%)"
set format y "%g"
set yrange [0:110.00000000000001]
plot $curve0 with linespoints linecolor rgb "#0072B2" pointtype 7 pointsize 1.6 linewidth 3 dashtype 1 title "tuned, size 16,777,216", \
     $curve1 with lines linecolor rgb "#777777" linewidth 2.5 dashtype 1 title "ideal"

unset multiplot
