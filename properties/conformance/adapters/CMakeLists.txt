# Puts a program for each built-in adapter into share/tpe/adapters. One whose packages are missing
# is left out; the globs make the next build notice when they have come.
set(adapters ${shared}/adapters)
set(TPE_JAR_DIR /usr/share/java CACHE PATH "Where Gson, Tomcat and jboss-threads are")

add_executable(cpp_adapter cpp/main.cpp cpp/output.cpp cpp/pool_calls.cpp cpp/stage.cpp)
set_target_properties(cpp_adapter PROPERTIES OUTPUT_NAME cpp RUNTIME_OUTPUT_DIRECTORY ${adapters})
target_compile_options(cpp_adapter PRIVATE -O0)
target_link_libraries(cpp_adapter PRIVATE tpe::tpe nlohmann_json::nlohmann_json)
target_link_options(cpp_adapter PRIVATE LINKER:--wrap=pthread_create)
add_dependencies(tpe_command cpp_adapter)

configure_file(ruby/concurrent_ruby_port.rb ${adapters}/ruby COPYONLY)
configure_file(ruby/stage.rb ${adapters}/stage.rb COPYONLY)

file(GLOB installed CONFIGURE_DEPENDS /usr/bin/javac
     ${TPE_JAR_DIR}/gson.jar ${TPE_JAR_DIR}/tomcat10-util.jar ${TPE_JAR_DIR}/jboss-threads.jar)
find_program(TPE_JAVAC javac)
file(GLOB javaSources CONFIGURE_DEPENDS java/tpe/adapter/*.java)

# add_java_adapter(<name> <main class> <jar>...)
function(add_java_adapter name mainClass)
  set(jars gson ${ARGN})
  list(TRANSFORM jars REPLACE ".+" "${TPE_JAR_DIR}/\\0.jar")
  list(SUBLIST jars 0 2 directJars)
  foreach(jar IN LISTS directJars)
    if(NOT TPE_JAVAC OR NOT jar IN_LIST installed)
      message(STATUS "Leaving out the ${name} adapter: it needs javac and ${jar}")
      file(REMOVE ${adapters}/${name})
      return()
    endif()
  endforeach()

  list(JOIN jars ":" classPath)
  set(classes ${adapters}/${name}.classes)
  add_custom_command(OUTPUT ${classes}/tpe/adapter/${mainClass}.class
    COMMAND ${TPE_JAVAC} -J-XX:TieredStopAtLevel=1 --release 8 -proc:none -nowarn -d ${classes}
            -classpath ${classPath} -sourcepath java -Xprefer:source java/tpe/adapter/${mainClass}.java
    DEPENDS ${javaSources}
    WORKING_DIRECTORY ${CMAKE_CURRENT_SOURCE_DIR}
    COMMENT "Building the ${name} adapter"
    VERBATIM)
  add_custom_target(${name}_adapter DEPENDS ${classes}/tpe/adapter/${mainClass}.class)
  add_dependencies(tpe_command ${name}_adapter)
  configure_file(java/launch.in ${adapters}/${name} @ONLY)
endfunction()

add_java_adapter(jdk JdkPort)
add_java_adapter(tomcat TomcatPort tomcat10-util tomcat10-juli)
add_java_adapter(jboss JbossPort jboss-threads jboss-logging wildfly-common)
