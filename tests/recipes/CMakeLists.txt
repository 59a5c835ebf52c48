purview_add_test(recipe_tests SOURCES guide_test.cpp page_test.cpp recipes_test.cpp together_test.cpp)
target_compile_definitions(recipe_tests PRIVATE PURVIEW_SOURCE_DIR="${PROJECT_SOURCE_DIR}")
