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

add_dependencies(decant-cli decant-sample)
add_dependencies(decant decant-sample)
