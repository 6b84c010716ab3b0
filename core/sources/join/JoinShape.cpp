// SPDX-License-Identifier: MIT
#include "core/sources/join/JoinShape.h"

#include "core/query/Resolve.h"

#include <QRegularExpression>

namespace decant {

namespace {

using Part = JoinShape::Part;

bool hasAll(const QStringList& names, const QStringList& wanted)
{
    return std::ranges::all_of(wanted, [&](const QString& name) { return names.contains(name); });
}

Result<> checkPairs(const Entity& before, Part& part)
{
    Join& join = part.join;
    if (join.fields.isEmpty() || join.fields.size() != join.targetFields.size())
        return invalid(tr("Nothing says how %1 belongs to %2.").arg(part.entity.name, before.name),
                       tr("Name the pairs of fields that must be equal."));
    for (qsizetype i = 0; i < join.fields.size(); ++i) {
        TRY_SET(const Field own, before.field(join.fields[i]));
        TRY_SET(const Field other, part.entity.field(join.targetFields[i]));
        if (own.type != other.type)
            return invalid(tr("The join would compare %1, of type %2, with %3, of type %4.")
                               .arg(own.name, nameOf(own.type), other.name, nameOf(other.type)));
        join.fields[i] = own.name;
        join.targetFields[i] = other.name;
    }
    return {};
}

Result<Part> partFor(Source& source, const Entity& before, const Join& join)
{
    static const QRegularExpression word(uR"(\A\w{1,40}\z)"_s);
    Part part{.join = join};
    if (!word.match(join.alias).hasMatch())
        return invalid(tr("An alias is one word of up to 40 letters and digits."));
    if (hasRelativeDate(join.filter))
        return invalid(tr("The filter of a join cannot change with time."),
                       tr("Put that condition in the table's filter."));
    TRY_SET(part.entity, source.describe(join.entity));
    TRY(checkPairs(before, part));
    TRY_SET(const Filter filter, resolveFilter(join.filter, part.entity, {}));
    part.filter = filter.query;
    part.join.entity = part.entity.locator;
    return part;
}

/// Those of its key that can differ between the rows that one row is joined to. Only the source's own test for equality
/// leaves one value, since Decant's ignores letter case.
QStringList openKeyOf(const Part& part, const Query& sent)
{
    QStringList key = part.entity.key;
    for (const QString& field : part.join.targetFields)
        key.removeAll(field);
    for (const Query& term : sent.conjuncts())
        if (term.kind == Query::Kind::Condition && term.condition.op == Operator::Equal)
            key.removeAll(term.condition.field);
    return key;
}

Result<> addFields(JoinShape& shape, const Part& part)
{
    for (Field field : part.entity.fields) {
        if (!field.isOwn() || part.join.targetFields.contains(field.name))
            continue;
        const QString name = part.joinedName(field.name);
        if (shape.origins.contains(name))
            return invalid(tr("The join would have two fields named %1.").arg(name), tr("Choose another alias."));
        shape.origins.insert(name, {shape.parts.size(), std::exchange(field.name, name)});
        field.path.clear();
        shape.entity.fields.push_back(field);
    }
    for (const Link& link : part.entity.links) {
        Link& own = shape.entity.links.emplace_back(link);
        for (QString& field : own.fields)
            field = part.join.targetFields.contains(field) ? part.join.fields[part.join.targetFields.indexOf(field)]
                                                           : part.joinedName(field);
    }
    shape.entity.notes << part.entity.notes;
    return {};
}

/// A header's change field speaks for items that have none. It says nothing about rows that it only refers to.
void findStamps(JoinShape& shape)
{
    const Part& first = shape.parts.front();
    const auto isItemOfFirst = [&](const Part& each) {
        return hasAll(each.join.fields, first.entity.key) && hasAll(each.entity.key, each.join.targetFields) &&
               each.entity.changeField.isEmpty();
    };
    const Part* header = std::all_of(shape.parts.begin() + 1, shape.parts.end(), isItemOfFirst) ? &first : nullptr;
    if (const Part& last = shape.parts.back();
        shape.parts.size() == 2 && first.entity.changeField.isEmpty() && last.join.kind == Join::Kind::Inner &&
        hasAll(first.entity.key, last.join.fields) && hasAll(last.join.targetFields, last.entity.key))
        header = &last;
    const auto named = [&](const Part& part, const QString& field) {
        return shape.origins.contains(part.joinedName(field)) ? part.joinedName(field) : QString();
    };
    shape.entity.creationField = named(header ? *header : first, (header ? *header : first).entity.creationField);
    if (header && !shape.entity.key.isEmpty()) {
        shape.entity.changeField = named(*header, header->entity.changeField);
        shape.entity.changeTimeField = named(*header, header->entity.changeTimeField);
    }
    if (!shape.entity.changeField.isEmpty())
        shape.entity.notes << tr("Delta runs go by the changes of %1. Where its partners also change on their own, as "
                                 "stock does, load the table in full.")
                                  .arg(header->entity.baseName);
}

std::optional<Link> linkBetween(const Entity& from, const Entity& target)
{
    const QString& targetName = target.baseName;
    for (const Link& link : from.links)
        if (link.entity == targetName)
            return completed(link, from, target);
    for (const Field& field : from.fields)
        if (field.reference == targetName)
            return Link{
                targetName, {field.name}, field.referenceKey.isEmpty() ? target.key : QStringList{field.referenceKey}};
    return std::nullopt;
}

} // namespace

Result<JoinShape> JoinShape::of(Source& source, const JoinedEntity& joined)
{
    if (joined.joins.size() > JoinedEntity::mostJoins)
        return invalid(tr("A model has at most %1 joins.").arg(JoinedEntity::mostJoins));
    JoinShape shape;
    TRY_SET(const Entity first, source.describe(joined.first));
    Entity& entity = shape.entity = {
        .name = first.name, .label = first.label, .baseName = first.baseName, .key = first.key, .inputs = first.inputs};
    TRY(addFields(shape, {first}));
    shape.parts.push_back({first});
    JoinedEntity checked{first.locator};
    for (const Join& join : joined.joins) {
        TRY_SET(const Part part, partFor(source, entity, join));
        TRY(addFields(shape, part));
        shape.parts.push_back(part);
        checked.joins.push_back(part.join);
        entity.name += " + " + part.entity.baseName;
        entity.label += " + " + part.entity.label;
        TRY_SET(const Pushdown pushdown, source.pushDown(part.entity, part.filter));
        for (const QString& field : openKeyOf(part, pushdown.sent))
            entity.key << part.joinedName(field);
    }
    if (std::ranges::any_of(shape.parts,
                            [](const Part& each) { return each.entity.key.isEmpty() || each.entity.isView; }))
        entity.key.clear();
    entity.locator = locatorOf(checked);
    findStamps(shape);
    return shape;
}

std::optional<size_t> JoinShape::partOf(const Query& query) const
{
    QSet<size_t> found;
    for (const QString& field : query.fields())
        found << origins.value(field).part;
    const bool comparesFields = query.has([](const Condition& each) { return !each.otherField.isEmpty(); });
    return found.size() == 1 && !comparesFields ? std::optional(*found.begin()) : std::nullopt;
}

Query JoinShape::inOwnNames(Query query) const
{
    return renamed(std::move(query), [this](const QString& name) { return origins.value(name).field; });
}

Query renamed(Query query, const std::function<QString(const QString&)>& nameFor)
{
    for (Query& term : query.terms)
        term = renamed(std::move(term), nameFor);
    if (query.kind == Query::Kind::Condition)
        query.condition.field = nameFor(query.condition.field);
    return query;
}

Link completed(Link link, const Entity& from, const Entity& target)
{
    if (!link.targetFields.isEmpty() || target.key.isEmpty())
        return link;
    const QString field = link.fields.takeFirst();
    const QString own = target.key.contains(field) ? field : target.key.back();
    for (const QString& part : target.key) {
        if (part == own || findNamed(from.fields, part)) {
            link.fields << (part == own ? field : part);
            link.targetFields << part;
        }
    }
    return link;
}

Join suggestedJoin(const Entity& from, const Entity& target, const System& system)
{
    static const QRegularExpression noise(uR"(^A_|\W)"_s);
    Join join{
        .entity = target.locator, .alias = QString(target.baseName).remove(noise).left(40), .kind = Join::Kind::Left};
    if (const std::optional<Link> link = linkBetween(from, target)) {
        join.fields = link->fields;
        join.targetFields = link->targetFields;
    } else if (const std::optional<Link> back = linkBetween(target, from)) {
        join.fields = back->targetFields;
        join.targetFields = back->fields;
    } else if (!target.isOnInstance) {
        for (const QString& part : target.key + from.key)
            if (findNamed(from.fields, part) && findNamed(target.fields, part) && !join.fields.contains(part))
                join.fields << part;
        join.targetFields = join.fields;
    }
    for (const QString& part : target.key) {
        if (join.targetFields.contains(part))
            continue;
        if (part == "SPRAS" || part == "LANGU" || part == "Language")
            join.filter = part + u'=' + (part == "Language" ? system.language : sapLanguageKey(system));
        else if (!join.fields.isEmpty() &&
                 hasAll(target.key, join.targetFields)) // Items, which a header is seldom wanted without.
            join.kind = Join::Kind::Inner;
    }
    if (!join.fields.isEmpty() && hasAll(from.key, join.fields) && join.fields.size() < from.key.size())
        join.kind = Join::Kind::Inner;
    if (join.filter.endsWith(u'='))
        join.filter.clear();
    return join;
}

} // namespace decant
