// SPDX-License-Identifier: MIT
#include "core/transform/MapScripts.h"

#include "core/base/KeyText.h"
#include "core/catalog/Mentions.h"
#include "core/transform/ScriptPrelude.h"
#include "core/transform/ScriptValues.h"

#include <QJSEngine>
#include <QRegularExpression>

namespace decant {
namespace {

using Event = MapRules::Event;

constexpr int mostLinesLogged = 1000;
constexpr qsizetype longestMessage = 1000;

QString unitName()
{
    return u"decant-map"_s;
}

int linesIn(const QString& code)
{
    static const QRegularExpression lineEnd(u"\r\n|[\r\n\u2028\u2029]"_s);
    return static_cast<int>(code.split(lineEnd).size());
}

/// As a script for ServiceNow does, and not in a variable of its own.
bool setsFlag(const QString& code, const QString& name)
{
    return code.contains(QRegularExpression(uR"((?m)^(?:(?!//).)*(?<![\w$.'"])%1\s*=\s*true\b)"_s.arg(name))) &&
           !code.contains(QRegularExpression(uR"(\b(var|let)\s+%1\b)"_s.arg(name)));
}

void forEachPair(const QJSValue& pairs, const std::function<void(int, const QJSValue&)>& visit)
{
    for (quint32 i = 0; i < pairs.property("length").toUInt(); ++i)
        visit(pairs.property(i).property(0).toInt(), pairs.property(i).property(1));
}

} // namespace

MapScripts::MapScripts(const Table& table, const Cancel& cancel, Log log)
    : m_log(std::move(log)), m_host(std::chrono::seconds(table.limits.scriptSeconds), cancel)
{
    for (const Script& script : table.rules.scripts)
        m_slots.push_back({scriptName(static_cast<Event>(m_slots.size())), script.code});
    for (const Column& column : table.columns)
        m_slots.push_back({scriptName(column), column.script.code, column.type});
}

Result<std::unique_ptr<MapScripts>> MapScripts::compile(const Table& table, const Entity& entity,
                                                        const QStringList& fields, const QStringList& whole,
                                                        const Cancel& cancel, Log log)
{
    if (std::ranges::all_of(table.rules.scripts, &Script::isEmpty) &&
        std::ranges::all_of(table.columns, &Script::isEmpty, &Column::script))
        return nullptr;
    auto scripts = std::make_unique<MapScripts>(table, cancel, std::move(log));
    TRY(scripts->run([&]() -> Result<> {
        const QJSValue prelude = scripts->m_host.engine().evaluate(QString::fromUtf8(scriptPrelude));
        TRY_SET(const QJSValue unit, scripts->compileUnit());
        prelude.property("load").call({unit});
        for (size_t slot = 0; slot < scripts->m_slots.size(); ++slot)
            if (slot == slotOf(Event::Start) || scripts->has(slot))
                scripts->bind(slot, prelude, table, entity, fields, whole);
        return {};
    }));
    return scripts;
}

/// The inside of a function, which starts in the code's first line. An event's gives the global object for `ignore`,
/// which may be a variable of its own.
Result<QString> MapScripts::bodyOf(size_t slot)
{
    static const QRegularExpression lastSemicolon(uR"(;\s*(//.*)?\s*$)"_s);
    m_running = slot;
    const QString& code = m_slots[slot].code;
    const auto parsed = [&](const QString& body) {
        return m_host.call([&] { return m_host.engine().evaluate("(function () {" + body + "\n})"); });
    };
    const bool isColumn = slot >= slotOf(size_t{0});
    if (setsFlag(code, "error") || (slot > slotOf(Event::Before) && setsFlag(code, "ignore")))
        return invalid(tr("Setting error or ignore has no effect in %1.").arg(m_slots[slot].name),
                       tr("Call reject(message) for the row, or fail(message) for the run."));
    for (const QString& expression :
         isColumn ? QStringList{code, QString(code).remove(lastSemicolon)} : QStringList()) {
        TRY_SET(const QJSValue function, parsed("return (" + expression + "\n);"));
        if (function.isCallable())
            return "return (" + expression + "\n);";
    }
    TRY_SET(const QJSValue function, parsed(code));
    if (!function.isCallable())
        return invalid(tr("In line %1 of %2: %3.")
                           .arg(QString::number(std::clamp(function.property("lineNumber").toInt(), 1, linesIn(code))),
                                m_slots[slot].name, function.toString()));
    if (isColumn && !hasWord(code, u"answer"_s) && !hasWord(code, u"return"_s))
        return invalid(tr("There is no answer from %1.").arg(m_slots[slot].name),
                       tr("Make it one expression, or have it set answer."));
    return code + (isColumn ? u"\n;return answer;"_s : u"\n;return ignore && decantGlobal;"_s);
}

/// One function holds them all, with onStart as its own body.
Result<QJSValue> MapScripts::compileUnit()
{
    QString unit = u"(decantGlobal => function (decantTake) { decantTake([undefined"_s;
    int line = 1;
    const auto append = [&](size_t slot, const QString& before, const QString& after) -> Result<> {
        TRY_SET(const QString body, bodyOf(slot));
        m_slots[slot].firstLine = line;
        line += linesIn(body);
        unit += before + body + u'\n' + after;
        return {};
    };
    for (size_t slot = 1; slot < m_slots.size(); ++slot)
        if (unit += u','; has(slot))
            TRY(append(slot, u"function () {"_s, u"}"_s));
    TRY(append(slotOf(Event::Start), u"]);"_s, u"})(this)"_s));
    TRY_SET(const QJSValue function, m_host.call([&] { return m_host.engine().evaluate(unit, unitName()); }));
    if (!function.isCallable())
        return invalid(tr("The scripts do not compile: %1.").arg(function.toString()));
    return function;
}

/// Each value that crosses costs more than a short script does, so only those go that it can reach.
void MapScripts::bind(size_t index, const QJSValue& prelude, const Table& table, const Entity& entity,
                      const QStringList& fields, const QStringList& whole)
{
    Slot& slot = m_slots[index];
    const QString code = slot.code + u'\n' + m_slots[slotOf(Event::Start)].code; // It may call onStart's functions.
    const Mentions source = mentionsOf(u"source"_s, code);
    const Mentions target = mentionsOf(u"target"_s, code);
    slot.looksAtCopy = !target.isEmpty() || hasWord(code, u"action"_s);
    QStringList fieldNames;
    for (size_t cell = 0; const QString& name : fields) {
        if (source.names.contains(name) || (source.isUsedWhole && whole.contains(name))) {
            slot.cells.push_back({cell, findNamed(entity.fields, name)->type});
            fieldNames << name;
        }
        ++cell;
    }
    QStringList columnNames;
    QStringList settable;
    for (size_t place = 0; const Column& column : table.columns) {
        if (target.isUsedWhole || target.names.contains(column.name)) {
            slot.columns.push_back({place, column.type});
            columnNames << column.name;
            settable << QStringList(index == slotOf(Event::Before) && !column.isKey ? 1 : 0, column.name);
        }
        ++place;
    }
    const auto array = [&](const QStringList& names) {
        return m_host.engine().toScriptValue(QVariant(names).toList());
    };
    const QString kind = index < slotOf(size_t{0}) ? nameOf(static_cast<Event>(index)) : u"column"_s;
    slot.caller = &m_host.keep(prelude.property("caller").call(
        {static_cast<int>(index), kind, array(fieldNames), array(columnNames), array(settable)}));
}

QString MapScripts::forRow() const
{
    return m_runningKey.empty() ? QString() : tr(", for the row %1").arg(describeKeyText(m_runningKey));
}

Result<> MapScripts::run(const std::function<Result<>()>& work)
{
    Result<> done = m_host.run(work);
    if (!done && done.error().kind == Error::Kind::TimedOut)
        return invalid(
            tr("The time limit of %1 has stopped %2%3.").arg(done.error().message, m_slots[m_running].name, forRow()),
            tr("Look for a loop or a pattern that never ends."));
    return done;
}

Result<MapScripts::Outcome> MapScripts::call(size_t slot, const Row& row, Arena& arena)
{
    m_running = slot;
    m_runningKey = row.key;
    const Slot& script = m_slots[slot];
    QJSValueList arguments{row.isUpdate ? QJSValue(*row.isUpdate ? u"update"_s : u"insert"_s) : QJSValue()};
    for (const auto& [cell, type] : script.cells)
        arguments << toScriptValue(row.source.empty() ? Cell() : row.source[cell], type, arena);
    for (const auto& [column, type] : script.columns)
        arguments << toScriptValue(row.target ? row.target(column) : Cell(), type, arena);
    TRY_SET(const QJSValue result, m_host.call([&] { return script.caller->call(arguments); }));
    if (result.isError())
        return Outcome{.verdict = Verdict::Fail,
                       .reason = tr("In %1%2: %3").arg(script.name, forRow(), result.toString())};
    const bool isNote = result.isObject();
    TRY_SET(Outcome outcome, isNote ? read(result, arena) : Outcome());
    const QJSValue value = isNote ? result.property("value") : result;
    if (slot >= slotOf(size_t{0}))
        outcome.answer = fromScriptValue(value, script.type, arena);
    else if (slot <= slotOf(Event::Before) && value.toBool() && outcome.verdict == Verdict::Store)
        outcome.verdict = Verdict::Ignore;
    return outcome;
}

Result<MapScripts::Outcome> MapScripts::read(const QJSValue& note, Arena& arena)
{
    const Slot& script = m_slots[m_running];
    forEachPair(note.property("lines"), [&](int level, const QJSValue& text) {
        const QString form =
            QStringList{tr("Script: %1"), tr("Script warning: %1"), tr("Script error: %1")}.value(level);
        m_linesLogged = std::min(m_linesLogged, mostLinesLogged + 1) + 1;
        if (m_log && m_linesLogged <= mostLinesLogged + 1)
            m_log(m_linesLogged > mostLinesLogged ? tr("Further lines of scripts are left out.")
                                                  : form.arg(text.toString().left(longestMessage)));
    });
    Outcome outcome;
    const auto collect = [&](const char* member, const std::vector<Input>& inputs, Outcome::Changes& changes) {
        forEachPair(note.property(QLatin1String(member)), [&](int place, const QJSValue& value) {
            changes.emplace_back(inputs.at(place).index, fromScriptValue(value, inputs.at(place).type, arena));
        });
    };
    collect("source", script.cells, outcome.source);
    collect("target", script.columns, outcome.target);
    const QString verdict = note.property("verdict").toString();
    const QString message = note.property("message").toString().left(longestMessage);
    const bool hasRow = m_running != slotOf(Event::Start) && m_running != slotOf(Event::Complete);
    if (note.hasProperty("error")) {
        outcome.verdict = Verdict::Fail;
        TRY_SET(outcome.reason, describeError(note.property("error")));
    } else if (verdict == "reject" && hasRow) {
        outcome.verdict = Verdict::Reject;
        outcome.reason = message.isEmpty() ? tr("Rejected by %1.").arg(script.name) : message;
    } else if (note.hasProperty("verdict")) {
        outcome.verdict = Verdict::Fail;
        outcome.reason =
            tr("Failed by %1%2: %3").arg(script.name, forRow(), message.isEmpty() ? tr("No reason given.") : message);
    }
    return outcome;
}

Result<QString> MapScripts::describeError(const QJSValue& error)
{
    static const QRegularExpression frame(uR"(%1:-?(\d+)|:-?(\d+):-?\d+:[^\n]*%1)"_s.arg(unitName()));
    QStringList stack{error.property("stack").toString()};
    // Only an Error knows its line. Of anything else, evaluate() tells where it is thrown.
    if (error.property("stack").isUndefined()) {
        m_host.engine().globalObject().setProperty("decantAgain", error.property("again"));
        TRY(m_host.call([&] { return m_host.engine().evaluate(u"decantAgain()"_s, {}, 1, &stack); }));
    }
    const QRegularExpressionMatch found = frame.match(stack.join(u'\n'));
    const int line = (found.captured(1) + found.captured(2)).toInt();
    const Slot* place = nullptr;
    for (const Slot& each : m_slots)
        if (!each.code.isEmpty() && each.firstLine <= line && (!place || each.firstLine > place->firstLine))
            place = &each;
    const QString where = place ? tr("line %1 of %2").arg(QString::number(line - place->firstLine + 1), place->name)
                                : m_slots[m_running].name;
    return tr("In %1%2: %3").arg(where, forRow(), error.property("text").toString().left(longestMessage));
}

} // namespace decant
