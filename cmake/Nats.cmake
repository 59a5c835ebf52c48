# Defines purview::nats if NATS's C client is there. Debian's CMake package for it names files that it does not ship.
find_path(NATS_INCLUDE_DIR nats/nats.h)
find_library(NATS_LIBRARY nats)
if(NATS_INCLUDE_DIR AND NATS_LIBRARY AND NOT TARGET purview::nats)
  add_library(purview::nats UNKNOWN IMPORTED)
  set_target_properties(purview::nats PROPERTIES
    IMPORTED_LOCATION ${NATS_LIBRARY} INTERFACE_INCLUDE_DIRECTORIES ${NATS_INCLUDE_DIR})
endif()
