// SPDX-License-Identifier: MIT
#pragma once

#include "core/workspace/Maps.h"
#include "ui/tables/TableDraft.h"
#include "ui/widgets/PreviewGrid.h"

#include <QTimer>

namespace decant::ui {

/// A draft's sample rows as the source sends them and as the table would store them. They are mapped in the
/// background, a moment after each change.
class PreviewPanel : public QWidget {
public:
    PreviewPanel(TableDraft& draft, const QString& id);

    /// Brings a column of the map, and its field, into view.
    void reveal(int line);

protected:
    void showEvent(QShowEvent* event) override;

private:
    static QString tr(const char* text) { return decant::tr(text); }
    void start();
    void present(const Result<MapPreview>& preview);

    TableDraft& m_draft;
    PreviewGrid* m_source;
    PreviewGrid* m_result;
    Banner* m_advice;
    QLabel* m_size = mutedLabel();
    QLabel* m_log;
    QStringList m_sourceFields;
    int m_line = -1;
    QTimer m_pause;
    Task m_mapping;
};

} // namespace decant::ui
