# It links neither core nor Qt, so that a misreading of a protocol cannot cancel out between the two.
add_library(decant_sample STATIC)
decant_target(decant_sample)
decant_sources(decant_sample .)
target_precompile_headers(decant_sample PRIVATE
    <algorithm> <chrono> <functional> <map> <mutex> <optional> <regex> <string> <vector>)
target_link_libraries(decant_sample PRIVATE PkgConfig::httplib pugixml::pugixml)
