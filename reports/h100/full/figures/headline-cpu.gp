# To draw it again:
# gnuplot -e 'set terminal pngcairo size 1600,746' headline-cpu.gp > headline-cpu.png
set encoding utf8
set termoption noenhanced
set termoption font "sans,18"
set multiplot

reset
set lmargin at screen 0.1031
set rmargin at screen 0.9812
set tmargin at screen 0.8954
set bmargin at screen 0.2252
set tics nomirror out scale 0.5 font ",16"
set label "Intel(R) Xeon(R) Processor, OpenMP, 16 threads" at screen 0.5419, screen 0.9665 center font "sans:Bold,17"
set label "top edge: the measured peak of arithmetic or bandwidth, whichever bounds the kernel" at screen 0.5419, screen 0.9223 center font ",14"
set key at screen 0.5094, screen 0.0536 center top vertical maxrows 1 Left reverse samplen 2.5 font ",15"
set label "451" at -0.1900, 60.1547 center front font ",15" offset 0, -0.7 textcolor rgb "white"
set label "304" at 0.1900, 40.5793 center front font ",15" offset 0, -0.7 textcolor rgb "white"
set label "314" at 0.8100, 41.9712 center front font ",15" offset 0, -0.7 textcolor rgb "white"
set label "129" at 1.1900, 17.2693 center front font ",15" offset 0, 0.6 textcolor rgb "black"
set label "37.1" at 1.8100, 56.4763 center front font ",15" offset 0, -0.7 textcolor rgb "white"
set label "6.38" at 2.1900, 9.71703 center front font ",15" offset 0, 0.6 textcolor rgb "black"
set label "464" at 2.8100, 61.976 center front font ",15" offset 0, -0.7 textcolor rgb "white"
set label "417" at 3.1900, 55.7198 center front font ",15" offset 0, -0.7 textcolor rgb "white"
set label "47.7" at 4.0000, 6.36512 center front font ",15" offset 0, 0.6 textcolor rgb "black"
set label "58.6" at 5.0000, 89.2462 center front font ",15" offset 0, -0.7 textcolor rgb "white"
set label "50.7" at 6.0000, 77.2058 center front font ",15" offset 0, -0.7 textcolor rgb "white"
$bars0 << END
-0.1900 60.1547
0.8100 41.9712
1.8100 56.4763
2.8100 61.976
4.0000 6.36512
5.0000 89.2462
6.0000 77.2058
END
$bars1 << END
0.1900 40.5793
1.1900 17.2693
2.1900 9.71703
3.1900 55.7198
END
set xtics scale 0 font ",15"  (""."Cholesky"."\n"."grid 96"."\n"."in Gflop/s"."\n"."vs lapack" 0, ""."LU"."\n"."grid 48"."\n"."in Gflop/s"."\n"."vs lapack" 1, ""."Solves"."\n"."grid 96"."\n"."in GB/s"."\n"."vs lapack" 2, ""."Matmul"."\n"."size 4,096"."\n"."in Gflop/s"."\n"."vs blas" 3, ""."Logistic map"."\n"."a-steps 1,024"."\n"."in Gflop/s" 4, ""."Distance"."\n"."size 67,108,864"."\n"."in GB/s" 5, ""."Regression"."\n"."size 16,777,216"."\n"."in GB/s" 6)
set ylabel "share of the measured peak (%)"
set format y "%g"
set yrange [0:100]
set grid ytics linetype 1 linecolor rgb "#dddddd"
set xrange [-0.6:6.6]
set boxwidth 0.3648
set style fill solid noborder
plot $bars0 with boxes linecolor rgb "#0072B2" title "Pentathlon", \
     $bars1 with boxes linecolor rgb "#D55E00" title "fastest peer"

unset multiplot
