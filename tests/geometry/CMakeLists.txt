purview_add_test(geometry_tests SOURCES check_test.cpp jumps_test.cpp tools_test.cpp)
