# To draw it again:
# gnuplot -e 'set terminal pngcairo size 1600,1091' matmul-ladder.gp > matmul-ladder.png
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
set label "4.01" at 0.0000, 4.01081 center front font ",15" offset 0, 0.6 textcolor rgb "black"
set label "1.89" at 1.0000, 1.89121 center front font ",15" offset 0, 0.6 textcolor rgb "black"
set label "4.31" at 2.0000, 4.30515 center front font ",15" offset 0, 0.6 textcolor rgb "black"
set label "56.1" at 3.0000, 56.1478 center front font ",15" offset 0, -0.7 textcolor rgb "white"
set label "4.07" at 4.0000, 4.06658 center front font ",15" offset 0, 0.6 textcolor rgb "black"
set label "46.4" at 5.0000, 46.3931 center front font ",15" offset 0, -0.7 textcolor rgb "white"
$bars0 << END
0.0000 4.01081
1.0000 1.89121
2.0000 4.30515
3.0000 56.1478
END
$bars1 << END
4.0000 4.06658
5.0000 46.3931
END
set xtics scale 0 font ",15" rotate by 30 right (""."reference" 0, ""."naive" 1, ""."tiled" 2, ""."tuned" 3, ""."kokkos-kernels" 4, ""."blas" 5)
set ylabel "Gflop/s"
set format y "%g"
set yrange [0:72.46942979014439]
set grid ytics linetype 1 linecolor rgb "#dddddd"
set xrange [-0.6:5.6]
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
set key at screen 0.7594, screen 0.5014 center top vertical maxrows 1 Left reverse samplen 2.5 font ",15"
set label "18.1" at 0.0000, 18.1498 center front font ",15" offset 0, 0.6 textcolor rgb "black"
set label "49.4" at 1.0000, 49.3515 center front font ",15" offset 0, 0.6 textcolor rgb "black"
set label "349" at 2.0000, 349.358 center front font ",15" offset 0, -0.7 textcolor rgb "white"
set label "40.4" at 3.0000, 40.366 center front font ",15" offset 0, 0.6 textcolor rgb "black"
set label "278" at 4.0000, 277.635 center front font ",15" offset 0, -0.7 textcolor rgb "white"
$bars0 << END
0.0000 18.1498
1.0000 49.3515
2.0000 349.358
END
$bars1 << END
3.0000 40.366
4.0000 277.635
END
set xtics scale 0 font ",15" rotate by 30 right (""."naive" 0, ""."tiled" 1, ""."tuned" 2, ""."kokkos-kernels" 3, ""."blas" 4)
set ylabel "Gflop/s"
set format y "%g"
set yrange [0:749.1262556041586]
set grid ytics linetype 1 linecolor rgb "#dddddd"
set xrange [-0.6:4.6]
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
set label "top edge: FP64 tensor-core peak of the GPU, 66,086 Gflop/s" at screen 0.5419, screen 0.4115 center font ",14"
set key at screen 0.5094, screen 0.0367 center top vertical maxrows 1 Left reverse samplen 2.5 font ",15"
set label "3,813" at 0.0000, 3813.18 center front font ",15" offset 0, 0.6 textcolor rgb "black"
set label "4,268" at 1.0000, 4268.44 center front font ",15" offset 0, 0.6 textcolor rgb "black"
set label "36,491" at 2.0000, 36490.7 center front font ",15" offset 0, -0.7 textcolor rgb "white"
set label "2,647" at 3.0000, 2646.69 center front font ",15" offset 0, 0.6 textcolor rgb "black"
set label "32,576" at 4.0000, 32575.6 center front font ",15" offset 0, -0.7 textcolor rgb "white"
$bars0 << END
0.0000 3813.18
1.0000 4268.44
2.0000 36490.7
END
$bars1 << END
3.0000 2646.69
4.0000 32575.6
END
set xtics scale 0 font ",15"  (""."naive" 0, ""."tiled" 1, ""."tuned" 2, ""."kokkos-kernels" 3, ""."cublas" 4)
set ylabel "Gflop/s"
set format y "%g"
set yrange [0:66085.90919721806]
set grid ytics linetype 1 linecolor rgb "#dddddd"
set xrange [-0.6:4.6]
set boxwidth 0.7296
set style fill solid noborder
plot $bars0 with boxes linecolor rgb "#0072B2" title "Pentathlon", \
     $bars1 with boxes linecolor rgb "#D55E00" title "peer"

unset multiplot
