# To draw it again:
# gnuplot -e 'set terminal pngcairo size 1600,1014' matmul-ladder.gp > matmul-ladder.png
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
set label "top edge: FMA peak of one core, 69.0 Gflop/s" at screen 0.2919, screen 0.9428 center font ",14"
set key at screen 0.2594, screen 0.5394 center top vertical maxrows 1 Left reverse samplen 2.5 font ",15"
set label "59.6" at 0.0000, 59.5932 center front font ",15" offset 0, -0.7 textcolor rgb "white"
set label "60.3" at 1.0000, 60.304 center front font ",15" offset 0, -0.7 textcolor rgb "white"
$bars0 << END
0.0000 59.5932
END
$bars1 << END
1.0000 60.304
END
set xtics scale 0 font ",15"  (""."tuned" 0, ""."blas" 1)
set ylabel "Gflop/s"
set format y "%g"
set yrange [0:68.9961956414079]
set grid ytics linetype 1 linecolor rgb "#dddddd"
set xrange [-0.6:1.6]
set boxwidth 0.7296
set style fill solid noborder
plot $bars0 with boxes linecolor rgb "#0072B2" title "Pentathlon", \
     $bars1 with boxes linecolor rgb "#D55E00" title "peer"

reset
set lmargin at screen 0.6031
set rmargin at screen 0.9812
set tmargin at screen 0.9231
set bmargin at screen 0.5878
set tics nomirror out scale 0.5 font ",16"
set label "OpenMP, 16 threads" at screen 0.7919, screen 0.9753 center font "sans:Bold,17"
set label "top edge: FMA peak of 16 threads, 726 Gflop/s" at screen 0.7919, screen 0.9428 center font ",14"
set key at screen 0.7594, screen 0.5394 center top vertical maxrows 1 Left reverse samplen 2.5 font ",15"
set label "440" at 0.0000, 439.881 center front font ",15" offset 0, -0.7 textcolor rgb "white"
set label "423" at 1.0000, 423.406 center front font ",15" offset 0, -0.7 textcolor rgb "white"
$bars0 << END
0.0000 439.881
END
$bars1 << END
1.0000 423.406
END
set xtics scale 0 font ",15"  (""."tuned" 0, ""."blas" 1)
set ylabel "Gflop/s"
set format y "%g"
set yrange [0:726.313809059027]
set grid ytics linetype 1 linecolor rgb "#dddddd"
set xrange [-0.6:1.6]
set boxwidth 0.7296
set style fill solid noborder
plot $bars0 with boxes linecolor rgb "#0072B2" title "Pentathlon", \
     $bars1 with boxes linecolor rgb "#D55E00" title "peer"

reset
set lmargin at screen 0.1031
set rmargin at screen 0.9812
set tmargin at screen 0.4231
set bmargin at screen 0.0878
set tics nomirror out scale 0.5 font ",16"
set label "CUDA" at screen 0.5419, screen 0.4753 center font "sans:Bold,17"
set label "top edge: FP64 tensor-core peak of the GPU, 66,065 Gflop/s" at screen 0.5419, screen 0.4428 center font ",14"
set key at screen 0.5094, screen 0.0394 center top vertical maxrows 1 Left reverse samplen 2.5 font ",15"
set label "61,398" at 0.0000, 61397.8 center front font ",15" offset 0, -0.7 textcolor rgb "white"
set label "16,875" at 1.0000, 16875.2 center front font ",15" offset 0, -0.7 textcolor rgb "white"
set label "54,515" at 2.0000, 54514.8 center front font ",15" offset 0, -0.7 textcolor rgb "white"
set label "59,667" at 3.0000, 59666.8 center front font ",15" offset 0, -0.7 textcolor rgb "white"
$bars0 << END
0.0000 61397.8
1.0000 16875.2
2.0000 54514.8
END
$bars1 << END
3.0000 59666.8
END
set xtics scale 0 font ",15"  (""."tuned" 0, ""."tuned (inner-kernel portable)" 1, ""."tuned (tile small)" 2, ""."cublas" 3)
set ylabel "Gflop/s"
set format y "%g"
set yrange [0:66064.53910118494]
set grid ytics linetype 1 linecolor rgb "#dddddd"
set xrange [-0.6:3.6]
set boxwidth 0.7296
set style fill solid noborder
plot $bars0 with boxes linecolor rgb "#0072B2" title "Pentathlon", \
     $bars1 with boxes linecolor rgb "#D55E00" title "peer"

unset multiplot
