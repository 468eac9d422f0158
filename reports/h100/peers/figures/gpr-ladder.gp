# To draw it again:
# gnuplot -e 'set terminal pngcairo size 1600,1322' gpr-ladder.gp > gpr-ladder.png
set encoding utf8
set termoption noenhanced
set termoption font "sans,18"
set multiplot

reset
set lmargin at screen 0.1031
set rmargin at screen 0.4813
set tmargin at screen 0.9410
set bmargin at screen 0.6838
set tics nomirror out scale 0.5 font ",16"
set label "Serial" at screen 0.2919, screen 0.9811 center font "sans:Bold,17"
set label "top edge: FMA peak of one core, 69.0 Gflop/s" at screen 0.2919, screen 0.9561 center font ",14"
set key at screen 0.2594, screen 0.4138 center top vertical maxrows 1 Left reverse samplen 2.5 font ",15"
set label "29.5" at 0.0000, 29.5153 center front font ",15" offset 0, -0.7 textcolor rgb "white"
set label "54.4" at 1.0000, 54.4279 center front font ",15" offset 0, -0.7 textcolor rgb "white"
set label "28.1" at 2.0000, 28.1304 center front font ",15" offset 0, -0.7 textcolor rgb "white"
set label "39.1" at 3.0000, 39.0632 center front font ",15" offset 0, -0.7 textcolor rgb "white"
$bars0 << END
0.0000 29.5153
1.0000 54.4279
END
$bars1 << END
2.0000 28.1304
3.0000 39.0632
END
set xtics scale 0 font ",15" rotate by 30 right (""."tuned (OPENBLAS_CORETYPE Haswell, inner-kernel avx2)" 0, ""."tuned (OPENBLAS_CORETYPE SkylakeX, inner-kernel avx512)" 1, ""."lapack (OPENBLAS_CORETYPE Haswell, inner-kernel avx2)" 2, ""."lapack (OPENBLAS_CORETYPE SkylakeX, inner-kernel avx512)" 3)
set ylabel "Gflop/s"
set format y "%g"
set yrange [0:68.9961956414079]
set grid ytics linetype 1 linecolor rgb "#dddddd"
set xrange [-0.6:3.6]
set boxwidth 0.7296
set style fill solid noborder
plot $bars0 with boxes linecolor rgb "#0072B2" title "Pentathlon", \
     $bars1 with boxes linecolor rgb "#D55E00" title "peer"

reset
set lmargin at screen 0.6031
set rmargin at screen 0.9812
set tmargin at screen 0.9410
set bmargin at screen 0.6838
set tics nomirror out scale 0.5 font ",16"
set label "OpenMP, 16 threads" at screen 0.7919, screen 0.9811 center font "sans:Bold,17"
set label "top edge: FMA peak of 16 threads, 726 Gflop/s" at screen 0.7919, screen 0.9561 center font ",14"
set key at screen 0.7594, screen 0.4138 center top vertical maxrows 1 Left reverse samplen 2.5 font ",15"
set label "232" at 0.0000, 231.682 center front font ",15" offset 0, -0.7 textcolor rgb "white"
set label "357" at 1.0000, 356.861 center front font ",15" offset 0, -0.7 textcolor rgb "white"
set label "146" at 2.0000, 145.676 center front font ",15" offset 0, -0.7 textcolor rgb "white"
set label "168" at 3.0000, 168.303 center front font ",15" offset 0, -0.7 textcolor rgb "white"
$bars0 << END
0.0000 231.682
1.0000 356.861
END
$bars1 << END
2.0000 145.676
3.0000 168.303
END
set xtics scale 0 font ",15" rotate by 30 right (""."tuned (OPENBLAS_CORETYPE Haswell, inner-kernel avx2)" 0, ""."tuned (OPENBLAS_CORETYPE SkylakeX, inner-kernel avx512)" 1, ""."lapack (OPENBLAS_CORETYPE Haswell, inner-kernel avx2)" 2, ""."lapack (OPENBLAS_CORETYPE SkylakeX, inner-kernel avx512)" 3)
set ylabel "Gflop/s"
set format y "%g"
set yrange [0:726.313809059027]
set grid ytics linetype 1 linecolor rgb "#dddddd"
set xrange [-0.6:3.6]
set boxwidth 0.7296
set style fill solid noborder
plot $bars0 with boxes linecolor rgb "#0072B2" title "Pentathlon", \
     $bars1 with boxes linecolor rgb "#D55E00" title "peer"

reset
set lmargin at screen 0.1031
set rmargin at screen 0.9812
set tmargin at screen 0.3245
set bmargin at screen 0.0673
set tics nomirror out scale 0.5 font ",16"
set label "CUDA" at screen 0.5419, screen 0.3646 center font "sans:Bold,17"
set label "top edge: FP64 tensor-core peak of the GPU, 66,065 Gflop/s" at screen 0.5419, screen 0.3396 center font ",14"
set key at screen 0.5094, screen 0.0303 center top vertical maxrows 1 Left reverse samplen 2.5 font ",15"
set label "410" at 0.0000, 410.466 center front font ",15" offset 0, 0.6 textcolor rgb "black"
set label "25,464" at 1.0000, 25463.5 center front font ",15" offset 0, -0.7 textcolor rgb "white"
set label "12,051" at 2.0000, 12051 center front font ",15" offset 0, 0.6 textcolor rgb "black"
$bars0 << END
0.0000 410.466
1.0000 25463.5
END
$bars1 << END
2.0000 12051
END
set xtics scale 0 font ",15"  (""."one-team" 0, ""."tuned" 1, ""."cusolver" 2)
set ylabel "Gflop/s"
set format y "%g"
set yrange [0:66064.53910118494]
set grid ytics linetype 1 linecolor rgb "#dddddd"
set xrange [-0.6:2.6]
set boxwidth 0.7296
set style fill solid noborder
plot $bars0 with boxes linecolor rgb "#0072B2" title "Pentathlon", \
     $bars1 with boxes linecolor rgb "#D55E00" title "peer"

unset multiplot
