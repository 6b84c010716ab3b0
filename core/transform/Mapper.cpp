// SPDX-License-Identifier: MIT
#include "core/transform/Mapper.h"

#include "core/base/Json.h"
#include "core/base/KeyText.h"
#include "core/store/RowHash.h"
#include "core/store/RowSink.h"

namespace decant {
namespace {

using Event = MapRules::Event;

Result<size_t> cellNamed(const QStringList& fields, const QString& field)
{
    if (const qsizetype cell = fields.indexOf(field); cell >= 0)
        return static_cast<size_t>(cell);
    return invalid(tr("The field %1 was not read.").arg(field));
}

} // namespace

Result<Mapper> Mapper::create(const Table& table, const Entity& entity, const QStringList& fields,
                              const MapContext& context)
{
    Mapper mapper;
    mapper.m_fields = fields;
    mapper.m_rules = table.rules;
    mapper.m_context = context;
    mapper.m_keepsUnsent = entity.hasUnlistedFields();
    for (const Column& column : table.columns)
        TRY(mapper.addStep(column, entity));
    const QStringList sourceKey = sourceKeyOf(table, entity);
    for (const QString& field : sourceKey) {
        TRY_SET(mapper.m_keyCells.emplace_back(), cellNamed(fields, field));
    }
    for (const QString& field : table.loading.changeFields(entity))
        if (const Result<size_t> cell = cellNamed(fields, field))
            mapper.m_stampCells.emplace_back(*cell, findNamed(entity.fields, field)->type);
    if (context.copy) {
        TRY_SET(mapper.m_stored, StoredRows::open(*context.copy, table, context.origin, sourceKey));
    }
    TRY_SET(mapper.m_scripts,
            MapScripts::compile(table, entity, fields, fieldsToRead(table, entity), context.cancel, context.log));
    return mapper;
}

Result<> Mapper::addStep(const Column& column, const Entity& entity)
{
    Step step{.column = column.name,
              .type = column.type,
              .hasScript = !column.script.isEmpty(),
              .isKey = column.isKey,
              .needsValue = column.isMandatory || (column.isKey && m_rules.emptyKeys == MapRules::EmptyKeys::Reject)};
    appendJsonString(step.jsonName, column.name.toStdString());
    TRY_SET(const Field own, column.field.isEmpty() ? Field() : entity.field(column.field));
    TRY_SET(step.converter, Converter::create(column, own, m_context.copy));
    for (const QString& name : column.inputs()) {
        TRY_SET(const Field field, entity.field(name));
        step.isLost |= field.isLost;
        TRY_SET(step.inputs.emplace_back(), field.isLost ? 0 : cellNamed(m_fields, name));
    }
    step.isCopy = column.isCopy() && !step.isLost && m_rules.copiesEmpty;
    if (!column.field.isEmpty() && !step.hasScript)
        step.cell = step.inputs.front();
    if (!column.conversions.timeField.isEmpty())
        step.timeCell = step.inputs.back();
    if (column.constant) {
        step.constant = column.constant->toStdString();
        TRY(step.converter.convert(Cell(*step.constant), {}, m_arena, step.output));
        if (step.output.isLost && column.conversions.lookup.tableId == 0)
            return invalid(tr("The constant of %1, \"%2\", is not of type %3.")
                               .arg(column.name, *column.constant, nameOf(column.type)));
    }
    m_steps.push_back(std::move(step));
    return {};
}

Result<> Mapper::withScripts(const std::function<Result<>()>& work)
{
    const auto watched = [&] {
        Result<> done = m_scripts ? m_scripts->run(work) : work();
        if (m_stored)
            m_stored->release();
        return done;
    };
    return m_context.copy ? m_context.copy->database().read(watched) : watched();
}

Result<> Mapper::start()
{
    return !m_scripts ? Result<>() : withScripts([&]() -> Result<> {
        TRY_SET(const MapScripts::Outcome outcome, m_scripts->call(MapScripts::slotOf(Event::Start), {}, m_arena));
        if (outcome.verdict == Verdict::Ignore)
            return fail(Error::Kind::Cancelled, tr("The script onStart has set ignore, so nothing is read."));
        return outcome.verdict == Verdict::Fail ? invalid(outcome.reason) : Result<>();
    });
}

Result<> Mapper::complete()
{
    const size_t slot = MapScripts::slotOf(Event::Complete);
    if (!m_scripts || !m_scripts->has(slot))
        return {};
    m_last.cells.resize(m_fields.size() + m_steps.size());
    const MapScripts::Row last{.source = m_last.cells,
                               .target = [&](size_t column) { return m_last.cells[m_fields.size() + column]; }};
    return withScripts([&]() -> Result<> {
        TRY_SET(const MapScripts::Outcome outcome, m_scripts->call(slot, last, m_arena));
        return outcome.verdict == Verdict::Fail ? invalid(outcome.reason) : Result<>();
    });
}

Result<std::span<const MappedRow>> Mapper::map(const RowBatch& batch)
{
    const size_t width = m_steps.size();
    m_arena.clear();
    m_values.resize(batch.size() * width);
    m_rows.clear();
    m_sawRows |= batch.size() > 0;
    TRY(withScripts([&]() -> Result<> {
        for (size_t i = 0; i < batch.size(); ++i) {
            Work work{.cells = batch.row(i), .values = std::span(m_values).subspan(i * width, width)};
            TRY(mapRow(work));
            if (work.row.verdict == Verdict::Fail && !m_context.isPreview)
                return invalid(toQString(work.row.reason));
            if (work.row.verdict == Verdict::Reject)
                work.row.sourceValues = m_arena.keep(printSourceValues(m_fields, batch.row(i)));
            finish(work);
            m_rows.push_back(work.row);
            if (m_scripts && i + 1 == batch.size())
                rememberAsLast(work);
        }
        return {};
    }));
    return m_rows;
}

Result<> Mapper::mapRow(Work& work)
{
    m_text.clear();
    for (const size_t index : m_keyCells)
        appendKeyPart(m_text, work.cells[index].hasValue() ? std::optional(work.cells[index].text()) : std::nullopt);
    work.row.sourceKey = m_arena.keep(m_text);
    work.row.stamp = stampOf(work.cells);
    for (Step& step : m_steps)
        step.isDone = false;

    TRY(mapColumns(work, true));
    work.hasKey = work.row.verdict == Verdict::Store;
    TRY(runBefore(work));
    if (work.row.verdict != Verdict::Ignore)
        TRY(mapColumns(work, false));
    const auto keepAllStored = [&]() -> Result<> {
        for (size_t i = 0; i < m_steps.size(); ++i)
            if (!m_steps[i].isDone || (!m_context.isPreview && (!m_steps[i].isKey || !work.hasKey)))
                TRY(keepStored(work, i));
        return {};
    };
    if (work.row.verdict != Verdict::Store)
        TRY(keepAllStored());
    if (work.row.verdict > Verdict::Ignore || !m_scripts || !m_scripts->has(MapScripts::slotOf(Event::After)))
        return {};
    TRY(callScript(work, MapScripts::slotOf(Event::After)));
    return work.row.verdict == Verdict::Reject ? keepAllStored() : Result<>();
}

Result<> Mapper::mapColumns(Work& work, bool ofKey)
{
    for (size_t i = 0; Step & step : m_steps) {
        const size_t index = i++;
        if (step.isKey != ofKey || (work.row.verdict != Verdict::Store && !m_context.isPreview))
            continue;
        if (!step.isDone && step.isCopy && !work.cells[*step.cell].isAbsent()) {
            step.converter.assign(work.cells[*step.cell], m_arena, step.output);
            step.wasSent = true;
        } else if (!step.isDone) {
            TRY(mapColumn(work, index));
        }
        step.isDone = true;
        if (ofKey)
            work.values[index] = step.output.value;
        if (step.needsValue || !step.output.refusal.empty())
            checkValue(work, index);
    }
    return {};
}

void Mapper::checkValue(Work& work, size_t index)
{
    const Step& step = m_steps[index];
    QString why = toQString(step.output.refusal);
    if (why.isEmpty() && step.output.isLost)
        why = tr("%1 needs a value, and \"%2\" is not of type %3.")
                  .arg(step.column, toQString(*step.output.asSent).left(200), nameOf(step.type));
    else if (why.isEmpty() && step.output.isEmpty())
        why = tr("%1 needs a value, and is empty.").arg(step.column);
    if (!why.isEmpty())
        judge(work, Verdict::Reject, why.toStdString(), index);
}

Result<> Mapper::mapColumn(Work& work, size_t index)
{
    Step& step = m_steps[index];
    const bool isSent =
        !step.isLost && std::ranges::none_of(step.inputs, [&](size_t cell) { return work.cells[cell].isAbsent(); });
    (isSent ? step.wasSent : step.wasLeftOut) = true;
    if (step.isLost || (!isSent && m_keepsUnsent)) {
        step.output = {};
        TRY_SET(const bool isKept, keepStoredValue(work, index));
        if (isKept || step.isLost)
            return {};
    }
    Cell cell = step.constant ? Cell(*step.constant) : Cell::null();
    if (step.hasScript) {
        TRY_SET(const MapScripts::Outcome outcome, callScript(work, MapScripts::slotOf(index), index));
        cell = outcome.answer;
    } else if (step.cell) {
        cell = work.cells[*step.cell];
    }
    TRY(step.converter.convert(cell, step.timeCell ? work.cells[*step.timeCell] : Cell(), m_arena, step.output));
    if (!m_rules.copiesEmpty && !step.isKey && step.output.isEmpty() && step.output.refusal.empty())
        TRY(keepStoredValue(work, index));
    return {};
}

Result<> Mapper::runBefore(Work& work)
{
    const size_t slot = MapScripts::slotOf(Event::Before);
    if (!m_scripts || !m_scripts->has(slot) || work.row.verdict != Verdict::Store)
        return {};
    TRY_SET(const MapScripts::Outcome outcome, callScript(work, slot));
    if (!outcome.source.empty()) {
        m_changedCells.assign(work.cells.begin(), work.cells.end());
        for (const auto& [index, cell] : outcome.source)
            m_changedCells[index] = cell;
        work.cells = m_changedCells;
    }
    for (const auto& [index, cell] : outcome.target) {
        Step& step = m_steps[index];
        step.converter.assign(cell, m_arena, step.output);
        step.isDone = true;
    }
    return {};
}

/// Its `target` has the columns that are mapped so far, and the stored values of the others.
Result<MapScripts::Outcome> Mapper::callScript(Work& work, size_t slot, std::optional<size_t> column)
{
    MapScripts::Row row{work.row.sourceKey, work.cells};
    if (m_scripts->looksAtCopy(slot) && work.hasKey) {
        TRY_SET(row.isUpdate, findStored(work));
        row.target = [&](size_t index) {
            const Step& step = m_steps[index];
            if (step.isDone)
                return cellOf(step.output.value, step.type, step.output.asSent);
            const StoredRows::Held held = *work.isStored ? m_stored->at(index) : StoredRows::Held();
            return cellOf(held.value, held.type, held.asSent);
        };
    }
    TRY_SET(MapScripts::Outcome outcome, m_scripts->call(slot, row, m_arena));
    if (outcome.verdict != Verdict::Store)
        judge(work, outcome.verdict, outcome.reason.toStdString(), column);
    return outcome;
}

Result<bool> Mapper::findStored(Work& work)
{
    if (work.isStored)
        return *work.isStored;
    TRY_SET(bool isFound, m_stored ? m_stored->findBySourceKey(work.row.sourceKey) : false);
    if (!isFound && m_stored && work.hasKey) {
        TRY_SET(isFound, m_stored->findByCoalesceKey(work.values));
    }
    work.isStored = isFound;
    return isFound;
}

Result<> Mapper::keepStored(Work& work, size_t index)
{
    Step& step = m_steps[index];
    TRY_SET(const bool isStored, findStored(work));
    StoredRows::Held held = isStored ? m_stored->at(index) : StoredRows::Held();
    step.isDone = true;
    if (held.type != step.type) {
        step.converter.assign(held.asSent ? Cell(m_arena.keep(*held.asSent)) : cellOf(held.value, held.type, {}),
                              m_arena, step.output);
        return {};
    }
    if (auto* text = std::get_if<std::string_view>(&held.value))
        *text = m_arena.keep(*text);
    else if (auto* blob = std::get_if<Blob>(&held.value))
        blob->bytes = m_arena.keep(blob->bytes);
    step.output = {held.value, held.asSent ? std::optional(m_arena.keep(*held.asSent)) : std::nullopt};
    return {};
}

/// False when the copy has no value of this field for the row.
Result<bool> Mapper::keepStoredValue(Work& work, size_t index)
{
    TRY_SET(const bool isStored, findStored(work));
    if (!isStored || !m_stored->hasSameField(index))
        return false;
    TRY(keepStored(work, index));
    return true;
}

/// The gravest verdict holds, and of two alike the first.
void Mapper::judge(Work& work, Verdict verdict, std::string_view reason, std::optional<size_t> column)
{
    if (verdict <= work.row.verdict)
        return;
    work.row.verdict = verdict;
    work.row.reason = m_arena.keep(reason);
    work.row.blamedColumn = column;
}

Cell Mapper::cellOf(const Value& value, FieldType type, std::optional<std::string_view> asSent)
{
    const std::optional<std::string> text = exactText(value, type, asSent.value_or(""));
    return text ? Cell(m_arena.keep(*text)) : Cell::null();
}

void Mapper::rememberAsLast(const Work& work)
{
    m_last = {};
    for (const Cell& cell : work.cells)
        m_last.cells.push_back(cell.keptIn(m_last.arena));
    for (const Step& step : m_steps)
        m_last.cells.push_back(cellOf(step.output.value, step.type, step.output.asSent).keptIn(m_last.arena));
}

void Mapper::finish(Work& work)
{
    RowHash hash;
    m_text.clear();
    for (size_t i = 0; i < m_steps.size(); ++i) {
        Step& step = m_steps[i];
        work.values[i] = step.output.value;
        hash.add(step.output.value);
        if (!step.output.asSent)
            continue;
        hash.addAsSent(*step.output.asSent);
        m_text.append(m_text.empty() ? "{" : ",").append(step.jsonName).push_back(':');
        appendJsonString(m_text, *step.output.asSent);
        if (step.output.isLost && work.row.verdict == Verdict::Store && step.lostCount++ == 0)
            step.lostExample = toQString(*step.output.asSent).left(60);
    }
    hash.add(work.row.stamp);
    work.row.values = work.values;
    work.row.asSent = m_text.empty() ? Value() : m_arena.keep(m_text += '}');
    work.row.hash = hash.value();
}

/// Dates and times in their stored spelling, and digits as they were sent.
Value Mapper::stampOf(std::span<const Cell> cells)
{
    m_text.clear();
    for (const auto& [index, type] : m_stampCells) {
        const Cell& cell = cells[index];
        m_sawStamps |= !cell.isAbsent();
        const Value stored =
            cell.hasValue() && !isNumber(type) ? convert(cell.text(), type, m_arena).value : Value(cell.text());
        if (const auto* text = std::get_if<std::string_view>(&stored); text && !text->empty())
            m_text.append(m_text.empty() ? "" : " ").append(*text);
    }
    return m_text.empty() ? Value() : m_arena.keep(m_text);
}

qint64 Mapper::absentFieldCount() const
{
    return std::ranges::count_if(m_steps, &Step::isMissed);
}

qint64 Mapper::badValueCount() const
{
    qint64 count = 0;
    for (const Step& step : m_steps)
        count += step.lostCount;
    return count;
}

QStringList Mapper::findings() const
{
    QStringList lines;
    for (const Step& step : m_steps) {
        if (step.lostCount > 0)
            lines << tr("Values in %1 that are not of type %2: %3, such as \"%4\". They are stored as NULL, with their "
                        "text in _as_sent.")
                         .arg(step.column, nameOf(step.type), formatCount(step.lostCount), step.lostExample);
        lines << step.converter.findings();
        if (step.isLost)
            lines
                << tr("The source no longer offers the field behind the column %1, which keeps the values that it had.")
                       .arg(step.column);
        else if (step.isMissed())
            lines << (m_keepsUnsent ? tr("The column %1 keeps the values that it had, since the source never sent its "
                                         "field. It may be lost, or an access rule may hide it.")
                                    : tr("The column %1 is NULL, since the source never sent its field. An access rule "
                                         "may hide it."))
                         .arg(step.column);
    }
    return lines;
}

} // namespace decant
