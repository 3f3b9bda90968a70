# Each program shows one finding on the JVM, and exits 0 only if it does.
set(classes ${CMAKE_CURRENT_BINARY_DIR}/classes)
file(GLOB programs CONFIGURE_DEPENDS *.java)

add_test(NAME findings.compile
         COMMAND javac -d ${classes} -sourcepath ${CMAKE_CURRENT_SOURCE_DIR} ${programs})
set_tests_properties(findings.compile PROPERTIES LABELS findings FIXTURES_SETUP findings)

foreach(program IN LISTS programs)
  cmake_path(GET program STEM name)
  add_test(NAME findings.${name} COMMAND java -cp ${classes} ${name})
  set_tests_properties(findings.${name} PROPERTIES
                       LABELS findings FIXTURES_REQUIRED findings TIMEOUT 60)
endforeach()
