# To draw it again:
# gnuplot -e 'set terminal pngcairo size 1600,507' logistic-ladder.gp > logistic-ladder.png
set encoding utf8
set termoption noenhanced
set termoption font "sans,18"
set multiplot

reset
set lmargin at screen 0.1031
set rmargin at screen 0.4813
set tmargin at screen 0.8462
set bmargin at screen 0.1755
set tics nomirror out scale 0.5 font ",16"
set label "Serial" at screen 0.2919, screen 0.9507 center font "sans:Bold,17"
set label "off the scale: FMA peak of one core, 69.0 Gflop/s" at screen 0.2919, screen 0.8856 center font ",14"
set key at screen 0.2594, screen 0.0789 center top vertical maxrows 1 Left reverse samplen 2.5 font ",15"
set label "440" at 0.0000, 439.881 center front font ",15" offset 0, 0.6 textcolor rgb "black"
set label "2,607" at 1.0000, 2606.74 center front font ",15" offset 0, -0.7 textcolor rgb "white"
$bars0 << END
0.0000 439.881
1.0000 2606.74
END
set xtics scale 0 font ",15"  (""."reference" 0, ""."tuned" 1)
set ylabel "Miterates/s"
set format y "%g"
set yrange [0:2867.4153616296117]
set grid ytics linetype 1 linecolor rgb "#dddddd"
set xrange [-0.6:1.6]
set boxwidth 0.7296
set style fill solid noborder
plot $bars0 with boxes linecolor rgb "#0072B2" title "Pentathlon"

reset
set lmargin at screen 0.6031
set rmargin at screen 0.9812
set tmargin at screen 0.8462
set bmargin at screen 0.1755
set tics nomirror out scale 0.5 font ",16"
set label "CUDA" at screen 0.7919, screen 0.9507 center font "sans:Bold,17"
set label "top edge: FMA peak of the GPU, 33,305 Gflop/s" at screen 0.7919, screen 0.8856 center font ",14"
set key at screen 0.7594, screen 0.0789 center top vertical maxrows 1 Left reverse samplen 2.5 font ",15"
set label "3,583" at 0.0000, 3582.75 center front font ",15" offset 0, 0.6 textcolor rgb "black"
set label "5,418,787" at 1.0000, 5.41879e+06 center front font ",15" offset 0, -0.7 textcolor rgb "white"
$bars0 << END
0.0000 3582.75
1.0000 5.41879e+06
END
set xtics scale 0 font ",15"  (""."per-a" 0, ""."tuned" 1)
set ylabel "Miterates/s"
set format y "%.1s%c"
set yrange [0:16652503.571500745]
set grid ytics linetype 1 linecolor rgb "#dddddd"
set xrange [-0.6:1.6]
set boxwidth 0.7296
set style fill solid noborder
plot $bars0 with boxes linecolor rgb "#0072B2" title "Pentathlon"

unset multiplot
