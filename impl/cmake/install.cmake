# The headers, the libraries, and the files by which CMake and pkg-config find them. All paths in
# those files are relative, so the installed tree may be moved.

include(CMakePackageConfigHelpers)
include(GNUInstallDirs)

set(package_dir ${CMAKE_INSTALL_LIBDIR}/cmake/tpe)
set(pkgconfig_dir ${CMAKE_INSTALL_FULL_LIBDIR}/pkgconfig)
file(RELATIVE_PATH pkgconfig_to_include ${pkgconfig_dir} ${CMAKE_INSTALL_FULL_INCLUDEDIR})

# Each library has an export of its own, so that tpe::tpe can be found where Boost is missing.
function(tpe_install_library target pkgconfig_name description cflags libs)
  install(TARGETS ${target} EXPORT ${target}_targets
          INCLUDES DESTINATION ${CMAKE_INSTALL_INCLUDEDIR})
  install(EXPORT ${target}_targets NAMESPACE tpe:: DESTINATION ${package_dir})
  string(STRIP "${cflags} ${standard_library_flags}" cflags)
  configure_file(cmake/tpe.pc.in ${pkgconfig_name}.pc @ONLY)
  install(FILES ${CMAKE_CURRENT_BINARY_DIR}/${pkgconfig_name}.pc
          DESTINATION ${CMAKE_INSTALL_LIBDIR}/pkgconfig)
endfunction()

list(JOIN native_flags " " cflags)
tpe_install_library(tpe tpe "${PROJECT_DESCRIPTION}" "${cflags}" "")

if(TARGET tpe_sim)
  if(NOT BUILD_SHARED_LIBS)
    set(sim_libs "-lboost_context -lbacktrace")
  endif()
  set(sim_cflags -DTPE_SIMULATED -fstack-clash-protection -g ${symbolizer_options})
  list(JOIN sim_cflags " " cflags)
  tpe_install_library(tpe_sim_without_hooks tpe-sim-without-hooks
                      "tpe on a simulated platform, for tests under a sanitizer" "${cflags}" "${sim_libs}")
  if(TARGET tpe_sim_hooks)
    # Through -Wp, or a command that also links would take ThreadSanitizer's own runtime.
    list(APPEND sim_cflags -Wp,-fsanitize=thread -Wno-unknown-warning-option -Wno-tsan
                           ${sim_hook_options} ${gcc_plugin_cflags})
  endif()
  list(JOIN sim_cflags " " cflags)
  tpe_install_library(tpe_sim tpe-sim "tpe on a simulated platform, for tests" "${cflags}" "${sim_libs}")
else()
  set(without_sim REGEX "/include/tpe/((platform|sync)/)?sim([.]hpp)?$" EXCLUDE)
endif()

if(TARGET tpe_race)
  set_target_properties(tpe_race PROPERTIES EXPORT_NAME race)
  install(TARGETS tpe_race tpe_instrumented EXPORT tpe_race_targets
          INCLUDES DESTINATION ${CMAKE_INSTALL_INCLUDEDIR})
  install(EXPORT tpe_race_targets NAMESPACE tpe:: DESTINATION ${package_dir})
  string(JOIN " " race_cflags ${race_compile_options} ${gcc_plugin_cflags})
  configure_file(cmake/tpe-race.pc.in tpe-race.pc @ONLY)
  install(FILES ${CMAKE_CURRENT_BINARY_DIR}/tpe-race.pc
          DESTINATION ${CMAKE_INSTALL_LIBDIR}/pkgconfig)
  install(FILES cmake/tpe_add_race_test.cmake DESTINATION ${package_dir})
endif()

install(DIRECTORY include/ DESTINATION ${CMAKE_INSTALL_INCLUDEDIR} ${without_sim})
install(FILES ${PROJECT_SOURCE_DIR}/LICENSE DESTINATION ${CMAKE_INSTALL_DOCDIR})

configure_file(cmake/tpeConfig.cmake.in tpeConfig.cmake @ONLY)
write_basic_package_version_file(tpeConfigVersion.cmake COMPATIBILITY SameMinorVersion)
install(FILES ${CMAKE_CURRENT_BINARY_DIR}/tpeConfig.cmake
              ${CMAKE_CURRENT_BINARY_DIR}/tpeConfigVersion.cmake cmake/tpe_left_out.cmake
        DESTINATION ${package_dir})

if(NOT TARGET tpe_sim)
  install(CODE "message(NOTICE [[tpe::sim and <tpe/sim.hpp> are left out. ${why_no_sim}]])")
endif()
