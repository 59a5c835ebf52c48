# purview::zones, which is built where NATS's C client is found.
option(PURVIEW_BUILD_ZONES "Build purview::zones, if NATS's C client is found" ${PROJECT_IS_TOP_LEVEL})
if(NOT PURVIEW_BUILD_ZONES OR PURVIEW_STANDALONE)
  return()
endif()
include(${CMAKE_CURRENT_LIST_DIR}/Nats.cmake)
if(NOT TARGET purview::nats)
  message(STATUS "purview::zones is left out: NATS's C client (libnats-dev) was not found")
  return()
endif()

set(zone_sources balance.cpp broker.cpp ghosts.cpp journal.cpp ledger.cpp lenders.cpp messages.cpp mirror.cpp node.cpp
  node_gate.cpp peers.cpp ranges.cpp registry.cpp roll_call.cpp tick.cpp tiles.cpp transfers.cpp trees.cpp
  watchlist.cpp)
list(TRANSFORM zone_sources PREPEND zones/)
add_library(purview_zones STATIC ${zone_sources} bindings/c/zones.cpp)
add_library(purview::zones ALIAS purview_zones)
purview_compile_options(purview_zones)
set_target_properties(purview_zones PROPERTIES EXPORT_NAME zones POSITION_INDEPENDENT_CODE ON CXX_VISIBILITY_PRESET hidden
  UNITY_BUILD ON UNITY_BUILD_BATCH_SIZE 0)
target_link_libraries(purview_zones PUBLIC purview::purview PRIVATE purview::nats)

# What starts servers and nodes relies on Linux to end them with their parent.
if(CMAKE_SYSTEM_NAME STREQUAL "Linux")
  set(PURVIEW_ZONE_TOOLS ON)
endif()
