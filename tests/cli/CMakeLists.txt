penta_test(cli SOURCES commands.cpp errors.cpp LINK penta_test_workloads)
add_dependencies(test_cli penta)
