penta_test(core SOURCES files.cpp memory.cpp process.cpp runtime.cpp text.cpp)
