pkg_check_modules(CMOCKA REQUIRED IMPORTED_TARGET cmocka)

add_library(test_support STATIC support.c)
target_include_directories(test_support PUBLIC ${PROJECT_SOURCE_DIR}/src)
target_link_libraries(test_support PUBLIC fontogen PkgConfig::CMOCKA)

file(GLOB TESTS CONFIGURE_DEPENDS test_*.c)
foreach(source ${TESTS})
    get_filename_component(name ${source} NAME_WE)
    add_executable(${name} ${source})
    target_link_libraries(${name} PRIVATE test_support)
    add_test(NAME ${name} COMMAND ${name})
endforeach()

add_library(fuzz_targets STATIC fuzz/targets.c fuzz/tensor_targets.c fuzz/request_target.c)
target_link_libraries(fuzz_targets PUBLIC test_support fontogen_studio)
target_link_libraries(test_hostile PRIVATE fuzz_targets)
target_compile_definitions(test_hostile PRIVATE FUZZ_INPUTS="${CMAKE_CURRENT_SOURCE_DIR}/fuzz/inputs")
if(FONTOGEN_FUZZ)
    add_executable(fuzzer fuzz/fuzzer.c)
    target_link_libraries(fuzzer PRIVATE fuzz_targets -fsanitize=fuzzer)
endif()

file(GLOB SCRIPTS CONFIGURE_DEPENDS test_*.sh test_*.py)
if(NOT FONTOGEN_MPI)
    list(FILTER SCRIPTS EXCLUDE REGEX "test_ranks.sh$")
endif()
# The sanitizers' runtime suits neither other programs' builds nor a cap on address space.
if(FONTOGEN_SANITIZE OR NOT FONTOGEN_INSTALL)
    list(FILTER SCRIPTS EXCLUDE REGEX "test_(install|limits).sh$")
else()
    add_shared_library(generate_only "$<FILTER:${LIBRARY_OBJECTS},EXCLUDE,${BEYOND_GENERATING}>"
                       "${GENERATING_FLAGS}")
endif()
foreach(script ${SCRIPTS})
    get_filename_component(name ${script} NAME_WE)
    add_test(NAME ${name} COMMAND ${script} $<TARGET_FILE:fontogen_command>)
    set_tests_properties(${name} PROPERTIES SKIP_RETURN_CODE 77)
endforeach()

add_test(NAME test_ops_on_a_gpu COMMAND test_ops cuda)
set_tests_properties(test_ops_on_a_gpu PROPERTIES SKIP_RETURN_CODE 77)

# Tests run side by side, so a waiting thread must give up its core.
get_property(ALL_TESTS DIRECTORY PROPERTY TESTS)
set_tests_properties(${ALL_TESTS} PROPERTIES ENVIRONMENT OMP_WAIT_POLICY=passive)

# The CUDA sources as C++, on an emulation of the few CUDA calls that they make. ASan cannot follow
# its switching of stacks.
if(NOT FONTOGEN_SANITIZE)
    enable_language(CXX)
    set(SOURCE ${PROJECT_SOURCE_DIR}/src)
    add_library(emulated_cuda MODULE emulated_cuda/emulation.cpp
        ${SOURCE}/base/buffer.c ${SOURCE}/base/error.c ${SOURCE}/base/file.c)
    foreach(part attention elementwise group losses product stream)
        file(CONFIGURE OUTPUT ${part}.cpp CONTENT "#include \"compute/cuda/${part}.cu\" // NOLINT(bugprone-suspicious-include)\n")
        target_sources(emulated_cuda PRIVATE ${CMAKE_CURRENT_BINARY_DIR}/${part}.cpp)
    endforeach()
    target_include_directories(emulated_cuda PRIVATE emulated_cuda ${PROJECT_SOURCE_DIR}/include ${SOURCE})
    set_target_properties(emulated_cuda PROPERTIES OUTPUT_NAME fontogen_cuda LIBRARY_OUTPUT_DIRECTORY emulated
        C_VISIBILITY_PRESET hidden CXX_VISIBILITY_PRESET hidden)
    add_test(NAME test_ops_on_emulated_cuda COMMAND test_ops cuda)
    set_tests_properties(test_ops_on_emulated_cuda PROPERTIES
        ENVIRONMENT LD_LIBRARY_PATH=$<TARGET_FILE_DIR:emulated_cuda>)
endif()
