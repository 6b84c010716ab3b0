// SPDX-License-Identifier: MIT
#include "core/sources/odata/PageDecoder.h"

#include "core/sources/http/Diagnosis.h"
#include "core/sources/odata/Spelling.h"

#include <simdjson.h>

#include <cstring>
#include <map>

namespace decant::odata {
namespace {

namespace json = simdjson::ondemand;

/// A JSON member of a row: a cell, an object with members of its own, or something to pass over.
struct Member {
    std::string_view name;
    std::optional<size_t> cell;
    FieldType type = FieldType::Text;
    std::map<std::string, Member, std::less<>> members;
    /// The members in the order of the last object. Rows repeat it, which spares a search for each value.
    std::vector<Member*> lastOrder;

    Member& child(std::string_view childName)
    {
        auto found = members.find(childName);
        if (found == members.end()) {
            found = members.try_emplace(std::string(childName)).first;
            found->second.name = found->first;
        }
        return found->second;
    }
};

std::string_view trimmedToken(json::value& value)
{
    std::string_view token = value.raw_json_token();
    while (!token.empty() && static_cast<unsigned char>(token.back()) <= ' ')
        token.remove_suffix(1);
    return token;
}

/// V2 writes `__next`, V3 `odata.nextLink`, V4 `@odata.nextLink` and V4.01 `@nextLink`.
std::string_view controlName(std::string_view name)
{
    for (const std::string_view prefix : {"@odata.", "odata.", "@", "__"})
        if (name.starts_with(prefix))
            return name.substr(prefix.size());
    return {};
}

} // namespace

/// simdjson reports bad JSON by exceptions here, which keeps the walk readable; none leaves decode().
class PageDecoder::Walker {
public:
    explicit Walker(const std::vector<Property>& properties) : m_width(properties.size())
    {
        for (size_t i = 0; i < properties.size(); ++i) {
            Member* member = &m_row;
            for (const QString& step : properties[i].path)
                member = &member->child(step.toStdString());
            member->cell = i;
            member->type = properties[i].field.type;
        }
    }

    Result<Page> decode(QByteArray body, Shape shape)
    {
        if (body.startsWith("\xEF\xBB\xBF"))
            body.remove(0, 3);
        body.reserve(body.size() + static_cast<qsizetype>(simdjson::SIMDJSON_PADDING));
        m_page = {.rows = {.width = m_width, .page = std::move(body)}};
        m_page.rows.cells.reserve(m_lastCellCount);
        const std::string_view text = viewOf(m_page.rows.page);
        m_end = text.data() + text.size();
        m_foundRows = m_foundError = false;

        const size_t start = text.find_first_not_of(" \t\r\n");
        if (start != std::string_view::npos && text[start] != '{')
            return fail(tr("The answer is not OData JSON."),
                        tr("Check the address, and that the service can answer in JSON."));
        try {
            json::document document = m_parser.iterate(text, text.size() + simdjson::SIMDJSON_PADDING);
            if (shape == Shape::Collection)
                readEnvelope(document.get_object(), true);
            else
                readSingleRow(document);
            if (document.current_location().error() != simdjson::OUT_OF_BOUNDS)
                throw simdjson::simdjson_error(simdjson::TRAILING_CONTENT);
        } catch (const simdjson::simdjson_error& error) {
            if (error.error() == simdjson::UTF8_ERROR && text.ends_with('}'))
                return fail(tr("The answer is not valid UTF-8, which JSON must be."));
            return fail(Error::Kind::Transient, tr("A page was cut off before its end, or is not valid JSON."));
        }
        if (m_foundError)
            return fail(tr("The service sent an error with status 200. %1").arg(serverMessage(m_page.rows.page)));
        if (!m_foundRows)
            return fail(tr("The answer is JSON but not OData: it has no rows under \"d\" or \"value\"."),
                        tr("Check the address and the logon."));
        m_lastCellCount = m_page.rows.cells.size();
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
                    readRow(row.get_object());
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
        if (name != "next" && name != "nextLink" && name != "context" && name != "count")
            return;
        const std::string_view text = scalarText(value);
        const QByteArray bytes(text.data(), static_cast<qsizetype>(text.size()));
        bool isNumber = false;
        if (name != "count")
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
                readRow(field.value().get_object());
            }
        }
        if (!wrapped) {
            document.rewind();
            readRow(document.get_object());
        }
        m_foundRows = true;
    }

    void readRow(json::object object)
    {
        std::vector<Cell>& cells = m_page.rows.cells;
        cells.resize(cells.size() + m_width);
        readMembers(object, m_row, std::span(cells).last(m_width));
    }

    void readMembers(json::object object, Member& parent, std::span<Cell> cells)
    {
        size_t position = 0;
        for (json::field field : object) {
            Member& member = memberAt(parent, position++, field);
            json::value& value = field.value();
            if (member.cell)
                cells[*member.cell] = readCell(value, member.type);
            else if (member.members.empty())
                continue;
            else if (value.type() == json::json_type::object)
                readMembers(value.get_object(), member, cells);
            else
                setNull(member, cells);
        }
    }

    Member& memberAt(Member& parent, size_t position, json::field& field)
    {
        if (position < parent.lastOrder.size()) {
            Member& expected = *parent.lastOrder[position];
            const char* const raw = field.key().raw();
            const size_t size = expected.name.size();
            if (static_cast<size_t>(m_end - raw) > size && raw[size] == '"' &&
                std::memcmp(raw, expected.name.data(), size) == 0)
                return expected;
        } else {
            parent.lastOrder.resize(position + 1);
        }
        parent.lastOrder[position] = &parent.child(field.unescaped_key());
        return *parent.lastOrder[position];
    }

    static void setNull(const Member& member, std::span<Cell> cells)
    {
        if (member.cell)
            cells[*member.cell] = Cell::null();
        for (const auto& [name, child] : member.members)
            setNull(child, cells);
    }

    Cell readCell(json::value& value, FieldType type)
    {
        const std::string_view token = trimmedToken(value);
        if (token == "null")
            return Cell::null();
        if (type == FieldType::Json || token == "{" || token == "[")
            return Cell(minified(simdjson::to_json_string(value)));
        const std::string_view text = scalarText(value, token);
        return Cell(Spelling::appliesTo(type) ? m_spelling.respell(text, type, m_page.rows.arena) : text);
    }

    std::string_view scalarText(json::value& value) { return scalarText(value, trimmedToken(value)); }

    /// A number keeps its digits, and a string without escapes stays where it lies in the page.
    std::string_view scalarText(json::value& value, std::string_view token)
    {
        if (!token.starts_with('"')) {
            if (token.empty() || (token != "true" && token != "false" &&
                                  token.find_first_not_of("0123456789.-+eE") != std::string_view::npos))
                throw simdjson::simdjson_error(simdjson::TAPE_ERROR);
            return token;
        }
        const std::string_view escaped = token.substr(1, token.size() - 2);
        std::string_view text;
        // Half a surrogate pair, as left by a cut field, has no UTF-8 form: the escape is kept as it was sent.
        if (escaped.find('\\') == std::string_view::npos || value.get_string().get(text) != simdjson::SUCCESS)
            return escaped;
        return m_page.rows.arena.keep(text);
    }

    std::string_view minified(std::string_view text)
    {
        char* out = m_page.rows.arena.allocate(text.size() + simdjson::SIMDJSON_PADDING);
        size_t size = 0;
        if (const auto error = simdjson::minify(text.data(), text.size(), out, size))
            throw simdjson::simdjson_error(error);
        return {out, size};
    }

    size_t m_width;
    Member m_row;
    json::parser m_parser;
    Spelling m_spelling;
    size_t m_lastCellCount = 0;

    Page m_page;
    const char* m_end = nullptr;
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
