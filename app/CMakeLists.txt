add_executable(decant-sample sample/main.cpp)
decant_target(decant-sample)
target_link_libraries(decant-sample PRIVATE decant_sample CLI11::CLI11)

add_executable(decant-cli)
decant_target(decant-cli)
decant_sources(decant-cli cli)
target_precompile_headers(decant-cli PRIVATE ${DECANT_COMMON_HEADERS})
target_link_libraries(decant-cli PRIVATE decant_core CLI11::CLI11)

add_executable(decant WIN32 decant/main.cpp)
decant_target(decant)
target_link_libraries(decant PRIVATE decant_ui)

# Without its package files, which would also put that prefix's OpenSSL and zstd before the system's.
set(arrow_prefix ${PROJECT_SOURCE_DIR}/build/conda)
find_path(ARROW_INCLUDE parquet/arrow/writer.h HINTS ${arrow_prefix}/include)
find_library(ARROW_LIBRARY arrow HINTS ${arrow_prefix}/lib)
find_library(PARQUET_LIBRARY parquet HINTS ${arrow_prefix}/lib)
if(ARROW_INCLUDE AND ARROW_LIBRARY AND PARQUET_LIBRARY)
    add_executable(decant-parquet parquet/main.cpp)
    decant_target(decant-parquet)
    target_include_directories(decant-parquet SYSTEM PRIVATE ${ARROW_INCLUDE})
    target_link_libraries(decant-parquet PRIVATE ${PARQUET_LIBRARY} ${ARROW_LIBRARY})
    # It brings a newer C++ library of its own, which it finds when it runs.
    target_link_options(decant-parquet PRIVATE $<$<PLATFORM_ID:Linux>:-Wl,--allow-shlib-undefined>)
    add_dependencies(decant-cli decant-parquet)
    add_dependencies(decant decant-parquet)
endif()

add_dependencies(decant-cli decant-sample)
add_dependencies(decant decant-sample)
