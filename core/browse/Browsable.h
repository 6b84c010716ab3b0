// SPDX-License-Identifier: MIT
#pragma once

#include "core/catalog/View.h"
#include "core/query/Criteria.h"
#include "core/store/Profile.h"
#include "core/store/RowSink.h"

namespace decant {

/// What a subject looks like.
struct Shape {
    Subject subject;
    QString name;
    QString description;
    std::vector<Column> columns;
    Entity entity;         ///< As queries see it, with a field for each column.
    Model model;           ///< That its rows, or its base's, come from.
    bool isLive = false;   ///< Some of it is read from a source on demand.
    bool isCopied = false; ///< Some of it comes from the copy.
    QDateTime extractedAt; ///< Of the oldest such part. Invalid before its first run.
    std::optional<qint64> rows;
    bool hasLabels = false;
    bool keepsHistory = false;

    std::vector<Column> key() const;
    /// The one that holds this field of the model as it is, or null.
    const Column* columnOf(const QString& field) const;
    Result<Column> columnWith(const QString& handle) const;
};

struct RowPage {
    RowSet rows;
    std::vector<qint64> ids; ///< Of a table of the copy.
    bool isLast = false;
    std::optional<qint64> total; ///< Where reading the page has shown it.
};

/// Gives the rows that meet some criteria, in pages of one size. It keeps nothing open between calls, so any thread may
/// call it. An error of the kind ReadAgain says that a run or an edit has changed the subject: open that again.
class Pager {
public:
    virtual ~Pager() = default;

    /// Otherwise each page can be read once, in order, and none after an error.
    virtual bool canJump() const = 0;
    virtual Result<RowPage> page(qint64 number, const Cancel& cancel) = 0;
    /// Nothing when only reading all pages would tell. It may run beside page().
    virtual Result<std::optional<qint64>> count(const Cancel& cancel) = 0;
};

/// Values as they are shown, one for each column of a key.
using ShownKey = QStringList;

/// A subject in one state.
class Browsable : public std::enable_shared_from_this<Browsable> {
public:
    explicit Browsable(Shape shape) : m_shape(std::move(shape)) {}
    virtual ~Browsable() = default;

    const Shape& shape() const { return m_shape; }

    /// The criteria name the columns.
    virtual std::unique_ptr<Pager> pager(const Criteria& criteria, qint64 pageRows) const = 0;
    /// The rows with these keys, and perhaps others.
    virtual Result<RowSet> lookUp(const std::vector<ShownKey>& keys, Criteria criteria, const Cancel& cancel) const;
    /// Unless a subject can do better, of the first rows.
    virtual Result<Profile> profile(const Column& column, Criteria criteria, const Cancel& cancel) const;
    /// Whether no run or edit has changed it since it was opened.
    virtual Result<bool> isCurrent() const { return true; }

private:
    Shape m_shape;
};

/// A shown value as queries and sources spell it.
std::string spelledForQuery(const QString& shown, FieldType type);

/// Calls `take` with each page until it gives false or the rows end.
Result<> readPages(Pager& pager, const Cancel& cancel, const std::function<bool(RowPage&)>& take);

/// Hands a kept row on, with its labels in place of its values where the column is text.
void passOn(const RowSet::Row& row, const std::vector<Column>& columns, RowSink& sink);

} // namespace decant
