add_library(decant_core STATIC)
decant_target(decant_core)
decant_sources(decant_core base query catalog sources store transform extract browse share schedule workspace)
set_target_properties(decant_core PROPERTIES AUTOMOC ON)
target_precompile_headers(decant_core PRIVATE ${DECANT_COMMON_HEADERS} <QNetworkReply>)
target_link_libraries(decant_core
    PUBLIC Qt6::Core Qt6::Network tl::expected
    PRIVATE Qt6::Qml Qt6::Sql Qt6Keychain::Qt6Keychain SQLite::SQLite3 simdjson::simdjson pugixml::pugixml
        PostgreSQL::PostgreSQL PkgConfig::xlsxwriter PkgConfig::xxhash PkgConfig::zstd)

file(GLOB library CONFIGURE_DEPENDS ${PROJECT_SOURCE_DIR}/resources/library/*.json)
qt_add_resources(decant_core library PREFIX / BASE ${PROJECT_SOURCE_DIR}/resources FILES ${library})
