purview_add_test(scene_tests
  SOURCES digest_test.cpp input_test.cpp level_test.cpp scene_file_test.cpp simulation_test.cpp tuner_test.cpp
    verifier_test.cpp
  LIBRARIES purview_scene)
purview_add_test(baseline_tests SOURCES baselines_test.cpp LIBRARIES purview_baselines purview_scene)
add_test(NAME "stress/awkward worlds give the right deltas" COMMAND purview_stress awkward 2000)
add_test(NAME "stress/a short soak gives the right deltas" COMMAND purview_stress soak 2000)

if(PURVIEW_BUILD_BENCHMARKS)
  find_package(Python3 3.9 REQUIRED COMPONENTS Interpreter)
  add_test(NAME "faults/each still fits the source"
    COMMAND Python3::Interpreter -B ${PROJECT_SOURCE_DIR}/scripts/plant_faults.py --check)
  add_test(NAME "benchmarks/they run on tiny scenes, and the report is written"
    COMMAND Python3::Interpreter -B ${CMAKE_CURRENT_SOURCE_DIR}/suite_test.py $<TARGET_FILE:purview_bench>)
endif()
