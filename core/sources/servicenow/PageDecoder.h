// SPDX-License-Identifier: MIT
#pragma once

#include "core/base/Entity.h"
#include "core/base/RowBatch.h"

namespace decant {
class RowReader;
}

namespace decant::servicenow {

/// Decodes the Table API's JSON. It needs no connection, and belongs to one thread.
class PageDecoder {
public:
    explicit PageDecoder(const std::vector<Field>& fields);
    ~PageDecoder();
    Q_DISABLE_COPY_MOVE(PageDecoder)

    /// A page is only an object without `error` whose `result` is an array of objects. A cancelled transaction, in any
    /// of its forms, is an error of kind TimedOut.
    Result<RowBatch> decode(const QByteArray& body);

private:
    std::unique_ptr<RowReader> m_rows;
};

/// Whether an error's text says that the instance cancelled the transaction.
bool namesCancellation(const QString& text);

} // namespace decant::servicenow
