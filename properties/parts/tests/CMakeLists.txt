file(GLOB sources CONFIGURE_DEPENDS *.cpp)
tpe_add_tests(parts_tests LABEL parts SOURCES ${sources} LINK tpe_parts)
