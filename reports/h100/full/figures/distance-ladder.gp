# To draw it again:
# gnuplot -e 'set terminal pngcairo size 1600,1091' distance-ladder.gp > distance-ladder.png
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
set label "top edge: read bandwidth of one core, 7.24 GB/s" at screen 0.2919, screen 0.9468 center font ",14"
set key at screen 0.2594, screen 0.5014 center top vertical maxrows 1 Left reverse samplen 2.5 font ",15"
set label "3.74" at 0.0000, 3.74187 center front font ",15" offset 0, -0.7 textcolor rgb "white"
set label "2.36" at 1.0000, 2.35532 center front font ",15" offset 0, -0.7 textcolor rgb "white"
set label "2.36" at 2.0000, 2.35775 center front font ",15" offset 0, -0.7 textcolor rgb "white"
set label "6.52" at 3.0000, 6.52147 center front font ",15" offset 0, -0.7 textcolor rgb "white"
set label "1.21" at 4.0000, 1.20938 center front font ",15" offset 0, 0.6 textcolor rgb "black"
$bars0 << END
0.0000 3.74187
1.0000 2.35532
2.0000 2.35775
3.0000 6.52147
END
$bars1 << END
4.0000 1.20938
END
set xtics scale 0 font ",15" rotate by 30 right (""."reference" 0, ""."host-sum" 1, ""."reduce" 2, ""."tuned" 3, ""."kokkos-kernels" 4)
set ylabel "GB/s"
set format y "%g"
set yrange [0:7.242710437176268]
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
set label "top edge: read bandwidth of 16 threads, 65.6 GB/s" at screen 0.7919, screen 0.9468 center font ",14"
set key at screen 0.7594, screen 0.5720 center top vertical maxrows 1 Left reverse samplen 2.5 font ",15"
set label "15.4" at 0.0000, 15.3842 center front font ",15" offset 0, -0.7 textcolor rgb "white"
set label "21.6" at 1.0000, 21.5824 center front font ",15" offset 0, -0.7 textcolor rgb "white"
set label "17.1" at 2.0000, 17.0694 center front font ",15" offset 0, -0.7 textcolor rgb "white"
set label "12.5" at 3.0000, 12.4933 center front font ",15" offset 0, 0.6 textcolor rgb "black"
$bars0 << END
0.0000 15.3842
1.0000 21.5824
2.0000 17.0694
END
$bars1 << END
3.0000 12.4933
END
set xtics scale 0 font ",15"  (""."host-sum" 0, ""."reduce" 1, ""."tuned" 2, ""."kokkos-kernels" 3)
set ylabel "GB/s"
set format y "%g"
set yrange [0:65.61518991796764]
set grid ytics linetype 1 linecolor rgb "#dddddd"
set xrange [-0.6:3.6]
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
set label "top edge: copy bandwidth of the GPU, 3,015 GB/s" at screen 0.5419, screen 0.4115 center font ",14"
set key at screen 0.5094, screen 0.0367 center top vertical maxrows 1 Left reverse samplen 2.5 font ",15"
set label "974" at 0.0000, 974.258 center front font ",15" offset 0, -0.7 textcolor rgb "white"
set label "249" at 1.0000, 248.95 center front font ",15" offset 0, 0.6 textcolor rgb "black"
set label "2,096" at 2.0000, 2096.08 center front font ",15" offset 0, -0.7 textcolor rgb "white"
set label "445" at 3.0000, 444.745 center front font ",15" offset 0, 0.6 textcolor rgb "black"
set label "2,019" at 4.0000, 2018.52 center front font ",15" offset 0, -0.7 textcolor rgb "white"
$bars0 << END
0.0000 974.258
1.0000 248.95
2.0000 2096.08
END
$bars1 << END
3.0000 444.745
4.0000 2018.52
END
set xtics scale 0 font ",15"  (""."host-sum" 0, ""."reduce" 1, ""."tuned" 2, ""."kokkos-kernels" 3, ""."cub" 4)
set ylabel "GB/s"
set format y "%g"
set yrange [0:3015.1462557144296]
set grid ytics linetype 1 linecolor rgb "#dddddd"
set xrange [-0.6:4.6]
set boxwidth 0.7296
set style fill solid noborder
plot $bars0 with boxes linecolor rgb "#0072B2" title "Pentathlon", \
     $bars1 with boxes linecolor rgb "#D55E00" title "peer"

unset multiplot
