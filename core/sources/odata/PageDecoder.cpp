// SPDX-License-Identifier: MIT
#include "core/sources/odata/PageDecoder.h"

#include "core/sources/http/Diagnosis.h"
#include "core/sources/json/RowReader.h"
#include "core/sources/odata/Spelling.h"

namespace decant::odata {
namespace {

/// V2 writes `__next`, V3 `odata.nextLink`, V4 `@odata.nextLink` and V4.01 `@nextLink`.
std::string_view controlName(std::string_view name)
{
    for (const std::string_view prefix : {"@odata.", "odata.", "@", "__"})
        if (name.starts_with(prefix))
            return name.substr(prefix.size());
    return {};
}

std::vector<RowReader::Place> placesOf(const std::vector<Property>& properties)
{
    std::vector<RowReader::Place> places;
    places.reserve(properties.size());
    for (const Property& property : properties)
        places.push_back({property.path, property.field.type});
    return places;
}

} // namespace

class PageDecoder::Walker {
public:
    explicit Walker(const std::vector<Property>& properties)
        : m_rows(placesOf(properties), {std::bind_front(&Spelling::respell, &m_spelling), "@odata.nextLink"})
    {
    }

    Result<Page> decode(QByteArray body, Shape shape)
    {
        m_page = {};
        m_foundRows = m_foundError = false;
        TRY_SET(m_page.rows, m_rows.parse(std::move(body), [&](json::document& document) {
            if (shape == Shape::Collection)
                readEnvelope(document.get_object(), true);
            else
                readSingleRow(document);
        }));
        if (m_foundError)
            return fail(tr("The service sent an error with status 200. %1").arg(serverMessage(m_page.rows.page)));
        if (!m_foundRows)
            return fail(tr("The answer is JSON but not OData: it has no rows under \"d\" or \"value\"."),
                        tr("Check the address and the logon."));
        m_page.sawDateOffset = m_spelling.sawOffset();
        return std::move(m_page);
    }

private:
    void readEnvelope(json::object object, bool isRoot)
    {
        for (json::field field : object) {
            const std::string_view name = field.unescaped_key();
            json::value& value = field.value();
            const json::json_type type = value.type();
            const bool holdsRows = isRoot ? name == "value" || name == "d" : name == "results";
            if (holdsRows && type == json::json_type::array) {
                m_foundRows = true;
                for (json::value row : value.get_array())
                    m_rows.addRow(row);
            } else if (isRoot && name == "d" && type == json::json_type::object) {
                readEnvelope(value.get_object(), false);
            } else if (type != json::json_type::null) {
                m_foundError |= name == "error" || name == "odata.error";
                readControl(controlName(name), value);
            }
        }
    }

    void readControl(std::string_view name, json::value& value)
    {
        m_page.hasTombstones |=
            name == "deleted" && value.type() == json::json_type::array && value.count_elements().value() > 0;
        const bool isDeltaLink = name == "delta" || name == "deltaLink";
        if (name != "next" && name != "nextLink" && name != "context" && name != "count" && !isDeltaLink)
            return;
        const std::string_view text = m_rows.scalarText(value);
        const QByteArray bytes(text.data(), static_cast<qsizetype>(text.size()));
        bool isNumber = false;
        if (isDeltaLink)
            m_page.deltaLink = bytes;
        else if (name != "count")
            (name == "context" ? m_page.context : m_page.nextLink) = bytes;
        else if (const qint64 count = bytes.toLongLong(&isNumber); isNumber && count >= 0)
            m_page.count = count;
    }

    void readSingleRow(json::document& document)
    {
        bool wrapped = false;
        for (json::field field : document.get_object()) {
            const std::string_view name = field.unescaped_key();
            if (name == "d" && field.value().type() == json::json_type::object) {
                wrapped = true;
                m_rows.addRow(field.value());
            }
        }
        if (!wrapped) {
            document.rewind();
            m_rows.addRow(document.get_value());
        }
        m_foundRows = true;
    }

    Spelling m_spelling;
    RowReader m_rows;
    Page m_page;
    bool m_foundRows = false;
    bool m_foundError = false;
};

PageDecoder::PageDecoder(const std::vector<Property>& properties) : m_walker(std::make_unique<Walker>(properties)) {}

PageDecoder::~PageDecoder() = default;

Result<Page> PageDecoder::decode(QByteArray body, Shape shape)
{
    return m_walker->decode(std::move(body), shape);
}

} // namespace decant::odata
