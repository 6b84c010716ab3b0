// SPDX-License-Identifier: MIT
#pragma once

#include "core/workspace/Browse.h"
#include "core/workspace/Tables.h"
#include "ui/Session.h"
#include "ui/widgets/Banner.h"
#include "ui/widgets/Task.h"

#include <deque>

namespace decant::ui {

/// A table while it is edited, with sample rows from its source. The field selector and the map editor share it.
class TableDraft : public QObject {
    Q_OBJECT

public:
    explicit TableDraft(Session& session);

    void load(Extraction extraction);
    void readSample();
    /// Applies a change to a copy, which becomes the table when the change succeeds.
    void change(const std::function<Result<>(Table&, const Entity&)>& apply);

    template <class T>
    void set(T Table::* member, const T& value)
    {
        change([&](Table& table, const Entity&) {
            table.*member = value;
            return Result<>();
        });
    }

    /// What was typed into one field at a go is one step. The table's name stays.
    void undo() { step(m_earlier, m_undone); }
    void redo() { step(m_undone, m_earlier); }
    bool canUndo() const { return !m_earlier.empty(); }
    bool canRedo() const { return !m_undone.empty(); }
    /// Lists the fields behind a reference among the entity's.
    void followReference(const QString& field);
    /// Ticking a journal field offers its table, in place of a column.
    void wantJournal(const QString& field);

    const Workspace& workspace() const { return m_session.workspace(); }
    bool hasLoadedFilter() const { return table().filter == m_loadedFilter; }
    const Extraction& extraction() const { return m_extraction; }
    const Table& table() const { return m_extraction.table; }
    const Entity& entity() const { return m_extraction.model.entity; }
    /// Null until it has arrived.
    const std::shared_ptr<const LiveRows>& sample() const { return m_sample; }
    bool isSampling() const { return m_sampling.isBusy(); }

    /// Says what stands in the way of saving or of a sample, or hides the banner.
    void report(Banner& banner);

signals:
    void loaded();
    void changed();
    void sampleChanged();
    void fieldsAdded(const QString& reference);

private:
    void addJournal();
    void remember(const Table& next);
    void step(std::deque<Table>& from, std::deque<Table>& to);

    Session& m_session;
    QString m_loadedFilter;
    QString m_journal;
    Extraction m_extraction;
    std::deque<Table> m_earlier;
    std::deque<Table> m_undone;
    bool m_isTyping = false;
    std::shared_ptr<const LiveRows> m_sample;
    std::optional<Error> m_sampleError;
    std::optional<Error> m_refusal;
    Task m_sampling;
    Task m_task;
};

} // namespace decant::ui
