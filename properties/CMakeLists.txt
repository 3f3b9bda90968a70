# Headers here are included from the project's root: "properties/report/junit.hpp".
include_directories(${PROJECT_SOURCE_DIR})

add_subdirectory(report)
add_subdirectory(pool)
add_subdirectory(parts)
add_subdirectory(cli)
add_subdirectory(conformance)
add_subdirectory(race)
add_subdirectory(proof)
add_subdirectory(components)
add_subdirectory(platform)
add_subdirectory(mutants)
