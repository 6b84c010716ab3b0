// SPDX-License-Identifier: MIT
#include "ui/data/RowFeed.h"

namespace decant::ui {

namespace {

Result<RowFeed::Page> readPage(Pager& pager, qint64 number, const Cancel& cancel)
{
    TRY_SET(RowPage page, pager.page(number, cancel));
    return std::make_shared<RowPage>(std::move(page));
}

} // namespace

struct RowFeed::Start {
    std::shared_ptr<const Browsable> source;
    RowRequest request;
    std::shared_ptr<Pager> pager;
    qint64 number = 0;
    Result<Page> page; ///< The subject's shape is worth showing even when its rows cannot be read.
};

RowFeed::RowFeed(Workspace workspace) : m_workspace(std::move(workspace))
{
    m_patience.setObjectName("dataPatience");
    m_patience.setSingleShot(true);
    m_patience.setInterval(std::chrono::milliseconds(300));
    connect(&m_patience, &QTimer::timeout, this, &RowFeed::slow);
    for (Task* task : {&m_starting, &m_fetching, &m_counting})
        connect(task, &Task::busyChanged, this, &RowFeed::watchTheTime);
}

void RowFeed::watchTheTime()
{
    if (!m_starting.isBusy() && !m_fetching.isBusy() && !m_counting.isBusy()) {
        if (m_patience.remainingTime() == 0)
            emit slow();
        m_patience.stop();
        emit settled();
    } else if (!m_patience.isActive()) {
        m_patience.start();
    }
}

void RowFeed::open(Subject subject, const RowRequest& request)
{
    m_subject = subject;
    m_starting.abandon();
    adopt({}, false);
    setRequest(request);
}

void RowFeed::setRequest(const RowRequest& request)
{
    m_request = request;
    start(false);
}

void RowFeed::restart()
{
    start(m_source && !m_starting.isBusy());
}

void RowFeed::refresh()
{
    if (m_source && !m_starting.isBusy())
        m_checking.start([source = m_source](const Cancel&) { return source->isCurrent(); },
                         [this](const Result<bool>& isCurrent) {
                             if (!isCurrent.value_or(false))
                                 restart();
                         });
}

void RowFeed::stop()
{
    for (const Task* task : {&m_starting, &m_fetching, &m_counting})
        task->cancel();
}

Result<RowFeed::Start> RowFeed::begin(const Workspace& workspace, Subject subject, RowRequest request, qint64 place,
                                      const Cancel& cancel)
{
    Start start{.request = std::move(request)};
    TRY_SET(start.source, openSubject(workspace, subject, cancel));
    if (!findNamed(start.source->shape().columns, start.request.sortBy)) // A run may have taken it away.
        start.request.sortBy.clear();
    start.page = [&]() -> Result<Page> {
        TRY_SET(const Criteria criteria, criteriaFor(workspace, start.source->shape(), start.request));
        start.pager = start.source->pager(criteria, pageRows);
        TRY_SET(const auto total, place > 0 && start.pager->canJump() ? start.pager->count(cancel) : std::nullopt);
        start.number = std::min(place, (total.value_or(0) - 1) / pageRows);
        return readPage(*start.pager, start.number, cancel);
    }();
    return start;
}

void RowFeed::start(bool keepsPlace)
{
    m_checking.abandon();
    if (m_subject.id == 0)
        return;
    m_starting.start(std::bind_front(begin, m_workspace, m_subject, m_request, keepsPlace ? m_place : 0),
                     [this, keepsPlace](const Result<Start>& start) {
                         if (start && (start->page || !m_source || start->source->shape().columns != shape().columns))
                             adopt(*start, keepsPlace);
                         else if (m_request.sortBy != m_shown.sortBy) // The heading goes on showing the rows' order.
                             std::tie(m_request.sortBy, m_request.descending) =
                                 std::tie(m_shown.sortBy, m_shown.descending);
                         if (!start || !start->page)
                             handle(start ? start->page.error() : start.error());
                     });
}

void RowFeed::adopt(const Start& start, bool keepsPlace)
{
    const Page first = start.page.value_or(nullptr);
    m_source = start.source;
    m_request.sortBy = start.request.sortBy;
    m_shown = start.request;
    m_pager = first ? start.pager : nullptr;
    m_pages.clear();
    m_wanted.clear();
    m_rows = 0;
    m_total.reset();
    m_place = start.number;
    if (first)
        keep(start.number, first);
    m_fetching.abandon();
    if (first && !m_total)
        count();
    else
        m_counting.abandon();
    emit restarted(keepsPlace);
    emit counted();
}

void RowFeed::count()
{
    m_counting.start([pager = m_pager](const Cancel& cancel) { return pager->count(cancel); },
                     [this](const Result<std::optional<qint64>>& total) {
                         if (!m_total) // The rows can be browsed without it.
                             m_total = total.value_or(std::nullopt);
                         if (m_total && m_pager && m_pager->canJump())
                             m_rows = *m_total;
                         emit counted();
                     });
}

void RowFeed::handle(const Error& error)
{
    if (error.kind == Error::Kind::ReadAgain)
        restart();
    else
        emit failed(error);
}

const Shape& RowFeed::shape() const
{
    static const Shape none;
    return m_source ? m_source->shape() : none;
}

qint64 RowFeed::mostPages() const
{
    constexpr qint64 mostCells = 400'000;
    return std::max<qint64>(mostCells / pageRows / std::max<qint64>(std::ssize(shape().columns), 20), 4);
}

bool RowFeed::isFull() const
{
    return m_pager && !m_pager->canJump() && !m_pages.rbegin()->second->isLast && std::ssize(m_pages) >= mostPages();
}

bool RowFeed::canReadMore() const
{
    if (!m_pager || isFull())
        return false;
    return m_pager->canJump() ? !m_total : !m_pages.rbegin()->second->isLast;
}

const RowSet::Row* RowFeed::rowAt(qint64 row)
{
    m_place = row / pageRows;
    const auto page = m_pages.find(m_place);
    if (page == m_pages.end()) {
        want(m_place);
        return nullptr;
    }
    const std::vector<RowSet::Row>& rows = page->second->rows.rows;
    return row % pageRows < std::ssize(rows) ? &rows[row % pageRows] : nullptr;
}

std::optional<qint64> RowFeed::idAt(qint64 row) const
{
    const auto page = m_pages.find(row / pageRows);
    if (page == m_pages.end() || row % pageRows >= std::ssize(page->second->ids))
        return std::nullopt;
    return page->second->ids[row % pageRows];
}

RowFeed::PageReader RowFeed::reader() const
{
    return [pages = m_pages, pager = m_pager](qint64 number, const Cancel& cancel) -> Result<Page> {
        if (pages.contains(number))
            return pages.at(number);
        return pager ? readPage(*pager, number, cancel) : fail(decant::tr("These rows could not be read."));
    };
}

void RowFeed::want(qint64 number)
{
    // Pages that scrolled past while others were read are no longer worth reading.
    constexpr qsizetype mostWanted = 2;
    if (m_wanted.contains(number))
        return;
    m_wanted.prepend(number);
    m_wanted.resize(std::min(m_wanted.size(), mostWanted));
    fetchNext();
}

void RowFeed::fetchNext()
{
    if (m_fetching.isBusy() || m_wanted.isEmpty() || !m_pager)
        return;
    const qint64 number = m_wanted.first();
    m_fetching.start([pager = m_pager, number](const Cancel& cancel) { return readPage(*pager, number, cancel); },
                     [this, number](const Result<Page>& page) {
                         m_wanted.removeAll(number);
                         if (!page) {
                             m_pager.reset(); // Or painting would ask again.
                             handle(page.error());
                             return;
                         }
                         keep(number, *page);
                         emit counted();
                         emit pageArrived(number);
                         fetchNext();
                     });
}

void RowFeed::keep(qint64 number, const Page& page)
{
    m_pages[number] = page;
    while (std::ssize(m_pages) > mostPages()) {
        const qint64 first = m_pages.begin()->first;
        const qint64 last = m_pages.rbegin()->first;
        m_pages.erase(number - first > last - number ? first : last);
    }
    const qint64 end = (number * pageRows) + std::ssize(page->rows.rows);
    if (page->total || page->isLast)
        m_total = page->total.value_or(end);
    m_rows = m_total && m_pager->canJump() ? *m_total : std::max(m_rows, end);
}

} // namespace decant::ui
