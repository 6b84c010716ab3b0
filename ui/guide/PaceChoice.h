// SPDX-License-Identifier: MIT
#pragma once

#include "core/workspace/Pace.h"
#include "ui/widgets/Parts.h"

#include <QComboBox>

namespace decant::ui {

/// Asks how fresh the data must be, and suggests an answer.
class PaceChoice : public QWidget {
    Q_OBJECT

public:
    PaceChoice();

    /// Chooses the suggestion. Emits nothing.
    void suggestFor(const Entity& entity, bool needsTable);
    /// For a timing that was set elsewhere. Emits nothing.
    void showTiming(const Timing& timing);
    void allowLive(bool isAllowed);
    /// Nothing for a timing that is none of the paces.
    std::optional<Pace> pace() const;

signals:
    void chosen();

private:
    void explain();

    PaceAdvice m_advice;
    QComboBox* m_paces;
    QLabel* m_reason = mutedLabel({}, "guidePaceReason");
};

} // namespace decant::ui
