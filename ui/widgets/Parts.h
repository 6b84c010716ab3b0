// SPDX-License-Identifier: MIT
#pragma once

#include "ui/widgets/Theme.h"

#include <QBoxLayout>
#include <QComboBox>
#include <QLabel>
#include <QLineEdit>
#include <QPushButton>
#include <QSplitter>

#include <variant>

/// The small pieces that every screen is put together from. `id` is the object name, by which tests find a widget.
namespace decant::ui {

struct Stretch {};
/// Takes the space that is left.
struct Grow {
    std::variant<QWidget*, QLayout*> part;
};
using Part = std::variant<QWidget*, QLayout*, Stretch, Grow>;

QHBoxLayout* row(std::initializer_list<Part> parts);
QVBoxLayout* column(std::initializer_list<Part> parts);
QWidget* panel(QLayout* layout);
/// The two share the space in the given proportion.
QSplitter* splitter(Qt::Orientation orientation, QWidget* first, int firstShare, QWidget* second, int secondShare);

// Labels never read their text as HTML, since much of it comes from a source.
QLabel* label(const QString& text = {}, const QString& id = {});
QLabel* mutedLabel(const QString& text = {}, const QString& id = {});
QLabel* heading(const QString& text, double scale = 1.0);
QLabel* buddyLabel(const QString& text, QWidget* buddy);
QString plainToolTip(const QString& text);

QPushButton* button(const QString& text, const QString& id, const QString& iconName = {});
QPushButton* primaryButton(const QString& text, const QString& id, const QString& iconName = {});
QPushButton* iconButton(const QString& name, const QString& id, const QString& iconName);
QLineEdit* lineEdit(const QString& id, const QString& placeholder = {});
QComboBox* comboBox(const QString& id, const QStringList& captions);
QLineEdit* searchBox(const QString& id, const QString& placeholder);

/// So many average characters, in pixels.
int charWidths(int count);

enum class Answer { Cancel, GoAhead, Other };

/// Offers a second way ahead where `other` is not empty.
Answer ask(QWidget* parent, const QString& question, const QString& goAhead, const QString& other);
bool confirm(QWidget* parent, const QString& question, const QString& goAhead);

} // namespace decant::ui
