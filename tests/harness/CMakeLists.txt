penta_test(harness SOURCES options.cpp outcome.cpp request.cpp LINK penta_harness)
