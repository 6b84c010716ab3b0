// SPDX-License-Identifier: MIT
#pragma once

#include "core/workspace/Subjects.h"
#include "ui/widgets/Task.h"

#include <QTimer>

#include <map>

namespace decant::ui {

/// The rows of a table, a view or a remote table, read a page at a time in the background as they are asked for.
/// It keeps a bounded number of pages and no open statement.
class RowFeed : public QObject {
    Q_OBJECT

public:
    static constexpr qint64 pageRows = 100;
    using Page = std::shared_ptr<const RowPage>;
    using PageReader = std::function<Result<Page>(qint64 number, const Cancel&)>;

    explicit RowFeed(Workspace workspace);

    /// There are no rows until the first page has arrived.
    void open(Subject subject, const RowRequest& request);
    /// The old rows stay until then, and also when the request fails.
    void setRequest(const RowRequest& request);
    /// Reads all anew, and keeps the place where it can.
    void restart();
    /// The same, if a run or an edit has changed the subject.
    void refresh();
    /// Interrupts what is being read.
    void stop();

    Subject subject() const { return m_subject; }
    const RowRequest& request() const { return m_request; }
    const Shape& shape() const;
    /// All that match or, until that is known and where pages come only in order, those read so far.
    qint64 rows() const { return m_rows; }
    std::optional<qint64> total() const { return m_total; }
    bool isStarting() const { return m_starting.isBusy(); }
    bool isCounting() const { return m_counting.isBusy(); }
    /// Whether more rows match than can be kept of those that come only in order.
    bool isFull() const;
    bool canReadMore() const;
    void readMore() { want(m_rows / pageRows); }

    /// Null while its page is on the way.
    const RowSet::Row* rowAt(qint64 row);
    /// In a table of the copy.
    std::optional<qint64> idAt(qint64 row) const;
    /// For another thread. It gives the pages of the rows as they are now.
    PageReader reader() const;

signals:
    /// Other rows are in, from their start unless the place is kept.
    void restarted(bool keepsPlace);
    void pageArrived(qint64 number);
    /// The rows, the total or the counting have changed.
    void counted();
    /// Reading takes long enough to notice. `settled` follows.
    void slow();
    void settled();
    void failed(const decant::Error& error);

private:
    struct Start;

    static Result<Start> begin(const Workspace& workspace, Subject subject, RowRequest request, qint64 place,
                               const Cancel& cancel);
    void start(bool keepsPlace);
    void adopt(const Start& start, bool keepsPlace);
    void count();
    void want(qint64 number);
    void fetchNext();
    void keep(qint64 number, const Page& page);
    void handle(const Error& error);
    void watchTheTime();
    qint64 mostPages() const;

    Workspace m_workspace;
    Subject m_subject;
    RowRequest m_request;
    RowRequest m_shown; ///< What the rows answer.
    std::shared_ptr<const Browsable> m_source;
    std::shared_ptr<Pager> m_pager; ///< Null when no more can be read.
    std::map<qint64, Page> m_pages;
    QList<qint64> m_wanted; ///< The most recent first.
    qint64 m_place = 0;     ///< The page last looked at.
    qint64 m_rows = 0;
    std::optional<qint64> m_total;
    QTimer m_patience{this};
    Task m_starting;
    Task m_fetching;
    Task m_counting;
    Task m_checking;
};

} // namespace decant::ui
