add_library(purview_reference STATIC
  budget.cpp
  cameras.cpp
  caps.cpp
  changes.cpp
  decision.cpp
  deltas.cpp
  effects.cpp
  explain.cpp
  faults.cpp
  links.cpp
  lists.cpp
  occluders.cpp
  parents.cpp
  parts.cpp
  players.cpp
  read_back.cpp
  rules.cpp
  shapes.cpp
  subjects.cpp
  tally.cpp
  trees.cpp
  updates.cpp)
purview_compile_options(purview_reference)
target_link_libraries(purview_reference PUBLIC purview::purview)
# It is not under test. Left plain, it is several times as quick, and counts for nothing in coverage.
if(CMAKE_CXX_FLAGS MATCHES "-fsanitize=")
  target_compile_options(purview_reference PRIVATE -fno-sanitize=all)
endif()
