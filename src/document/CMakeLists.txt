penta_library(document
  SOURCES content.cpp gnuplot.cpp inventory.cpp markdown.cpp pandoc.cpp plot_axes.cpp plot_panels.cpp
          plot_script.cpp table_text.cpp
  LINK penta_io)

# Documents wait on gnuplot and pandoc, so their own code is compiled for a short build.
target_compile_options(penta_document PRIVATE -O1)
