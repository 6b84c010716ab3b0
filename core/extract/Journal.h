// SPDX-License-Identifier: MIT
#pragma once

#include "core/catalog/Catalog.h"
#include "core/extract/Plan.h"

#include <QElapsedTimer>

namespace decant {

/// Keeps a run's record in the catalog up to date, where every process can see it.
class Journal {
public:
    using Observer = std::function<void(const Run&)>;

    /// A run that is not recorded has the id 0, and leaves no trace.
    static Result<Journal> begin(const Plan& plan, Observer observer, bool isRecorded);

    Run& run() { return m_run; }
    const Catalog& catalog() const { return m_catalog; }

    /// The only call that is safe on other threads.
    void log(const QString& text) const;
    void enter(Run::Phase phase);
    /// Saves the counts a few times a second.
    void tick();
    Run finish(const Result<>& outcome);

private:
    void save();
    void timePhase();

    const Plan* m_plan = nullptr;
    Catalog m_catalog;
    Observer m_observer;
    Run m_run;
    Id m_runId = 0;
    qint64 m_readAtLastSave = 0;
    size_t m_linesBeforeRows = 0;
    QElapsedTimer m_sinceStart;
    QElapsedTimer m_sinceSaved;
    double m_secondsTimed = 0;
};

/// Closes the records of runs whose process died: as succeeded when the copy holds their commit, else as interrupted.
Result<> settleDeadRuns(const Paths& paths, const Catalog& catalog);

} // namespace decant
