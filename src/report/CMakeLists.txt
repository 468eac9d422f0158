penta_library(report
  SOURCES appendix.cpp baselines.cpp compare.cpp dataset.cpp gaps.cpp inventory.cpp ladder.cpp machines.cpp
          markdown.cpp observations.cpp pandoc.cpp peers.cpp plot_axes.cpp plot_panels.cpp
          plot_script.cpp publish.cpp reading.cpp report.cpp roofline.cpp scaling.cpp summary.cpp
          table_text.cpp workload_chapter.cpp
  LINK penta_bench penta_section
  PRIVATE penta_io)

# Reports wait on gnuplot and pandoc, so their own code is compiled for a short build.
target_compile_options(penta_report PRIVATE -O1)
