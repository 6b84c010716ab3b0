// SPDX-License-Identifier: MIT
#include "ui/widgets/ConditionBuilder.h"

namespace decant::ui {
namespace {

constexpr int rowsInView = 4;
constexpr size_t mostRows = 40;

} // namespace

ConditionBuilder::ConditionBuilder(const QString& id)
    : m_id(id),
      m_text(searchBox(id + "Query", tr("Filter with an encoded query, or paste a ServiceNow list's address"))),
      m_add(button(tr("Add condition"), id + "AddCondition", "add")),
      m_count(mutedLabel({}, id + "Count")),
      m_error(new Banner(id + "QueryError"))
{
    m_rowArea->setWidget(panel(column({})));
    m_rowArea->widget()->layout()->setSpacing(4);
    m_rowArea->setWidgetResizable(true);
    m_rowArea->setFrameShape(QFrame::NoFrame);
    m_rowArea->hide();
    m_count->hide();
    m_count->setTextInteractionFlags(Qt::TextSelectableByMouse);
    setLayout(column({row({Grow{m_text}, m_add}), m_rowArea, m_error, m_count}));

    m_typing.setSingleShot(true);
    m_typing.setInterval(std::chrono::milliseconds(350));
    connect(this, &ConditionBuilder::edited, &m_typing, qOverload<>(&QTimer::start));
    connect(&m_typing, &QTimer::timeout, this, &ConditionBuilder::settled);
    connect(m_text, &QLineEdit::returnPressed, this, &ConditionBuilder::settled);
    connect(m_text, &QLineEdit::textEdited, this, [this] {
        m_isFolded = false;
        followText();
        emit edited();
    });
    connect(m_add, &QPushButton::clicked, this, &ConditionBuilder::addCondition);
}

void ConditionBuilder::setFields(const Entity& entity, const QStringList& otherNames)
{
    if (entity == m_entity && m_names == namesIn(entity.fields) + otherNames)
        return;
    showRows({});
    m_entity = entity;
    m_names = namesIn(entity.fields) + otherNames;
    m_offered.setStringList(entity.ownFields());
    followText();
}

void ConditionBuilder::setText(const QString& text)
{
    m_typing.stop();
    m_text->setText(text);
    showCount({});
    followText();
}

void ConditionBuilder::setTextQuietly(const QString& text)
{
    m_typing.stop();
    m_isFolded = m_rowArea->isHidden();
    m_text->setText(text);
    followText();
}

void ConditionBuilder::surround(QWidget* left, QWidget* right)
{
    auto* first = static_cast<QHBoxLayout*>(layout()->itemAt(0));
    first->insertWidget(0, left);
    first->addWidget(right);
    setTabOrder(left, m_text);
    setTabOrder(m_text, m_add);
    setTabOrder(m_add, right);
    m_text->setPlaceholderText(tr("Filter with an encoded query"));
    m_text->setProperty("search", false);
    m_text->actions().first()->setIcon(icon("filter", Tone::Muted));
}

void ConditionBuilder::showCount(const QString& text)
{
    m_error->hide();
    m_count->setText(text);
    m_count->setVisible(!text.isEmpty());
}

void ConditionBuilder::showError(const Error& error)
{
    m_count->hide();
    m_error->sayError(error);
}

/// While the text cannot be read, the rows keep what it last said.
void ConditionBuilder::followText()
{
    const Result<Encoded> parsed = parseEncoded(text(), m_names);
    const bool fits = parsed && parsed->terms.size() <= mostRows;
    m_rowArea->setEnabled(fits);
    m_add->setEnabled(fits && !m_entity.fields.empty());
    if (!parsed)
        return;
    m_order = parsed->order;
    showRows(fits && !m_isFolded ? parsed->terms : std::vector<Term>());
}

/// A row that has no value yet is not part of the query.
void ConditionBuilder::followRows()
{
    Encoded encoded{.order = m_order};
    for (const ConditionRow* each : m_rows)
        if (each->isComplete())
            encoded.terms.push_back(each->term());
    if (encoded.text() == text())
        return;
    m_text->setText(encoded.text());
    emit edited();
}

void ConditionBuilder::showRows(const std::vector<Term>& terms)
{
    for (; m_rows.size() > terms.size(); m_rows.pop_back()) {
        m_rows.back()->setParent(nullptr);
        m_rows.back()->disconnect(this);
        m_rows.back()->deleteLater();
    }
    for (size_t i = m_rows.size(); i < terms.size(); ++i) {
        auto* added =
            m_rows.emplace_back(new ConditionRow(m_id + QString::number(i + 1), m_entity, &m_offered, i == 0));
        m_rowArea->widget()->layout()->addWidget(added);
        connect(added, &ConditionRow::edited, this, &ConditionBuilder::followRows);
        connect(added, &ConditionRow::removed, this, [this, i] {
            std::vector<Term> rest = termsInRows();
            // The next condition takes over the start of a clause or a group.
            if (i + 1 < rest.size() &&
                (rest[i + 1].joiner == Term::Joiner::Or || rest[i].joiner == Term::Joiner::NewQuery))
                rest[i + 1].joiner = rest[i + 1].joiner == Term::Joiner::NewQuery ? rest[i + 1].joiner : rest[i].joiner;
            rest.erase(rest.begin() + static_cast<std::ptrdiff_t>(i));
            showRows(rest);
            followRows();
        });
    }
    for (size_t i = 0; i < terms.size(); ++i)
        m_rows[i]->setTerm(terms[i]);
    m_rowArea->setVisible(!terms.empty());
    if (!terms.empty())
        m_rowArea->setFixedHeight(
            (m_rows[0]->sizeHint().height() + 4) * std::min(static_cast<int>(terms.size()), rowsInView) - 4);
}

std::vector<Term> ConditionBuilder::termsInRows() const
{
    std::vector<Term> terms;
    std::ranges::transform(m_rows, std::back_inserter(terms), &ConditionRow::term);
    return terms;
}

void ConditionBuilder::addCondition()
{
    if (std::exchange(m_isFolded, false))
        followText();
    std::vector<Term> terms = termsInRows();
    terms.push_back({.field = m_offered.stringList().value(0)});
    showRows(terms);
    m_rows.back()->setFocus();
    QTimer::singleShot(0, m_rows.back(), [this, added = m_rows.back()] { m_rowArea->ensureWidgetVisible(added); });
}

} // namespace decant::ui
