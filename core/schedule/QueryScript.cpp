// SPDX-License-Identifier: MIT
#include "core/schedule/QueryScript.h"

#include "core/transform/ScriptHost.h"

#include <QJSEngine>

namespace decant {
namespace {

/// A Date that becomes text as queries spell it, so that it can be both computed with and appended.
QJSValue dateIn(QJSEngine& engine, const QDateTime& time)
{
    if (!time.isValid())
        return QJSValue::NullValue;
    QJSValue date = engine.toScriptValue(time);
    date.setProperty("toString",
                     engine.evaluate("(function () { return this.toISOString().slice(0, 19).replace('T', ' '); })"));
    return date;
}

Result<QString> evaluate(ScriptHost& host, const Schedule& schedule, const QDateTime& lastSuccess, const QDateTime& now)
{
    QJSEngine& engine = host.engine();
    QJSValue globals = engine.globalObject();
    globals.setProperty("encodedQuery", schedule.query);
    globals.setProperty("lastSuccess", dateIn(engine, lastSuccess));
    globals.setProperty("now", dateIn(engine, now));
    globals.setProperty("answer", QJSValue());

    QStringList thrown;
    // The added declaration keeps the script's own value, and also sees a `let answer`.
    const QString script = schedule.queryScript + "\n;var finalAnswer = answer;";
    TRY_SET(const QJSValue result, host.call([&] { return engine.evaluate(script, {}, 1, &thrown); }));
    if (result.isError())
        return invalid(tr("The query script failed in line %1: %2")
                           .arg(result.property("lineNumber").toString(), result.property("message").toString()));
    if (!thrown.isEmpty())
        return invalid(tr("The query script threw: %1").arg(result.isObject() ? tr("an object") : result.toString()));
    const QJSValue answer = globals.property("finalAnswer");
    const QJSValue query = answer.isUndefined() ? result : answer;
    if (!query.isString())
        return invalid(tr("The query script gives no text."), tr("Make it one expression, or have it set answer."));
    // `encodedQuery + '^…'` is meant to work without a static query too.
    const QString text = query.toString().trimmed();
    return text.startsWith(u'^') ? text.sliced(1) : text;
}

} // namespace

Result<QString> resolveQuery(const Schedule& schedule, const QDateTime& lastSuccess, const QDateTime& now,
                             const Cancel& cancel, std::chrono::milliseconds limit)
{
    if (schedule.queryScript.trimmed().isEmpty())
        return schedule.query;
    ScriptHost host(limit, cancel);
    QString query;
    const Result<> done = host.run([&]() -> Result<> {
        TRY_SET(query, evaluate(host, schedule, lastSuccess, now));
        return {};
    });
    if (!done && done.error().kind == Error::Kind::TimedOut)
        return invalid(tr("The query script was stopped after %1.").arg(done.error().message));
    TRY(done);
    return query;
}

} // namespace decant
