purview_add_test(scene_tests
  SOURCES input_test.cpp scene_file_test.cpp simulation_test.cpp tuner_test.cpp verifier_test.cpp
  LIBRARIES purview_tuner)
