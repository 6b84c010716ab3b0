// SPDX-License-Identifier: MIT
#include "core/sources/servicenow/Dictionary.h"

#include "core/sources/servicenow/Choices.h"
#include "core/sources/servicenow/QueryText.h"

#include <QJsonArray>
#include <QJsonDocument>
#include <QJsonObject>
#include <QRegularExpression>

namespace decant::servicenow {
namespace {

constexpr qsizetype longestLineage = 30;

Query oneOf(const QString& field, const QStringList& values)
{
    Condition condition{.field = field, .op = Operator::In};
    for (const QString& value : values)
        condition.values.push_back(value.toStdString());
    return Query::of(condition);
}

Query is(const QString& field, const QString& value)
{
    return Query::where(field, Operator::Equal, value.toStdString());
}

bool isTableName(const QString& name)
{
    static const QRegularExpression pattern(uR"(\A[a-z0-9_$]{1,160}\z)"_s);
    return pattern.match(name).hasMatch();
}

FieldType typeOf(const QString& internalType)
{
    using enum FieldType;
    static const QHash<QString, FieldType> known{
        {"boolean", Boolean},  {"integer", Integer},        {"longint", Integer},          {"decimal", Decimal},
        {"currency", Decimal}, {"price", Decimal},          {"percent_complete", Decimal}, {"float", Real},
        {"glide_date", Date},  {"glide_time", Time},        {"glide_date_time", DateTime}, {"due_date", DateTime},
        {"timer", Duration},   {"glide_duration", Duration}};
    return known.value(internalType, Text);
}

Field fieldFrom(const Record& row)
{
    const QString type = row["internal_type"];
    Field field{.name = row["element"],
                .label = row["column_label"],
                .type = typeOf(type),
                .isJournal = type.startsWith("journal")};
    if (field.label.isEmpty())
        field.label = field.name;
    if (field.type == FieldType::Text)
        field.length = row["max_length"].toInt();
    if (type == "reference") {
        field.reference = row["reference"];
        field.referenceKey = row["reference_key"];
    }
    return field;
}

/// For each table that extends `root`: its name, and then its ancestors' up to the root, which is left out.
std::vector<QStringList> chainsBelow(const QString& root, const std::vector<Record>& tables)
{
    QHash<QString, QString> parentOf;
    for (const Record& table : tables)
        parentOf.insert(table["name"], table["super_class.name"]);
    std::vector<QStringList> chains;
    for (const Record& table : tables) {
        QStringList chain;
        QString name = table["name"];
        for (; !name.isEmpty() && name != root && chain.size() < longestLineage; name = parentOf.value(name))
            chain << name;
        if (name == root && !chain.isEmpty())
            chains.push_back(chain);
    }
    return chains;
}

/// The key and the display value first, the instance's own bookkeeping last.
void finish(Entity& entity)
{
    const auto has = [&](const QString& name) { return findNamed(entity.fields, name) != nullptr; };
    for (const QString& usual : QStringList{"name", "u_name", "number", "u_number"})
        if (!has(entity.displayField) && has(usual))
            entity.displayField = usual;
    if (!has(idField()))
        entity.fields.push_back({idField(), u"Sys ID"_s});
    if (has("sys_updated_on"))
        entity.changeField = "sys_updated_on";
    std::ranges::sort(entity.fields, {}, [&](const Field& field) {
        return std::tuple(field.name != idField(), field.name != entity.displayField, field.name.startsWith("sys_"),
                          field.name);
    });
}

} // namespace

Result<std::optional<Dictionary::Records>> Dictionary::metadata(const QString& table, const QStringList& fields,
                                                                const Query& filter, std::optional<qint64> limit)
{
    using Found = std::optional<Records>;
    const QString key = u"%1?%2?%3"_s.arg(table, fields.join(u','), printQuery(filter));
    TRY_SET(const auto found, m_http.session()->connection().metadata->get<Found>(key, [&]() -> Result<Found> {
        Result<Records> records = readRecords(m_http, table, fields, filter, limit);
        if (!records && (records.error().httpStatus == 403 || records.error().httpStatus == 400 ||
                         records.error().httpStatus == 404))
            return std::nullopt;
        TRY(records);
        return std::move(*records);
    }));
    return *found;
}

Result<std::optional<Record>> Dictionary::named(const QString& table, const QString& name, const QStringList& fields)
{
    TRY_SET(const auto rows, metadata(table, QStringList{"name"} + fields, is("name", name)));
    for (const Record& row : rows.value_or(Records()))
        if (sameName(row["name"], name))
            return row;
    return std::nullopt;
}

Result<Dictionary::Records> Dictionary::allTables()
{
    TRY_SET(const auto tables, metadata("sys_db_object", {"name", "label", "super_class.name"}));
    return tables.value_or(Records());
}

Result<Record> Dictionary::apiUser()
{
    const Query self =
        Query::of({.field = idField(), .op = Operator::Instance, .written = "sys_id=javascript:gs.getUserID()"});
    TRY_SET(const auto users, metadata("sys_user", {"preferred_language", "country"}, self, 2));
    return users && users->size() == 1 ? users->front() : Record();
}

Result<std::vector<EntitySummary>> Dictionary::search(const QString& words)
{
    TRY_SET(Records tables, allTables());
    if (tables.empty()) {
        const Result<Entity> typed = describe(words);
        if (typed)
            return std::vector<EntitySummary>{{typed->name, typed->label}};
        if (typed.error().kind != Error::Kind::Invalid)
            return Failure(typed.error());
        return fail(tr("This user may not list the instance's tables (sys_db_object)."),
                    tr("Give a table's exact name, such as incident."));
    }
    TRY_SET(const auto views, metadata("sys_db_view", {"name", "label"}));
    std::ranges::copy(views.value_or(Records()), std::back_inserter(tables));

    std::vector<EntitySummary> found;
    for (const Record& table : tables)
        if (matchesSearch(words, table["name"], table["label"]))
            found.push_back({table["name"], table["label"].isEmpty() ? table["name"] : table["label"]});
    std::ranges::sort(found, {}, [&](const EntitySummary& each) {
        return std::pair(!sameName(each.name, words.trimmed()), each.name);
    });
    return found;
}

Result<Entity> Dictionary::describe(const QString& name)
{
    const QString table = name.trimmed().toLower();
    const auto entity = m_http.session()->connection().metadata->get<Entity>(table, [&]() -> Result<Entity> {
        if (!isTableName(table))
            return invalid({});
        return describeAnew(table);
    });
    if (entity)
        return **entity;
    if (entity.error().kind != Error::Kind::Invalid && !entity.error().message.contains("Invalid table"))
        return Failure(entity.error());

    TRY_SET(const Records tables, allTables());
    QStringList names;
    for (const Record& each : tables)
        names << each["name"];
    return invalid(tr("%1 has no table %2.").arg(m_http.session()->connection().system.name, name),
                   suggestName(table, names));
}

Result<Entity> Dictionary::describeAnew(const QString& table)
{
    Entity entity{
        .name = table, .label = table, .locator = table, .baseName = table, .key = {idField()}, .isOnInstance = true};
    TRY(addLineage(entity));
    if (!entity.lineage.isEmpty())
        TRY(addFields(entity));
    if (entity.fields.empty()) {
        TRY_SET(const std::optional<Record> view,
                entity.lineage.isEmpty() ? named("sys_db_view", table, {"label"}) : std::nullopt);
        TRY(addFieldsFromRows(entity));
        entity.isView = view.has_value();
        entity.isUntyped = !view;
        if (view) {
            entity.label = view->value("label").isEmpty() ? table : view->value("label");
            entity.notes << tr("This is a database view. It is read in full, by offset.");
            TRY(typeViewFields(entity));
        } else {
            entity.notes << tr(
                "The dictionary is closed to this user, so the columns are taken from rows and stored as text. "
                "Read access to sys_db_object and sys_dictionary gives types, labels and references.");
        }
    }
    finish(entity);
    return entity;
}

Result<> Dictionary::addLineage(Entity& entity)
{
    for (QString name = entity.name; !name.isEmpty() && entity.lineage.size() < longestLineage;) {
        TRY_SET(const std::optional<Record> table, named("sys_db_object", name, {"label", "super_class.name"}));
        if (!table || !table->contains("super_class.name")) {
            entity.lineage.clear(); // Part of the chain would give only part of the columns.
            break;
        }
        if (entity.lineage.isEmpty() && !table->value("label").isEmpty())
            entity.label = table->value("label");
        entity.lineage << name;
        name = table->value("super_class.name");
    }
    return {};
}

Result<> Dictionary::addFields(Entity& entity)
{
    TRY_SET(auto rows,
            metadata("sys_dictionary",
                     {"name", "element", "internal_type", "column_label", "max_length", "reference", "reference_key",
                      "display", "choice_table", "choice_field"},
                     Query::allOf({oneOf("name", entity.lineage), Query::where("element", Operator::NotEmpty, {})})));
    Records known = rows.value_or(Records());
    std::erase_if(known,
                  [&](const Record& row) { return row["element"].isEmpty() || !entity.lineage.contains(row["name"]); });
    std::ranges::stable_sort(known, {}, [&](const Record& row) { return entity.lineage.indexOf(row["name"]); });

    QHash<QString, Record> definitions; // The nearest table's.
    for (const Record& row : known) {
        if (definitions.contains(row["element"]))
            continue;
        definitions.insert(row["element"], row);
        if (!row["internal_type"].startsWith("password"))
            entity.fields.push_back(fieldFrom(row));
        if (row["display"] == "true" && entity.displayField.isEmpty())
            entity.displayField = row["element"];
    }
    if (entity.fields.empty())
        return {};
    TRY(addChoices(entity, definitions));
    TRY(noteCurrency(entity, definitions));
    // Either such a table adds no fields, or ACLs hide its part of the dictionary.
    const bool lacksTable = std::ranges::any_of(entity.lineage, [&](const QString& table) {
        return std::ranges::none_of(known, [&](const Record& row) { return row["name"] == table; });
    });
    return lacksTable ? addUndescribedFields(entity, definitions) : Result<>();
}

Result<> Dictionary::addUndescribedFields(Entity& entity, const QHash<QString, Record>& definitions)
{
    Entity seen{.name = entity.name};
    if (const Result<> read = addFieldsFromRows(seen); !read)
        return read.error().httpStatus == 403 ? Result<>() : read;
    std::erase_if(seen.fields, [&](const Field& field) { return definitions.contains(field.name); });
    if (seen.fields.empty())
        return {};
    std::ranges::copy(seen.fields, std::back_inserter(entity.fields));
    entity.isUntyped = true;
    entity.notes << tr("Part of the dictionary is hidden from this user, so these fields are taken from rows, as text "
                       "unless their type is known already: %1.")
                        .arg(abridged(namesIn(seen.fields)));
    return {};
}

Result<std::optional<Dictionary::Records>> Dictionary::choicesWhere(const Query& filter, const QString& language)
{
    TRY_SET(auto rows, metadata("sys_choice", {"name", "element", "value", "label", "language", "inactive", "sequence"},
                                Query::allOf({filter, oneOf("language", {language, "en"})})));
    if (rows)
        rankChoices(*rows, language);
    return rows;
}

Result<> Dictionary::addChoices(Entity& entity, const QHash<QString, Record>& definitions)
{
    QString language = m_http.session()->connection().system.language.toLower();
    if (language.isEmpty()) {
        TRY_SET(const Record user, apiUser());
        language = user["preferred_language"].isEmpty() ? u"en"_s : user["preferred_language"];
    }
    QStringList owners = entity.lineage;
    for (const Field& field : entity.fields)
        if (const QString other = definitions[field.name]["choice_table"];
            isTableName(other) && !owners.contains(other))
            owners << other;
    TRY_SET(auto choices, choicesWhere(oneOf("name", owners), language));
    if (!choices) {
        entity.notes << tr("sys_choice is closed to this user, so choices keep the labels that are known, if any.");
        return {};
    }
    std::ranges::stable_sort(*choices, {}, [&](const Record& row) { return owners.indexOf(row["name"]); });
    setChoices(entity, definitions, *choices);
    return addClassChoices(entity, language);
}

Result<> Dictionary::addClassChoices(Entity& entity, const QString& language)
{
    QStringList elements;
    for (const Field& field : entity.fields)
        if (!field.choices.empty())
            elements << field.name;
    if (elements.isEmpty() || !findNamed(entity.fields, u"sys_class_name"))
        return {};
    TRY_SET(const auto child, metadata("sys_db_object", {"name"}, is("super_class.name", entity.name), 1));
    if (!child || child->empty())
        return {};

    TRY_SET(const Records tables, allTables());
    TRY_SET(const auto choices, choicesWhere(oneOf("element", elements), language));
    setClassChoices(entity, chainsBelow(entity.name, tables), choices.value_or(Records()));
    return {};
}

Result<> Dictionary::noteCurrency(Entity& entity, const QHash<QString, Record>& definitions)
{
    for (Field& field : entity.fields) {
        if (const QString type = definitions[field.name]["internal_type"]; type != "currency" && type != "price")
            continue;
        TRY_SET(const Record user, apiUser());
        const QString locale = user["country"].isEmpty() ? tr("the instance's default") : user["country"];
        field.label = tr("%1 (in the currency of the API user's locale: %2)").arg(field.label, locale);
    }
    return {};
}

Result<> Dictionary::addFieldsFromRows(Entity& entity)
{
    constexpr qint64 sampleRows = 50;
    TableApi api(m_http, {.table = entity.name, .fields = {{idField()}}, .allFields = true});
    QSet<QString> names;
    TRY(readRange(api, {.limit = sampleRows, .isMetadata = true}, [&](RowBatch rows) {
        for (const QJsonValue row : QJsonDocument::fromJson(rows.page)["result"].toArray())
            for (const QString& name : row.toObject().keys())
                names.insert(name);
        return Result<>();
    }));
    for (const QString& name : names)
        entity.fields.push_back({name, name});
    return {};
}

/// A view's column is a table's column behind that table's prefix.
Result<> Dictionary::typeViewFields(Entity& entity)
{
    TRY_SET(const auto parts,
            metadata("sys_db_view_table", {"table", "variable_prefix", "view.name"}, is("view.name", entity.name)));
    for (const Record& part : parts.value_or(Records())) {
        if (part["view.name"] != entity.name || part["table"] == entity.name)
            continue;
        const Result<Entity> table = describe(part["table"]);
        if (!table && table.error().kind != Error::Kind::Invalid && table.error().httpStatus != 403)
            return Failure(table.error());
        for (Field field : table ? table->fields : std::vector<Field>()) {
            field.name.prepend(part["variable_prefix"] + u'_');
            if (Field* own = findNamed(entity.fields, field.name))
                *own = field;
        }
    }
    return {};
}

Result<QStringList> Dictionary::family(const Entity& entity)
{
    TRY_SET(const Records tables, allTables());
    QStringList descendants{entity.name};
    for (const QStringList& chain : chainsBelow(entity.name, tables))
        descendants << chain.first();
    return descendants + entity.lineage.mid(1);
}

Result<bool> Dictionary::isRotated(const QString& table)
{
    TRY_SET(const std::optional<Record> rotation, named("sys_table_rotation", table, {}));
    return rotation.has_value();
}

} // namespace decant::servicenow
