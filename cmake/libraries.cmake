# The libraries that are installed, and the files by which other builds find them. Both are linked
# from the objects of `fontogen` and `fontogen_core`, and show only the names fontogen_*.
include(CMakePackageConfigHelpers)
include(GNUInstallDirs)

set(LIBRARY_OBJECTS $<TARGET_OBJECTS:fontogen> $<TARGET_OBJECTS:fontogen_core> ${KERNEL_OBJECTS})
set(GENERATING_FLAGS ${CORE_LDFLAGS} ${FONTS_LDFLAGS} ${DNNL} ${OpenMP_C_FLAGS} -ldl -lm)
set(LIBRARY_FLAGS ${DATASETS_LDFLAGS} ${READERS_LDFLAGS} ${CSV} ${GENERATING_FLAGS})

function(add_shared_library name objects flags)
    set(exports ${PROJECT_SOURCE_DIR}/cmake/exports.map)
    add_library(${name} SHARED ${objects})
    add_dependencies(${name} fontogen)
    set_target_properties(${name} PROPERTIES LINKER_LANGUAGE C LINK_DEPENDS ${exports})
    target_link_options(${name} PRIVATE LINKER:--version-script=${exports},--no-undefined)
    target_link_libraries(${name} PRIVATE ${flags})
endfunction()

# Callers hold the options' structs, which a minor version may lengthen. Plug-ins lie beside it.
add_shared_library(fontogen_shared "${LIBRARY_OBJECTS}" "${LIBRARY_FLAGS}")
set_target_properties(fontogen_shared PROPERTIES OUTPUT_NAME fontogen EXPORT_NAME fontogen
    LIBRARY_OUTPUT_DIRECTORY lib INSTALL_RPATH "$ORIGIN" VERSION ${PROJECT_VERSION}
    SOVERSION ${PROJECT_VERSION_MAJOR}.${PROJECT_VERSION_MINOR})

# An archive can hide a name only within one object, so all are joined first.
add_custom_command(OUTPUT sealed.o DEPENDS fontogen fontogen_core COMMAND_EXPAND_LISTS VERBATIM
    COMMAND ${CMAKE_LINKER} -r -o sealed.o ${LIBRARY_OBJECTS}
    COMMAND ${CMAKE_OBJCOPY} --strip-debug --wildcard --keep-global-symbol=fontogen_* sealed.o)
add_library(fontogen_static STATIC sealed.o)
set_target_properties(fontogen_static PROPERTIES OUTPUT_NAME fontogen EXPORT_NAME static
    ARCHIVE_OUTPUT_DIRECTORY lib LINKER_LANGUAGE C)
target_link_libraries(fontogen_static INTERFACE ${LIBRARY_FLAGS})

set(PACKAGE_FOLDER ${CMAKE_INSTALL_LIBDIR}/cmake/fontogen)
install(TARGETS fontogen_shared fontogen_static EXPORT fontogen
        INCLUDES DESTINATION ${CMAKE_INSTALL_INCLUDEDIR})
install(EXPORT fontogen NAMESPACE fontogen:: FILE fontogen-config.cmake DESTINATION ${PACKAGE_FOLDER})
write_basic_package_version_file(fontogen-config-version.cmake COMPATIBILITY SameMinorVersion)
install(FILES ${PROJECT_BINARY_DIR}/fontogen-config-version.cmake DESTINATION ${PACKAGE_FOLDER})

file(RELATIVE_PATH HEADERS_FROM_LIBRARIES ${CMAKE_INSTALL_FULL_LIBDIR} ${CMAKE_INSTALL_FULL_INCLUDEDIR})
list(JOIN LIBRARY_FLAGS " " PRIVATE_FLAGS)
configure_file(cmake/fontogen.pc.in fontogen.pc @ONLY)
install(FILES ${PROJECT_BINARY_DIR}/fontogen.pc DESTINATION ${CMAKE_INSTALL_LIBDIR}/pkgconfig)

foreach(plugin fontogen_cuda fontogen_mpi)
    if(TARGET ${plugin})
        set_target_properties(${plugin} PROPERTIES INSTALL_RPATH_USE_LINK_PATH ON)
        install(TARGETS ${plugin} DESTINATION ${CMAKE_INSTALL_LIBDIR})
    endif()
endforeach()

install(DIRECTORY include/ TYPE INCLUDE)
install(FILES LICENSE README.md TYPE DOC)
install(DIRECTORY docs examples models TYPE DOC PATTERN *.safetensors EXCLUDE)
