// SPDX-License-Identifier: MIT
#pragma once

#include "ui/widgets/Parts.h"

#include <QComboBox>
#include <QFileDialog>
#include <QFormLayout>
#include <QScrollArea>
#include <QSpinBox>

namespace decant::ui {

/// Sections of captioned rows, whose fields edit the members of a value that the subclass holds.
class Form : public QScrollArea {
    Q_OBJECT

public:
    /// The width is in characters.
    explicit Form(int captionWidth = 16);

signals:
    void edited();

protected:
    using Condition = std::function<bool()>;

    /// The wheel scrolls the form, and changes only the field that has the focus.
    bool eventFilter(QObject* watched, QEvent* event) override;

    void addSection(const QString& title);
    void addRow(const QString& caption, QWidget* field, const Condition& isShown = {});
    void addWideRow(QWidget* field, const Condition& isShown);
    /// The field, with a few words on it to its right.
    static QWidget* hinted(QWidget* field, const QString& hint);
    QLabel* captionOf(QWidget* field) const;
    static void completeZones(QLineEdit* field);

    // Each makes a field that edits the member.
    QLineEdit* text(const QString& id, QString& member, const QString& placeholder = {});
    QLineEdit* file(const QString& id, QString& member, const QString& placeholder,
                    QFileDialog::FileMode mode = QFileDialog::ExistingFile);
    QWidget* flag(const QString& id, bool& member, const QString& caption);
    QSpinBox* number(const QString& id, int& member, int lowest, int highest, const QString& suffix = {});

    QComboBox* weekday(const QString& id, int& member);

    /// For an enum, or for a flag with a caption for false and one for true.
    template <class Enum>
    QComboBox* choice(const QString& id, Enum& member, const QStringList& captions)
    {
        QComboBox* combo = comboBox(id, captions);
        connect(combo, &QComboBox::currentIndexChanged, this,
                [this, &member](int index) { set(member, static_cast<Enum>(index)); });
        onLoad([combo, &member] { combo->setCurrentIndex(static_cast<int>(member)); });
        return combo;
    }

    // For other fields.
    void onLoad(std::function<void()> load) { m_loaders.push_back(std::move(load)); }
    bool isLoading() const { return m_isLoading; }
    void changed();
    template <class T>
    void set(T& member, const T& value)
    {
        if (!m_isLoading)
            member = value;
        changed();
    }

    /// Has every field show its member anew.
    void reload();
    /// Called after each change, for what depends on the values.
    virtual void adapt() {}

private:
    QFormLayout* m_form = new QFormLayout;
    std::vector<std::function<void()>> m_loaders;
    std::vector<std::pair<QWidget*, Condition>> m_conditionalRows;
    int m_captionWidth;
    bool m_isLoading = false;
};

} // namespace decant::ui
