// SPDX-License-Identifier: MIT
#include "ui/schedules/QueryEditor.h"

#include "core/workspace/Tables.h"

namespace decant::ui {

QueryEditor::QueryEditor(Workspace workspace, Schedule& schedule)
    : m_workspace(std::move(workspace)),
      m_schedule(schedule),
      m_mode(comboBox("scheduleMode", {tr("Delta, where a table can"), tr("Full")}))
{
    m_script->setPlaceholderText("encodedQuery + (lastSuccess ? '^CreationDateTime>=' + lastSuccess : '')");
    QPushButton* test = button(tr("Test"), "scheduleTest");
    setLayout(column({row({buddyLabel(tr("Load"), m_mode), m_mode, Stretch()}), heading(tr("Encoded query"), 1.1),
                      mutedLabel(tr("It is ANDed with each table's filter, so several schedules can feed one table. "
                                    "The rows of other queries stay.")),
                      m_builder, heading(tr("Generate encoded query"), 1.1),
                      row({Grow{mutedLabel(tr("JavaScript that takes precedence. It gets encodedQuery, lastSuccess and "
                                              "now, and is one expression or sets answer."))},
                           test}),
                      Grow{m_script}, m_result}));

    connect(m_mode, &QComboBox::currentIndexChanged, this, [this](int index) {
        m_schedule.isFull = index == 1;
        emit edited();
    });
    connect(m_builder, &ConditionBuilder::edited, this, [this] {
        m_schedule.query = m_builder->text();
        emit edited();
    });
    connect(m_script, &QPlainTextEdit::textChanged, this, [this] {
        m_schedule.queryScript = m_script->toPlainText();
        emit edited();
    });
    connect(this, &QueryEditor::edited, m_result, &QWidget::hide);
    connect(test, &QPushButton::clicked, this, &QueryEditor::test);
}

void QueryEditor::load()
{
    const QSignalBlocker quiet(m_script);
    m_task.abandon();
    m_result->hide();
    m_mode->setCurrentIndex(m_schedule.isFull ? 1 : 0);
    m_script->setPlainText(m_schedule.queryScript);
    m_builder->setText(m_schedule.query);
    if (isVisible())
        offerFields();
}

void QueryEditor::showEvent(QShowEvent*)
{
    offerFields();
}

void QueryEditor::offerFields()
{
    m_builder->setFields(sharedFieldsOf(m_workspace, m_schedule).value_or(Entity()));
}

void QueryEditor::test()
{
    m_result->sayBusy(tr("Testing"), [this] { m_task.cancel(); });
    m_task.start([workspace = m_workspace,
                  schedule = m_schedule](const Cancel& cancel) { return testQuery(workspace, schedule, cancel); },
                 [this](const Result<QString>& query) {
                     if (query)
                         m_result->say(Tone::Good,
                                       query->isEmpty()
                                           ? tr("There is no query, so each table's own filter applies alone.")
                                           : query->left(600));
                     else
                         m_result->sayError(query.error());
                 });
}

} // namespace decant::ui
