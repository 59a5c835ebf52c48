purview_add_test(record_tests
  SOURCES files_test.cpp round_trip_test.cpp
  LIBRARIES purview_commands purview_test_support Threads::Threads)
target_compile_definitions(record_tests PRIVATE PURVIEW_DATA_DIR="${PROJECT_SOURCE_DIR}/data")
