// SPDX-License-Identifier: MIT
#include "core/sources/servicenow/PageDecoder.h"

#include "core/base/Temporal.h"
#include "core/sources/http/Diagnosis.h"
#include "core/sources/json/RowReader.h"

namespace decant::servicenow {
namespace {

/// A time and a duration both come as an instant in or after 1970.
std::string_view respell(std::string_view text, FieldType type, Arena& arena)
{
    const std::optional<Moment> moment =
        type == FieldType::Time || type == FieldType::Duration ? parseDateTime(text) : std::nullopt;
    if (!moment)
        return text;
    return type == FieldType::Time ? formatTime(*moment, arena) : arena.keep(std::to_string(moment->seconds.count()));
}

} // namespace

bool namesCancellation(const QString& text)
{
    return text.contains("Transaction cancelled", Qt::CaseInsensitive) || text.contains("maximum execution time");
}

PageDecoder::PageDecoder(const std::vector<Field>& fields)
{
    std::vector<RowReader::Place> places;
    places.reserve(fields.size());
    for (const Field& field : fields)
        places.push_back({{field.name}, field.type});
    m_rows = std::make_unique<RowReader>(
        places, RowReader::Dialect{.respell = respell, .emptyIsNull = true, .wrapsValues = true});
}

PageDecoder::~PageDecoder() = default;

Result<RowBatch> PageDecoder::decode(const QByteArray& body)
{
    bool hasRows = false;
    bool hasError = false;
    Result<RowBatch> rows = m_rows->parse(body, [&](json::document& document) {
        for (json::field field : document.get_object()) {
            const std::string_view name = field.unescaped_key();
            const json::json_type type = field.value().type();
            hasError |= name == "error" && type != json::json_type::null;
            if (name != "result" || type != json::json_type::array)
                continue;
            hasRows = true;
            for (json::value row : field.value().get_array())
                m_rows->addRow(row);
        }
    });
    if (rows && hasRows && !hasError)
        return rows;

    // Only now is the text searched, since a good page may quote the message in a row.
    if (namesCancellation(QString::fromUtf8(body.right(2000))) || namesCancellation(QString::fromUtf8(body.left(2000))))
        return fail(Error::Kind::TimedOut,
                    tr("The instance cancelled the transaction: maximum execution time exceeded."),
                    tr("Select fewer fields, filter on indexed ones, or have the REST quota rule raised."));
    if (hasError)
        return fail(Error::Kind::Transient,
                    tr("The instance sent an error with status 200. %1").arg(serverMessage(body)));
    if (!rows && body.size() > 4)
        return rows;
    return fail(Error::Kind::Transient,
                tr("The instance sent an empty answer in place of a result, as it does under load."));
}

} // namespace decant::servicenow
