penta_test(core SOURCES memory.cpp runtime.cpp text.cpp)
