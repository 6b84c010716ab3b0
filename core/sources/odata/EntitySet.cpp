// SPDX-License-Identifier: MIT
#include "core/sources/odata/EntitySet.h"

#include "core/catalog/Loading.h"

#include <QSet>

#include <ranges>

namespace decant::odata {
namespace {

using csdl::Annotations;

constexpr size_t mostFields = 20'000;
constexpr qsizetype deepestComplexType = 6;

struct Primitive {
    Edm edm;
    FieldType type;
};

Primitive primitive(const QString& name)
{
    using T = FieldType;
    static const QHash<QString, Primitive> known{
        {"Edm.String", {Edm::String, T::Text}},
        {"Edm.Guid", {Edm::Guid, T::Text}},
        {"Edm.Boolean", {Edm::Boolean, T::Boolean}},
        {"Edm.Byte", {Edm::Int32, T::Integer}},
        {"Edm.SByte", {Edm::Int32, T::Integer}},
        {"Edm.Int16", {Edm::Int32, T::Integer}},
        {"Edm.Int32", {Edm::Int32, T::Integer}},
        {"Edm.Int64", {Edm::Int64, T::Integer}},
        {"Edm.Decimal", {Edm::Decimal, T::Decimal}},
        {"Edm.Double", {Edm::Double, T::Real}},
        {"Edm.Single", {Edm::Single, T::Real}},
        {"Edm.Float", {Edm::Single, T::Real}},
        {"Edm.DateTime", {Edm::DateTime, T::DateTime}},
        {"Edm.DateTimeOffset", {Edm::DateTimeOffset, T::DateTime}},
        {"Edm.Date", {Edm::Date, T::Date}},
        {"Edm.Time", {Edm::Time, T::Time}},
        {"Edm.TimeOfDay", {Edm::TimeOfDay, T::Time}},
        {"Edm.Duration", {Edm::Duration, T::Duration}},
        {"Edm.Binary", {Edm::Binary, T::Binary}},
    };
    return known.value(name, {Edm::Json, T::Json});
}

QString valueOf(const Annotations& annotations, const QString& name)
{
    return annotations.value(name).value(0);
}

/// Whether either annotation style has this value.
bool says(const Annotations& annotations, const QString& attribute, const QString& term, const QString& value)
{
    return valueOf(annotations, attribute) == value || valueOf(annotations, term) == value;
}

QString labelIn(const Annotations& annotations)
{
    const QString label = valueOf(annotations, "label").trimmed();
    const QString found = label.isEmpty() ? valueOf(annotations, "Label").trimmed() : label;
    return found.startsWith("{@i18n") ? QString() : found; // A placeholder that only an app can fill.
}

Annotations withTargeted(const csdl::Document& document, Annotations own, const QString& target)
{
    own.insert(document.targeted.value(target));
    return own;
}

/// The set's annotations over those of its type.
Annotations annotationsOf(const csdl::Document& document, const csdl::EntitySet& set)
{
    Annotations all;
    if (const csdl::Type* type = document.type(set.type))
        all = withTargeted(document, type->annotations, type->name);
    const Annotations own = withTargeted(document, set.annotations, set.container + u'/' + set.name);
    if (!labelIn(own).isEmpty())
        all.remove("label");
    all.insert(own);
    return all;
}

/// From the root of its inheritance down to the type itself.
std::vector<const csdl::Type*> lineage(const csdl::Document& document, const csdl::Type* type)
{
    std::vector<const csdl::Type*> types;
    for (; type && std::ranges::find(types, type) == types.end(); type = document.type(type->base))
        types.push_back(type);
    std::ranges::reverse(types);
    return types;
}

class Flattener {
public:
    Flattener(const csdl::Document& document, const Annotations& set) : m_document(document), m_set(set) {}

    std::vector<Property> properties;
    QStringList requiredInFilter;

    void addMembers(const csdl::Type& type, const Property& parent)
    {
        m_open.push_back(&type);
        for (const csdl::Type* owner : lineage(m_document, &type))
            for (const csdl::Property& member : owner->properties)
                if (member.type != "Edm.Stream" && properties.size() <= mostFields)
                    add(member, withTargeted(m_document, member.annotations, owner->name + u'/' + member.name), parent);
        m_open.pop_back();
    }

private:
    void add(const csdl::Property& member, const Annotations& annotations, const Property& parent)
    {
        Property property = restricted(parent, member.name, annotations);
        const QString label = labelIn(annotations).isEmpty() ? member.name : labelIn(annotations);
        property.field.label = parent.path.isEmpty() ? label : parent.field.label + ": " + label;

        const csdl::Type* type = m_document.type(member.type);
        if (type && type->kind == csdl::Type::Kind::Structured && property.path.size() < deepestComplexType &&
            std::ranges::find(m_open, type) == m_open.end()) {
            addMembers(*type, property);
            return;
        }
        const bool isAlias = type && type->kind == csdl::Type::Kind::Alias;
        const Primitive kind = type && type->kind == csdl::Type::Kind::Enum
                                   ? Primitive{Edm::Enum, FieldType::Text}
                                   : primitive(isAlias ? type->base : member.type);
        const bool isDate = kind.type == FieldType::DateTime && valueOf(annotations, "display-format") == "Date";
        const bool hasLength = kind.type == FieldType::Text || kind.type == FieldType::Decimal;
        property.edm = kind.edm;
        property.nullable = member.nullable;
        property.typeName = m_document.resolve(member.type);
        property.field = {property.path.join(u'_'), property.field.label, isDate ? FieldType::Date : kind.type,
                          hasLength ? member.length : 0, member.scale};
        property.field.isLocalTime = kind.edm == Edm::DateTime && !isDate;
        if (property.path.size() > 1)
            property.field.path = property.path;
        if (valueOf(annotations, "required-in-filter") == "true")
            requiredInFilter << property.field.name;
        properties.push_back(property);
    }

    Property restricted(Property property, const QString& name, const Annotations& own) const
    {
        property.path << name;
        const QString path = property.path.join(u'/');
        const auto listedIn = [&](const QString& term) { return m_set.value(term).contains(path); };
        property.filterable &= valueOf(own, "filterable") != "false" &&
                               valueOf(m_set, "FilterRestrictions/Filterable") != "false" &&
                               !listedIn("FilterRestrictions/NonFilterableProperties");
        property.anyFilter &= !own.contains("filter-restriction") &&
                              !listedIn("FilterRestrictions/FilterExpressionRestrictions/Property");
        property.sortable &= valueOf(own, "sortable") != "false" &&
                             valueOf(m_set, "SortRestrictions/Sortable") != "false" &&
                             !listedIn("SortRestrictions/NonSortableProperties");
        return property;
    }

    const csdl::Document& m_document;
    const Annotations& m_set;
    std::vector<const csdl::Type*> m_open; ///< A complex type inside itself stays JSON.
};

/// `Address/City` becomes `Address_City`, which a plain property may be called too. That one keeps the name.
void separateNames(std::vector<Property>& properties)
{
    QSet<QString> taken;
    for (const bool flattened : {false, true}) {
        for (Property& property : properties) {
            if ((property.path.size() > 1) != flattened)
                continue;
            for (int suffix = 2; taken.contains(property.field.name); ++suffix)
                property.field.name = property.path.join(u'_') + u'_' + QString::number(suffix);
            taken.insert(property.field.name);
        }
    }
}

/// Empty unless every part of the declared key is a field.
QStringList keyFields(const std::vector<const csdl::Type*>& types, const std::vector<Property>& properties)
{
    const auto declaring = std::ranges::find_if(types, [](const csdl::Type* type) { return !type->key.isEmpty(); });
    QStringList fields;
    for (const QString& path : declaring == types.end() ? QStringList() : (*declaring)->key) {
        const auto found = std::ranges::find(properties, path.split(u'/'), &Property::path);
        if (found == properties.end())
            return {};
        fields << found->field.name;
    }
    return fields;
}

std::vector<Link> linksOf(const csdl::Document& document, const std::vector<const csdl::Type*>& types)
{
    std::vector<Link> links;
    for (const csdl::Constraint& each : document.constraints) {
        if (each.properties.isEmpty() || each.properties.size() != each.targetProperties.size() ||
            std::ranges::count(types, document.type(each.type)) == 0)
            continue;
        const csdl::Type* target = document.type(each.targetType);
        const auto set = std::ranges::find(document.sets, target,
                                           [&](const csdl::EntitySet& other) { return document.type(other.type); });
        if (set == document.sets.end())
            continue;
        const Link link{set->name, each.properties, each.targetProperties};
        if (std::ranges::count(links, link) == 0)
            links.push_back(link);
    }
    return links;
}

QStringList notesOn(const Annotations& set, const QStringList& requiredInFilter)
{
    QStringList notes;
    if (valueOf(set, "semantics") == "aggregate")
        notes << tr("This set is aggregated: the service merges rows that agree in the selected fields, and sums their "
                    "measures.");
    if (valueOf(set, "semantics") == "parameters")
        notes << tr("This set holds the parameters of an analytical query. It is not a data set.");
    if (valueOf(set, "addressable") == "false")
        notes << tr("The service says that this set cannot be read directly, only through its parent.");
    const QStringList required = requiredInFilter + set.value("FilterRestrictions/RequiredProperties");
    if (!required.isEmpty())
        notes << tr("The service asks for a filter on %1, and may refuse a read without one.").arg(required.join(", "));
    else if (says(set, "requires-filter", "FilterRestrictions/RequiresFilter", "true"))
        notes << tr("The service asks for a filter, and may refuse a read without one.");
    return notes;
}

/// The first of these names whose field can tell when something happened.
QString firstStamp(const Entity& entity, const QStringList& names)
{
    for (const QString& name : names)
        if (const Field* field = findNamed(entity.fields, name); field && canBeChangeField(*field, entity))
            return field->name;
    return {};
}

void findStamps(Entity& entity)
{
    entity.changeField =
        firstStamp(entity, {"LastChangeDateTime", "LastChangedAt", "LastModifiedDateTime", "ModifiedOn", "ModifiedAt",
                            "ChangedAt", "LocalLastChangedAt", "LastChangeDate"});
    entity.creationField =
        firstStamp(entity, {"CreationDateTime", "CreatedAt", "CreatedDateTime", "CreatedOn", "CreationDate"});
    const Field* time = findNamed(entity.fields, u"LastChangeTime");
    if (sameName(entity.changeField, u"LastChangeDate") && time && canBeChangeTimeField(*time))
        entity.changeTimeField = time->name;
}

} // namespace

QStringList EntitySet::pagingKey() const
{
    QStringList fields = key;
    fields.removeAll(draftField());
    return fields;
}

bool EntitySet::canSortByKey() const
{
    const QStringList fields = pagingKey();
    return !fields.isEmpty() &&
           std::ranges::all_of(fields, [&](const QString& name) { return property(name)->sortable; });
}

bool EntitySet::canFilterByKey() const
{
    return !key.isEmpty() && std::ranges::all_of(key, [&](const QString& name) { return property(name)->filterable; });
}

bool EntitySet::canPageByKey() const
{
    const auto hasRanges = [&](const QString& name) {
        using enum Edm;
        const Property* part = property(name);
        const std::array unordered{Boolean, Double, Single, Binary, Enum, Json};
        return part->filterable && part->anyFilter && std::ranges::find(unordered, part->edm) == unordered.end();
    };
    return canTop && !isSuccessFactors && canSortByKey() && std::ranges::all_of(pagingKey(), hasRanges);
}

const Property* EntitySet::property(const QString& field) const
{
    const auto found = std::ranges::find_if(properties, [&](const Property& p) { return p.field.name == field; });
    return found == properties.end() ? nullptr : &*found;
}

Entity EntitySet::entity() const
{
    Entity entity{.label = label,
                  .baseName = name,
                  .key = key,
                  .offersDeltaLinks = tracksChanges,
                  .notes = notes,
                  .links = links};
    for (const Property& property : properties) {
        // ODP's own fields say what happened to a row, and are no part of it.
        const QString& field = property.field.name;
        if (!tracksChanges || !field.startsWith("ODQ_") || key.contains(field))
            entity.fields.push_back(property.field);
    }
    findStamps(entity);
    return entity;
}

QString labelOf(const csdl::Document& document, const csdl::EntitySet& set)
{
    const QString label = labelIn(annotationsOf(document, set));
    return label.isEmpty() ? set.name : label;
}

Result<EntitySet> resolve(const csdl::Document& document, const csdl::EntitySet& set)
{
    const csdl::Type* type = document.type(set.type);
    if (!type)
        return fail(tr("The $metadata does not define %1, the type of %2.").arg(set.type, set.name));
    const Annotations annotations = annotationsOf(document, set);
    Flattener flattener(document, annotations);
    flattener.addMembers(*type, {});
    if (flattener.properties.size() > mostFields)
        return fail(tr("%1 has more than %2 fields.").arg(set.name, formatCount(mostFields)));
    separateNames(flattener.properties);

    const bool pageable = valueOf(annotations, "pageable") != "false";
    EntitySet resolved{.name = set.name,
                       .label = labelOf(document, set),
                       .isV4 = document.isV4,
                       .properties = flattener.properties,
                       .key = keyFields(lineage(document, type), flattener.properties),
                       .notes = notesOn(annotations, flattener.requiredInFilter),
                       .links = linksOf(document, lineage(document, type)),
                       .canTop = pageable && !says(annotations, "topable", "TopSupported", "false"),
                       .canSkip = pageable && valueOf(annotations, "SkipSupported") != "false",
                       .canCount = !says(annotations, "countable", "CountRestrictions/Countable", "false"),
                       .tracksChanges = says(annotations, "change-tracking", "ChangeTracking/Supported", "true"),
                       .isSuccessFactors = type->name.startsWith("SFOData.")};
    if (resolved.hasDrafts())
        resolved.notes << tr("This set holds drafts too. Only active rows are read.");
    return resolved;
}

} // namespace decant::odata
