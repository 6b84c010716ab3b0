// SPDX-License-Identifier: MIT
#include "core/schedule/QueryScript.h"

#include <QDeadlineTimer>
#include <QJSEngine>

#include <future>

namespace decant {
namespace {

using namespace std::chrono_literals;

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

/// A timer could not fire while the script runs, so another thread watches it.
QJSValue evaluateWithin(QJSEngine& engine, const QString& script, std::chrono::milliseconds limit, const Cancel& cancel,
                        QStringList& thrown)
{
    std::promise<void> done;
    const auto watchdog = std::async(std::launch::async, [&, ended = done.get_future()] {
        for (const QDeadlineTimer deadline(limit); ended.wait_for(20ms) == std::future_status::timeout;)
            if (deadline.hasExpired() || cancel.requested())
                engine.setInterrupted(true);
    });
    QJSValue result = engine.evaluate(script, {}, 1, &thrown);
    done.set_value();
    watchdog.wait();
    return result;
}

} // namespace

Result<QString> resolveQuery(const Schedule& schedule, const QDateTime& lastSuccess, const QDateTime& now,
                             const Cancel& cancel, std::chrono::milliseconds limit)
{
    if (schedule.queryScript.trimmed().isEmpty())
        return schedule.query;
    QJSEngine engine;
    QJSValue globals = engine.globalObject();
    globals.setProperty("encodedQuery", schedule.query);
    globals.setProperty("lastSuccess", dateIn(engine, lastSuccess));
    globals.setProperty("now", dateIn(engine, now));
    globals.setProperty("answer", QJSValue());

    QStringList thrown;
    // The added declaration keeps the script's own value, and also sees a `let answer`.
    const QJSValue result =
        evaluateWithin(engine, schedule.queryScript + "\n;var finalAnswer = answer;", limit, cancel, thrown);
    TRY(cancel.check());
    if (engine.isInterrupted())
        return invalid(tr("The query script was stopped after %1.")
                           .arg(formatSeconds(std::chrono::duration<double>(limit).count())));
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

} // namespace decant
