// SPDX-License-Identifier: MIT
#include "core/sources/saprfc/Bapi.h"

#include "core/query/Operand.h"
#include "core/sources/saprfc/Options.h"

namespace decant::saprfc {

namespace {

bool holdsMessages(const Parameter& parameter)
{
    return parameter.kind != "I" && (parameter.name == "RETURN" || parameter.table.startsWith("BAPIRET"));
}

/// Nothing where the dictionary does not have the type, as for a data element.
Result<AbapTable> membersOf(Dictionary& dictionary, const Parameter& parameter)
{
    const auto table = dictionary.table(parameter.table);
    if (!table && table.error().kind != Error::Kind::Invalid)
        return Failure(table.error());
    return table ? **table : AbapTable();
}

bool isRange(const AbapTable& members)
{
    return members.fields.size() == 4 && members.fields[0].name == "SIGN" && members.fields[1].name == "OPTION";
}

Result<std::vector<Bapi::Slot>> slotsOf(Dictionary& dictionary, const Parameter& parameter)
{
    std::vector<Bapi::Slot> inputs;
    TRY_SET(const AbapTable members,
            parameter.kind == "E" || holdsMessages(parameter) ? AbapTable() : membersOf(dictionary, parameter));
    if (parameter.isTable() && isRange(members)) {
        inputs.push_back({parameter.name, parameter, members.fields[2], members.fields[3].name});
    } else if (parameter.isStructure()) {
        for (const AbapField& member : members.fields)
            inputs.push_back({parameter.name + u'-' + member.name, parameter, member});
    } else if (!parameter.isTable() && parameter.kind != "E") {
        static const QHash<QString, QString> types{{"D", "DATS"}, {"T", "TIMS"}, {"I", "INT4"}, {"P", "DEC"}};
        const AbapField* typed = findNamed(members.fields, parameter.field);
        inputs.push_back(
            {parameter.name, parameter,
             typed ? *typed : AbapField{.dataType = types.value(parameter.shape, u"CHAR"_s), .keepsCase = true}});
    }
    return inputs;
}

Result<> checkArguments(Bapi& bapi)
{
    std::erase_if(bapi.call.arguments,
                  [](const Argument& each) { return each.value.trimmed().isEmpty() && !each.isAsked; });
    for (Argument& argument : bapi.call.arguments) {
        const Bapi::Slot* slot = findNamed(bapi.inputs, argument.name);
        if (!slot)
            return invalid(tr("%1 has no input %2.").arg(bapi.call.function, argument.name),
                           suggestName(argument.name, namesIn(bapi.inputs)));
        argument.name = slot->name;
        if (argument.isAsked && !findNamed(bapi.row.fields, slot->name)) {
            AbapField& field = bapi.row.fields.emplace_back(slot->field);
            field.name = slot->name;
            field.label = slot->parameter.label;
        }
    }
    return {};
}

Result<> describe(Bapi& bapi)
{
    Entity& entity = bapi.entity;
    for (const AbapField& each : bapi.row.fields) {
        entity.fields.push_back(each.field());
        if (each.dataType == "RAW" || each.dataType == "RSTR")
            entity.fields.back().type = FieldType::Binary;
    }
    for (const Bapi::Slot& slot : bapi.inputs)
        entity.inputs.push_back(
            {slot.name, slot.parameter.isStructure() ? slot.field.label : slot.parameter.label, slot.isRange(),
             !slot.parameter.isOptional && !slot.parameter.isTable() && !slot.parameter.isStructure(),
             slot.parameter.fallback});
    entity.name = bapi.call.function + u'/' + bapi.call.result;
    for (QString& name : bapi.call.key) {
        TRY_SET(const Field field, entity.field(name));
        name = field.name;
    }
    entity.key = bapi.call.key;
    for (const Argument& argument : bapi.call.arguments)
        if (argument.isAsked && !entity.key.isEmpty())
            entity.key << argument.name;
    entity.key.removeDuplicates();
    entity.label = bapi.result.label.isEmpty() ? bapi.result.name : bapi.result.label;
    entity.baseName = bapi.result.name;
    entity.locator = locatorOf(bapi.call);
    if (entity.key.isEmpty())
        entity.notes << tr("A BAPI's rows declare no key. Name one, or each run replaces them all.");
    return {};
}

} // namespace

Result<std::string> Bapi::Slot::read(const QString& typed) const
{
    if (field.type() == FieldType::Text)
        return field.padded((field.keepsCase ? typed : typed.toUpper()).toStdString());
    const Result<Operand> operand = readOperand(typed, field.type(), {});
    if (!operand)
        return invalid(tr("The input %1 will not do.").arg(name), operand.error().text());
    return operand->text;
}

Result<std::vector<EntitySummary>> resultsOf(Dictionary& dictionary, const QString& function)
{
    TRY(checkMayBeRead(function));
    TRY_SET(const auto parameters, dictionary.parameters(function));
    std::vector<EntitySummary> results;
    for (const Parameter& each : *parameters) {
        if (each.kind == "I" || holdsMessages(each) || (!each.isTable() && !each.isStructure()))
            continue;
        TRY_SET(const AbapTable members, membersOf(dictionary, each));
        if (!members.fields.empty() && !isRange(members))
            results.push_back({function + u'/' + each.name, each.label.isEmpty() ? each.name : each.label});
    }
    return results;
}

Result<Bapi> Bapi::of(Dictionary& dictionary, BapiCall call)
{
    TRY_SET(const std::vector<EntitySummary> results, resultsOf(dictionary, call.function));
    if (call.result.isEmpty() && results.size() == 1)
        call.result = results.front().name.section(u'/', -1);
    if (!findNamed(results, QString(call.function + u'/' + call.result)))
        return invalid(tr("Name a result of %1.").arg(call.function),
                       tr("It has: %1.").arg(abridged(namesIn(results))));
    TRY_SET(const auto parameters, dictionary.parameters(call.function));
    Bapi bapi{.call = call, .result = *findNamed(*parameters, call.result)};
    TRY_SET(bapi.row, membersOf(dictionary, bapi.result));
    for (const Parameter& each : *parameters) {
        TRY_SET(const std::vector<Slot> own,
                each.name == bapi.result.name ? std::vector<Slot>() : slotsOf(dictionary, each));
        std::ranges::copy(own, std::back_inserter(bapi.inputs));
        if (holdsMessages(each))
            bapi.messages.push_back(each);
    }
    TRY(checkArguments(bapi));
    TRY(describe(bapi));
    return bapi;
}

Pushdown Bapi::pushDown(const Query& filter) const
{
    const Query whole = withZeros(filter, row);
    std::vector<Query> sent;
    QStringList texts;
    for (const Query& term : whole.conjuncts()) {
        const Condition& condition = term.condition;
        const Argument* argument = findNamed(call.arguments, condition.field);
        if (!argument || !argument->isAsked || (condition.op != Operator::Equal && condition.op != Operator::In))
            continue;
        sent.push_back(term);
        texts << argument->name;
    }
    const Query all = Query::allOf(sent);
    return {all, texts.join(", "), whole, all == whole};
}

} // namespace decant::saprfc
