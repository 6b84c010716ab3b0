add_library(decant_ui STATIC)
decant_target(decant_ui)
decant_sources(decant_ui .)
set_target_properties(decant_ui PROPERTIES AUTOMOC ON)
target_precompile_headers(decant_ui PRIVATE ${DECANT_COMMON_HEADERS}
    <QApplication> <QBoxLayout> <QComboBox> <QHeaderView> <QLabel> <QLineEdit> <QPushButton> <QTableView>)
target_link_libraries(decant_ui PUBLIC decant_core Qt6::Widgets PRIVATE Qt6::Svg)

file(GLOB icons CONFIGURE_DEPENDS ${PROJECT_SOURCE_DIR}/resources/icons/*.svg)
qt_add_resources(decant_ui icons PREFIX / BASE ${PROJECT_SOURCE_DIR}/resources FILES ${icons})
