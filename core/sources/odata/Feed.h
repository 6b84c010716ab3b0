// SPDX-License-Identifier: MIT
#pragma once

#include "core/query/Query.h"
#include "core/sources/http/HttpClient.h"
#include "core/sources/odata/Address.h"
#include "core/sources/odata/PageDecoder.h"

namespace decant::odata {

/// Which rows and fields of a set are read.
struct Selection {
    QByteArray path; ///< Of the set, percent-encoded.
    EntitySet set;
    std::vector<Property> properties;
    Query filter;
    std::vector<SortKey> order; ///< Of a preview.
    bool tracksChanges = false;

    /// Where these fields are in a row; empty unless all are selected.
    std::vector<size_t> cellsOf(const QStringList& fields) const;
};

/// A part of a selection.
struct Slice {
    enum class Order { None, ByKey, ByKeyDescending };
    Query filter;
    Order order = Order::None;
    qint64 skip = 0;
    std::optional<qint64> top;
    bool wholePage = false; ///< Asks for a page's worth of rows, however many that is when it is sent.
    bool withCount = false;
};

/// The single requests that read a selection, each retried while that may help. It belongs to its client's thread.
class Feed {
public:
    Feed(HttpClient& http, Selection selection);

    const Selection& selection() const { return m_selection; }
    void log(const QString& text) const;

    /// Rows to ask for at once. It falls after a timeout, and when rows are large.
    qint64 pageSize() const { return m_pageSize; }
    bool hasTimedOut() const { return m_hasTimedOut; }
    bool sawDateOffset() const { return m_sawDateOffset; }

    Result<Page> first(const Slice& slice);
    /// The page that a next link of the latest page names. Links that go in circles are an error.
    Result<Page> following(const Page& page);

    /// The page behind a link that was stored.
    Result<Page> at(const QString& link);
    /// A link to the latest page, to store.
    QString latestLink() const;

    /// A link in the latest page, to store.
    QString storedLink(const Page& page, const QByteArray& link) const;

    /// Nothing when the service cannot count.
    Result<std::optional<qint64>> count();

    /// The row with this key, or no row when the service says that there is none.
    Result<Page> row(const Key& key);

private:
    QUrl resolved(const Page& page, const QByteArray& link) const;
    Result<Options> optionsFor(const Slice& slice) const;
    Result<Options> scopeOptions(const Query& filter) const;
    Options selectOption() const;
    Headers headers() const;
    Result<Page> fetch(const QUrl& url);
    Result<> checkRows(const RowBatch& rows) const;
    const System& system() const { return m_http.session()->connection().system; }

    HttpClient& m_http;
    Selection m_selection;
    PageDecoder m_decoder;
    qint64 m_pageSize;
    bool m_hasTimedOut = false;
    bool m_sawDateOffset = false;
    QUrl m_first;
    QUrl m_latest;
    QSet<QByteArray> m_followed;
    int m_emptyPages = 0;
};

/// Whether the service said that it does not understand or implement a request, so that a plainer one may work.
bool isUnsupported(const Error& error);
/// Whether this is how a service turns down a link that it has forgotten.
bool isExpired(const Error& error);

} // namespace decant::odata
