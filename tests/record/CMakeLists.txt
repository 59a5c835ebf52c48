purview_add_test(record_tests
  SOURCES files_test.cpp keeping_test.cpp mirror_test.cpp production_test.cpp released_test.cpp round_trip_test.cpp
  LIBRARIES purview_commands purview_test_support Threads::Threads)
target_compile_definitions(record_tests PRIVATE PURVIEW_DATA_DIR="${PROJECT_SOURCE_DIR}/data"
  PURVIEW_RELEASED_DIR="${CMAKE_CURRENT_SOURCE_DIR}/released")
