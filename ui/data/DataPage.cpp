// SPDX-License-Identifier: MIT
#include "ui/data/DataPage.h"

#include "ui/data/SqlConsole.h"

#include <QTabWidget>

namespace decant::ui {

namespace {

using Kind = Subject::Kind;

QString freshnessOf(const Shape& shape)
{
    QStringList facts;
    if (shape.isLive)
        facts << (shape.isCopied ? tr("Read-only, partly live")
                                 : tr("Live from the source, read-only, and not stored"));
    else if (shape.isCopied)
        facts << tr("Read-only copy");
    if (shape.isCopied)
        facts << tr("Extracted: %1").arg(formatInstant(shape.extractedAt));
    if (!shape.description.isEmpty())
        facts << shape.description;
    return facts.join(u"  ·  ");
}

} // namespace

DataPage::DataPage(Session& session)
    : Page(session),
      m_feed(new RowFeed(session.workspace())),
      m_banner(new RunBanner(session, "dataBanner")),
      m_references(new ReferenceOffer(session, "dataReferences")),
      m_browser(new RowsBrowser(session, *m_feed))
{

    QWidget* right = panel(column(
        {row({m_back, m_title, Grow{m_freshness}, m_edit, m_run, m_reload}), m_banner, m_references, Grow{m_browser}}));
    m_body = new EmptyState(splitter(Qt::Horizontal, m_picker, 21, right, 79),
                            {"data",
                             tr("No data yet"),
                             tr("The rows that you extract show here, from your local copy."),
                             {leadingTo(primaryButton(tr("New extraction"), "dataFirst"), Screen::Guide)}});
    auto* tabs = new QTabWidget;
    tabs->setObjectName("dataTabs");
    tabs->addTab(panel(column({m_body})), tr("Tables"));
    tabs->addTab(new SqlConsole(workspace()), tr("SQL"));
    for (int tab = 0; tab < tabs->count(); ++tab)
        tabs->widget(tab)->layout()->setContentsMargins(0, 10, 0, 0);
    arrange(tr("Data"), {}, tabs);

    m_feed->setParent(this);
    m_back->setShortcut(QKeySequence::Back);

    connect(&session, &Session::navigate, tabs, [tabs](Screen screen, Id number) {
        if (screen == Screen::Data && number != 0)
            tabs->setCurrentIndex(0);
    });
    connect(m_picker, &Picker::picked, this, &DataPage::open);
    connect(m_run, &QPushButton::clicked, this, [this] { this->session().run(m_feed->subject().id); });
    connect(m_reload, &QPushButton::clicked, this, &DataPage::reload);
    connect(m_back, &QPushButton::clicked, this, &DataPage::goBack);
    connect(m_edit, &QPushButton::clicked, this, [this] {
        constexpr std::array editors{Screen::Tables, Screen::Models, Screen::Views};
        emit this->session().navigate(editors.at(static_cast<size_t>(m_feed->subject().kind)), m_feed->subject().id);
    });
    connect(m_browser, &RowsBrowser::followed, this, &DataPage::follow);
    connect(m_feed, &RowFeed::restarted, this, &DataPage::showFreshness);
}

void DataPage::open(Id number)
{
    if (number != 0 && number != m_feed->subject().number()) {
        const Place left = m_trail.empty() ? m_browser->place() : m_trail.front();
        m_left.insert(left.subject.number(), left);
        m_trail.clear();
        choose(m_left.value(number, {Subject::numbered(number)}));
    } else if (m_feed->subject().kind != Kind::Table) {
        m_feed->restart(); // Its definition may have been edited meanwhile.
    }
    refresh();
}

void DataPage::choose(const Place& place)
{
    const Kind kind = place.subject.kind;
    m_back->setVisible(!m_trail.empty());
    m_run->setVisible(kind == Kind::Table);
    m_reload->setVisible(kind != Kind::Table);
    m_edit->setText(QStringList{tr("Edit table"), tr("Edit model"), tr("Edit view")}.at(static_cast<int>(kind)));
    m_banner->hide();
    m_references->hide();
    m_browser->open(place);
}

void DataPage::follow(const RowLink& link)
{
    m_trail.push_back(m_browser->place());
    choose({link.target, {.query = link.query}});
    refresh();
}

void DataPage::goBack()
{
    const Place last = m_trail.back();
    m_trail.pop_back();
    choose(last);
    refresh();
}

void DataPage::reload()
{
    m_feed->restart();
    refresh();
}

void DataPage::refresh()
{
    const std::vector<TableStatus> tables = orReport(listTables(workspace()));
    std::vector<Picker::Entry> entries = tableEntries(tables);
    for (const Listed& view : orReport(workspace().list<View>()))
        entries.push_back({Subject{Kind::View, view.id}.number(), {.text = view.name, .iconName = "views"}});
    for (const Listed& model : orReport(workspace().list<Model>()))
        entries.push_back(
            {Subject{Kind::Model, model.id}.number(), {.text = tr("%1, live").arg(model.name), .iconName = "live"}});
    m_picker->setEntries(entries);
    m_body->setEmpty(entries.empty());
    if (!m_picker->has(m_feed->subject().number()))
        choose({Subject::numbered(entries.empty() ? 0 : entries.front().id)});
    const Subject subject = m_feed->subject();
    m_picker->setChosen(subject.number());
    if (subject.id == 0)
        return;
    m_title->setText(std::ranges::find(entries, subject.number(), &Picker::Entry::id)->look.text);

    const Shape& shape = m_feed->shape();
    qint64 commits = 0;
    for (const TableStatus& each : tables)
        commits += each.freshness.runId;
    if (std::exchange(m_commits, commits) != commits && shape.hasLabels && !shape.isLive)
        m_feed->restart();
    else
        m_feed->refresh();
    if (subject.kind == Kind::Table)
        showTable(subject.id);
}

void DataPage::showTable(Id tableId)
{
    m_references->showTable(tableId);
    m_run->setEnabled(!session().runs().has(tableId));
    m_banner->showTable(orReport(workspace().get<Table>(tableId)));
}

void DataPage::showFreshness()
{
    m_freshness->setText(freshnessOf(m_feed->shape()));
}

} // namespace decant::ui
