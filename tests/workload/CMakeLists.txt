penta_test(workload SOURCES options.cpp outcome.cpp request.cpp LINK penta_workload)
