# To draw it again:
# gnuplot -e 'set terminal pngcairo size 1600,1014' quadreg-ladder.gp > quadreg-ladder.png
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
set label "dotted line: read bandwidth of one core, 7.24 GB/s" at screen 0.2919, screen 0.9428 center font ",14"
set key at screen 0.2594, screen 0.5394 center top vertical maxrows 1 Left reverse samplen 2.5 font ",15"
set arrow from graph 0, first 452.6694023235168 to graph 1, first 452.6694023235168 nohead front dashtype 3 linewidth 3
set label "203" at 0.0000, 203.409 center front font ",15" offset 0, -0.7 textcolor rgb "white"
set label "69.1" at 1.0000, 69.0986 center front font ",15" offset 0, 0.6 textcolor rgb "black"
set label "265" at 2.0000, 264.996 center front font ",15" offset 0, -0.7 textcolor rgb "white"
set label "541" at 3.0000, 540.596 center front font ",15" offset 0, -0.7 textcolor rgb "white"
$bars0 << END
0.0000 203.409
1.0000 69.0986
2.0000 264.996
3.0000 540.596
END
set xtics scale 0 font ",15"  (""."reference" 0, ""."host-sum" 1, ""."reduce" 2, ""."tuned" 3)
set ylabel "Mpairs/s"
set format y "%g"
set yrange [0:594.655321079515]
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
set label "dotted line: read bandwidth of 16 threads, 65.6 GB/s" at screen 0.7919, screen 0.9428 center font ",14"
set key at screen 0.7594, screen 0.5394 center top vertical maxrows 1 Left reverse samplen 2.5 font ",15"
set arrow from graph 0, first 4100.9493698729775 to graph 1, first 4100.9493698729775 nohead front dashtype 3 linewidth 3
set label "532" at 0.0000, 532.259 center front font ",15" offset 0, 0.6 textcolor rgb "black"
set label "2,755" at 1.0000, 2755.02 center front font ",15" offset 0, -0.7 textcolor rgb "white"
set label "6,883" at 2.0000, 6882.58 center front font ",15" offset 0, -0.7 textcolor rgb "white"
$bars0 << END
0.0000 532.259
1.0000 2755.02
2.0000 6882.58
END
set xtics scale 0 font ",15"  (""."host-sum" 0, ""."reduce" 1, ""."tuned" 2)
set ylabel "Mpairs/s"
set format y "%g"
set yrange [0:7570.834037567545]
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
set label "top edge: copy bandwidth of the GPU, 3,015 GB/s" at screen 0.5419, screen 0.4428 center font ",14"
set key at screen 0.5094, screen 0.0394 center top vertical maxrows 1 Left reverse samplen 2.5 font ",15"
set label "27,298" at 0.0000, 27298.1 center front font ",15" offset 0, 0.6 textcolor rgb "black"
set label "12,220" at 1.0000, 12220 center front font ",15" offset 0, 0.6 textcolor rgb "black"
set label "104,564" at 2.0000, 104564 center front font ",15" offset 0, -0.7 textcolor rgb "white"
$bars0 << END
0.0000 27298.1
1.0000 12220
2.0000 104564
END
set xtics scale 0 font ",15"  (""."host-sum" 0, ""."reduce" 1, ""."tuned" 2)
set ylabel "Mpairs/s"
set format y "%g"
set yrange [0:188446.64098215188]
set grid ytics linetype 1 linecolor rgb "#dddddd"
set xrange [-0.6:2.6]
set boxwidth 0.7296
set style fill solid noborder
plot $bars0 with boxes linecolor rgb "#0072B2" title "Pentathlon"

unset multiplot
