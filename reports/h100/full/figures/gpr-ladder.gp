# To draw it again:
# gnuplot -e 'set terminal pngcairo size 1600,1091' gpr-ladder.gp > gpr-ladder.png
set encoding utf8
set termoption noenhanced
set termoption font "sans,18"
set multiplot

reset
set lmargin at screen 0.1031
set rmargin at screen 0.4813
set tmargin at screen 0.9285
set bmargin at screen 0.6169
set tics nomirror out scale 0.5 font ",16"
set label "Serial" at screen 0.2919, screen 0.9771 center font "sans:Bold,17"
set label "top edge: FMA peak of one core, 72.5 Gflop/s" at screen 0.2919, screen 0.9468 center font ",14"
set key at screen 0.2594, screen 0.5014 center top vertical maxrows 1 Left reverse samplen 2.5 font ",15"
set label "3.26" at 0.0000, 3.26397 center front font ",15" offset 0, 0.6 textcolor rgb "black"
set label "5.38" at 1.0000, 5.38068 center front font ",15" offset 0, 0.6 textcolor rgb "black"
set label "46.9" at 2.0000, 46.8674 center front font ",15" offset 0, -0.7 textcolor rgb "white"
set label "47.2" at 3.0000, 47.2286 center front font ",15" offset 0, -0.7 textcolor rgb "white"
set label "25.6" at 4.0000, 25.6041 center front font ",15" offset 0, -0.7 textcolor rgb "white"
$bars0 << END
0.0000 3.26397
1.0000 5.38068
2.0000 46.8674
3.0000 47.2286
END
$bars1 << END
4.0000 25.6041
END
set xtics scale 0 font ",15" rotate by 30 right (""."reference" 0, ""."one-team-basic" 1, ""."one-team" 2, ""."tuned" 3, ""."lapack" 4)
set ylabel "Gflop/s"
set format y "%g"
set yrange [0:72.46942979014439]
set grid ytics linetype 1 linecolor rgb "#dddddd"
set xrange [-0.6:4.6]
set boxwidth 0.7296
set style fill solid noborder
plot $bars0 with boxes linecolor rgb "#0072B2" title "Pentathlon", \
     $bars1 with boxes linecolor rgb "#D55E00" title "peer"

reset
set lmargin at screen 0.6031
set rmargin at screen 0.9812
set tmargin at screen 0.9285
set bmargin at screen 0.6169
set tics nomirror out scale 0.5 font ",16"
set label "OpenMP, 16 threads" at screen 0.7919, screen 0.9771 center font "sans:Bold,17"
set label "top edge: FMA peak of 16 threads, 749 Gflop/s" at screen 0.7919, screen 0.9468 center font ",14"
set key at screen 0.7594, screen 0.5720 center top vertical maxrows 1 Left reverse samplen 2.5 font ",15"
set label "170" at 0.0000, 169.704 center front font ",15" offset 0, -0.7 textcolor rgb "white"
set label "38.4" at 1.0000, 38.4381 center front font ",15" offset 0, 0.6 textcolor rgb "black"
$bars0 << END
0.0000 169.704
END
$bars1 << END
1.0000 38.4381
END
set xtics scale 0 font ",15"  (""."tuned" 0, ""."lapack" 1)
set ylabel "Gflop/s"
set format y "%g"
set yrange [0:749.1262556041586]
set grid ytics linetype 1 linecolor rgb "#dddddd"
set xrange [-0.6:1.6]
set boxwidth 0.7296
set style fill solid noborder
plot $bars0 with boxes linecolor rgb "#0072B2" title "Pentathlon", \
     $bars1 with boxes linecolor rgb "#D55E00" title "peer"

reset
set lmargin at screen 0.1031
set rmargin at screen 0.9812
set tmargin at screen 0.3932
set bmargin at screen 0.0816
set tics nomirror out scale 0.5 font ",16"
set label "CUDA" at screen 0.5419, screen 0.4418 center font "sans:Bold,17"
set label "off the scale: FP64 tensor-core peak of the GPU, 66,086 Gflop/s" at screen 0.5419, screen 0.4115 center font ",14"
set key at screen 0.5094, screen 0.0367 center top vertical maxrows 1 Left reverse samplen 2.5 font ",15"
set label "10.3" at 0.0000, 10.275 center front font ",15" offset 0, 0.6 textcolor rgb "black"
set label "263" at 1.0000, 263.277 center front font ",15" offset 0, 0.6 textcolor rgb "black"
set label "1,574" at 2.0000, 1573.79 center front font ",15" offset 0, -0.7 textcolor rgb "white"
set label "780" at 3.0000, 779.833 center front font ",15" offset 0, -0.7 textcolor rgb "white"
$bars0 << END
0.0000 10.275
1.0000 263.277
2.0000 1573.79
END
$bars1 << END
3.0000 779.833
END
set xtics scale 0 font ",15"  (""."one-team-basic" 0, ""."one-team" 1, ""."tuned" 2, ""."cusolver" 3)
set ylabel "Gflop/s"
set format y "%g"
set yrange [0:1731.1664459316455]
set grid ytics linetype 1 linecolor rgb "#dddddd"
set xrange [-0.6:3.6]
set boxwidth 0.7296
set style fill solid noborder
plot $bars0 with boxes linecolor rgb "#0072B2" title "Pentathlon", \
     $bars1 with boxes linecolor rgb "#D55E00" title "peer"

unset multiplot
