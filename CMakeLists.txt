cmake_minimum_required(VERSION 3.18)
file(STRINGS include/fontogen/base.h VERSION REGEX "define FONTOGEN_VERSION")
string(REGEX MATCH "[0-9.]+" VERSION "${VERSION}")
project(fontogen VERSION ${VERSION} LANGUAGES C ASM)
string(COMPARE EQUAL ${CMAKE_SOURCE_DIR} ${PROJECT_SOURCE_DIR} TOP_LEVEL)

option(FONTOGEN_TESTS "Build the tests" OFF)
option(FONTOGEN_CUDA "Build the CUDA plug-in; needs the CUDA toolkit and NCCL" OFF)
option(FONTOGEN_MPI "Build the MPI plug-in, for training in several CPU processes" OFF)
option(FONTOGEN_SANITIZE "Build with AddressSanitizer and UndefinedBehaviorSanitizer" OFF)
option(FONTOGEN_FUZZ "Build the tests' fuzzer; needs Clang" OFF)
option(FONTOGEN_GENERATE_ONLY "Build only a library, which makes fonts but cannot train or complete" OFF)
option(FONTOGEN_INSTALL "Build what is installed: libraries, manual and completions" ${TOP_LEVEL})

if(NOT CMAKE_BUILD_TYPE)
    set(CMAKE_BUILD_TYPE RelWithDebInfo)
endif()
set(CMAKE_C_STANDARD 11)
set(CMAKE_C_FLAGS_RELWITHDEBINFO "-O2 -g")
set(CMAKE_CXX_FLAGS_RELWITHDEBINFO "-O2 -g")
set(CMAKE_EXPORT_COMPILE_COMMANDS ON)
set(CMAKE_POSITION_INDEPENDENT_CODE ON)
set(CMAKE_BUILD_RPATH "$ORIGIN" ${PROJECT_BINARY_DIR}) # where the plug-ins are
set(HOST_OPTIONS -Wall -Wextra -Wshadow -Werror -Wno-missing-field-initializers
                 -fno-math-errno -fno-trapping-math -fno-semantic-interposition)
add_compile_options("$<$<COMPILE_LANGUAGE:C,CXX>:${HOST_OPTIONS}>")
if(FONTOGEN_SANITIZE)
    add_compile_options(-fsanitize=address,undefined -fno-sanitize-recover=all)
    add_link_options(-fsanitize=address,undefined)
endif()
if(FONTOGEN_FUZZ)
    add_compile_options(-fsanitize=fuzzer-no-link -Wno-pass-failed) # its counters keep loops from vectorising
endif()

find_package(PkgConfig REQUIRED)
find_package(OpenMP REQUIRED COMPONENTS C)
pkg_check_modules(CORE REQUIRED IMPORTED_TARGET jansson libdeflate libutf8proc)
pkg_check_modules(FONTS REQUIRED IMPORTED_TARGET freetype2 geos harfbuzz libbrotlienc libpng)
find_library(DNNL dnnl REQUIRED)

# What only training and completing need.
set(BEYOND_GENERATING "src/(train|corpus|eval|drawings|complete)/[^/]*$")
if(NOT FONTOGEN_GENERATE_ONLY)
    pkg_check_modules(DATASETS REQUIRED libzstd)
    pkg_check_modules(READERS REQUIRED expat libexif libturbojpeg)
    find_library(CSV csv REQUIRED)
    include_directories(${DATASETS_INCLUDE_DIRS} ${READERS_INCLUDE_DIRS})
endif()

function(sources_of result)
    list(TRANSFORM ARGN APPEND "/*.c")
    file(GLOB found CONFIGURE_DEPENDS ${ARGN})
    if(FONTOGEN_GENERATE_ONLY)
        list(FILTER found EXCLUDE REGEX ${BEYOND_GENERATING})
    endif()
    set(${result} ${found} PARENT_SCOPE)
endfunction()

# The core trains and draws, and needs no font library.
sources_of(CORE_SOURCES src/base src/outline src/font src/codec src/compute src/compute/cpu
           src/text src/model src/train)
list(FILTER CORE_SOURCES EXCLUDE REGEX "src/outline/overlap.c$")
add_library(fontogen_core STATIC ${CORE_SOURCES} src/model/builtin.S)
target_include_directories(fontogen_core PUBLIC include PRIVATE src)
target_link_libraries(fontogen_core PUBLIC PkgConfig::CORE OpenMP::OpenMP_C ${DNNL} ${CMAKE_DL_LIBS} m
                      ${DATASETS_LINK_LIBRARIES})

set(BUILTIN_MODEL ${PROJECT_SOURCE_DIR}/models/builtin.safetensors CACHE FILEPATH
    "The model file to build in")
set_source_files_properties(src/model/builtin.S PROPERTIES
    COMPILE_DEFINITIONS "BUILTIN_MODEL=\"${BUILTIN_MODEL}\";OPEN_FONT_LICENCE=\"${PROJECT_SOURCE_DIR}/models/OFL.txt\""
    OBJECT_DEPENDS ${BUILTIN_MODEL})

# The kernels are built once for each instruction set, and chosen at run time.
sources_of(KERNEL_SOURCES src/compute/cpu/kernels)
function(add_kernels variant)
    add_library(kernels_${variant} OBJECT ${KERNEL_SOURCES})
    target_include_directories(kernels_${variant} PRIVATE include src)
    target_compile_definitions(kernels_${variant} PRIVATE VARIANT=${variant})
    target_compile_options(kernels_${variant} PRIVATE -fopenmp-simd ${ARGN})
    target_sources(fontogen_core PRIVATE $<TARGET_OBJECTS:kernels_${variant}>)
    set(KERNEL_OBJECTS ${KERNEL_OBJECTS} $<TARGET_OBJECTS:kernels_${variant}> PARENT_SCOPE)
endfunction()
add_kernels(portable)
if(CMAKE_SYSTEM_PROCESSOR MATCHES "x86_64|AMD64")
    set(AVX512 -mfma -mavx512f -mavx512bw -mavx512dq -mavx512vl)
    add_kernels(avx2 -mavx2 -mfma)
    add_kernels(avx512 ${AVX512})
    add_kernels(avx512_bf16 ${AVX512} -mavx512bf16 -mavx512vnni)
endif()

if(FONTOGEN_CUDA)
    if(NOT CMAKE_CUDA_ARCHITECTURES)
        set(CMAKE_CUDA_ARCHITECTURES 80-real 90) # Ampere, Hopper, and later GPUs through PTX
    endif()
    enable_language(CUDA)
    find_package(CUDAToolkit REQUIRED)
    find_library(NCCL nccl HINTS ${CUDAToolkit_LIBRARY_DIR} REQUIRED)
    file(GLOB CUDA_SOURCES CONFIGURE_DEPENDS src/compute/cuda/*.cu)
    add_library(fontogen_cuda MODULE ${CUDA_SOURCES} src/base/buffer.c src/base/error.c src/base/file.c)
    set_target_properties(fontogen_cuda PROPERTIES C_VISIBILITY_PRESET hidden CUDA_VISIBILITY_PRESET hidden)
    target_include_directories(fontogen_cuda PRIVATE include src)
    target_compile_options(fontogen_cuda PRIVATE
        "$<$<COMPILE_LANGUAGE:CUDA>:--Werror=all-warnings;-Xcompiler=-Wall,-Werror>")
    target_link_libraries(fontogen_cuda PRIVATE CUDA::cublasLt ${NCCL})
endif()

if(FONTOGEN_MPI)
    find_package(MPI REQUIRED COMPONENTS C)
    add_library(fontogen_mpi MODULE src/compute/mpi/collective.c)
    target_include_directories(fontogen_mpi PRIVATE include src)
    target_link_libraries(fontogen_mpi PRIVATE MPI::MPI_C)
endif()

sources_of(LIBRARY_SOURCES src/effects src/assembly src/formats src/formats/* src/drawings src/draw
           src/make src/complete src/corpus src/eval)
add_library(fontogen STATIC ${LIBRARY_SOURCES} src/outline/overlap.c)
target_include_directories(fontogen PRIVATE src)
target_link_libraries(fontogen PUBLIC fontogen_core PkgConfig::FONTS ${READERS_LINK_LIBRARIES} ${CSV})
add_library(fontogen::fontogen ALIAS fontogen)

if(FONTOGEN_INSTALL)
    include(cmake/libraries.cmake)
endif()
if(FONTOGEN_GENERATE_ONLY)
    return()
endif()

add_subdirectory(apps/studio)
sources_of(COMMAND_SOURCES apps/cli)
add_executable(fontogen_command ${COMMAND_SOURCES})
set_target_properties(fontogen_command PROPERTIES OUTPUT_NAME fontogen)
target_link_libraries(fontogen_command PRIVATE fontogen fontogen_studio)

if(FONTOGEN_INSTALL)
    include(cmake/command.cmake)
endif()

if(FONTOGEN_TESTS)
    enable_testing()
    add_subdirectory(tests)
endif()

sources_of(BENCH_SOURCES bench)
add_executable(fontogen_bench EXCLUDE_FROM_ALL ${BENCH_SOURCES})
target_include_directories(fontogen_bench PRIVATE src)
target_link_libraries(fontogen_bench PRIVATE fontogen)
