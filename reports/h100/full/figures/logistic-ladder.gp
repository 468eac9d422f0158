# To draw it again:
# gnuplot -e 'set terminal pngcairo size 1600,1014' logistic-ladder.gp > logistic-ladder.png
set encoding utf8
set termoption noenhanced
set termoption font "sans,18"
set multiplot

reset
set lmargin at screen 0.1031
set rmargin at screen 0.4813
set tmargin at screen 0.9231
set bmargin at screen 0.5878
set tics nomirror out scale 0.5 font ",16"
set label "Serial" at screen 0.2919, screen 0.9753 center font "sans:Bold,17"
set label "off the scale: FMA peak of one core, 72.5 Gflop/s" at screen 0.2919, screen 0.9428 center font ",14"
set key at screen 0.2594, screen 0.5394 center top vertical maxrows 1 Left reverse samplen 2.5 font ",15"
set label "435" at 0.0000, 434.531 center front font ",15" offset 0, 0.6 textcolor rgb "black"
set label "421" at 1.0000, 421.275 center front font ",15" offset 0, 0.6 textcolor rgb "black"
set label "420" at 2.0000, 419.965 center front font ",15" offset 0, 0.6 textcolor rgb "black"
set label "2,657" at 3.0000, 2657.18 center front font ",15" offset 0, -0.7 textcolor rgb "white"
$bars0 << END
0.0000 434.531
1.0000 421.275
2.0000 419.965
3.0000 2657.18
END
set xtics scale 0 font ",15"  (""."reference" 0, ""."per-a" 1, ""."per-start" 2, ""."tuned" 3)
set ylabel "Miterates/s"
set format y "%g"
set yrange [0:2922.8940014251675]
set grid ytics linetype 1 linecolor rgb "#dddddd"
set xrange [-0.6:3.6]
set boxwidth 0.7296
set style fill solid noborder
plot $bars0 with boxes linecolor rgb "#0072B2" title "Pentathlon"

reset
set lmargin at screen 0.6031
set rmargin at screen 0.9812
set tmargin at screen 0.9231
set bmargin at screen 0.5878
set tics nomirror out scale 0.5 font ",16"
set label "OpenMP, 16 threads" at screen 0.7919, screen 0.9753 center font "sans:Bold,17"
set label "off the scale: FMA peak of 16 threads, 749 Gflop/s" at screen 0.7919, screen 0.9428 center font ",14"
set key at screen 0.7594, screen 0.5394 center top vertical maxrows 1 Left reverse samplen 2.5 font ",15"
set label "1,395" at 0.0000, 1394.69 center front font ",15" offset 0, 0.6 textcolor rgb "black"
set label "4,887" at 1.0000, 4887.02 center front font ",15" offset 0, -0.7 textcolor rgb "white"
set label "22,069" at 2.0000, 22068.6 center front font ",15" offset 0, -0.7 textcolor rgb "white"
$bars0 << END
0.0000 1394.69
1.0000 4887.02
2.0000 22068.6
END
set xtics scale 0 font ",15"  (""."per-a" 0, ""."per-start" 1, ""."tuned" 2)
set ylabel "Miterates/s"
set format y "%g"
set yrange [0:24275.453336251747]
set grid ytics linetype 1 linecolor rgb "#dddddd"
set xrange [-0.6:2.6]
set boxwidth 0.7296
set style fill solid noborder
plot $bars0 with boxes linecolor rgb "#0072B2" title "Pentathlon"

reset
set lmargin at screen 0.1031
set rmargin at screen 0.9812
set tmargin at screen 0.4231
set bmargin at screen 0.0878
set tics nomirror out scale 0.5 font ",16"
set label "CUDA" at screen 0.5419, screen 0.4753 center font "sans:Bold,17"
set label "top edge: FMA peak of the GPU, 33,207 Gflop/s" at screen 0.5419, screen 0.4428 center font ",14"
set key at screen 0.5094, screen 0.0394 center top vertical maxrows 1 Left reverse samplen 2.5 font ",15"
set label "542" at 0.0000, 542.402 center front font ",15" offset 0, 0.6 textcolor rgb "black"
set label "619,363" at 1.0000, 619363 center front font ",15" offset 0, 0.6 textcolor rgb "black"
set label "2,503,118" at 2.0000, 2.50312e+06 center front font ",15" offset 0, 0.6 textcolor rgb "black"
$bars0 << END
0.0000 542.402
1.0000 619363
2.0000 2.50312e+06
END
set xtics scale 0 font ",15"  (""."per-a" 0, ""."per-start" 1, ""."tuned" 2)
set ylabel "Miterates/s"
set format y "%.1s%c"
set yrange [0:16603278.575697634]
set grid ytics linetype 1 linecolor rgb "#dddddd"
set xrange [-0.6:2.6]
set boxwidth 0.7296
set style fill solid noborder
plot $bars0 with boxes linecolor rgb "#0072B2" title "Pentathlon"

unset multiplot
