add_executable(bare-loop bench/BareLoop.cpp)
decant_target(bare-loop)
target_link_libraries(bare-loop PRIVATE Qt6::Network SQLite::SQLite3 simdjson::simdjson)

add_executable(window-bench bench/WindowBench.cpp)
decant_target(window-bench)
target_link_libraries(window-bench PRIVATE decant_ui Qt6::Sql Qt6::Test)

# Test code is slow to optimize and gains nothing from it.
if(NOT MSVC)
    set(unoptimized -O0)
endif()

add_library(decant_test_support STATIC)
decant_target(decant_test_support)
decant_sources(decant_test_support support)
target_compile_options(decant_test_support PUBLIC ${unoptimized})
target_compile_definitions(decant_test_support PUBLIC DECANT_SOURCE_DIR="${PROJECT_SOURCE_DIR}")
target_precompile_headers(decant_test_support PRIVATE ${DECANT_COMMON_HEADERS} <QProcess> <QTemporaryDir> <QTest>)
target_link_libraries(decant_test_support PUBLIC decant_ui decant_sample Qt6::Test)

file(GLOB_RECURSE tests CONFIGURE_DEPENDS tst_*.cpp)
foreach(file ${tests})
    cmake_path(GET file STEM name)
    add_executable(${name} ${file})
    decant_target(${name})
    set_target_properties(${name} PROPERTIES AUTOMOC ON)
    target_link_libraries(${name} PRIVATE decant_test_support)
    target_precompile_headers(${name} REUSE_FROM decant_test_support)
    add_test(NAME ${name} COMMAND ${name})
    # Without a session bus, no test can reach the developer's own keychain.
    set_tests_properties(${name} PROPERTIES ENVIRONMENT
        "QT_QPA_PLATFORM=offscreen;LC_ALL=C.UTF-8;TZ=Pacific/Auckland;DBUS_SESSION_BUS_ADDRESS=disabled:")
endforeach()
