// SPDX-License-Identifier: MIT
#include "app/cli/Command.h"
#include "app/cli/RunOutput.h"
#include "app/cli/Terminal.h"
#include "core/workspace/Schedules.h"
#include "core/workspace/Status.h"

#include <QEventLoop>

/// The commands that run a scheduler, and the one that asks after it.
namespace decant::cli {
namespace {

void waitUntil(const std::function<bool()>& isDone)
{
    QEventLoop loop;
    QTimer looks;
    QObject::connect(&looks, &QTimer::timeout, &loop, [&] {
        if (isDone())
            loop.quit();
    });
    looks.start(std::chrono::milliseconds(200));
    loop.exec();
}

Result<> runNow(const Call& call)
{
    TRY_SET(const Schedule schedule, call.workspace.get<Schedule>(call.text("NAME")));
    TRY_SET(const std::unique_ptr<Scheduler> scheduler,
            makeScheduler(call.workspace, Scheduler::Role::ByHand, call.cancel));
    Jobs& jobs = scheduler->jobs();
    std::map<Id, Run> runs;
    std::optional<Error> trouble;
    if (showsProgress())
        QObject::connect(&jobs, &Jobs::progressed, showProgress);
    QObject::connect(&jobs, &Jobs::ran, [&](const Run& run) { noteOutcome(runs[run.id] = run); });
    QObject::connect(&jobs, &Jobs::ended,
                     [&](Id, bool succeeded) { trouble = succeeded || trouble ? trouble : Error(); });
    QObject::connect(&jobs, &Jobs::held, [&] { trouble = trouble.value_or(Error()); });
    QObject::connect(scheduler.get(), &Scheduler::failed, [&](const Error& error) { trouble = error; });
    QObject::connect(&scheduler->alerts(), &Alerts::raised, [](const Event& event) { Output::note(event.text); });
    TRY(jobs.startNow(schedule.id));
    scheduler->start();
    waitUntil([&] {
        if (call.cancel.requested())
            jobs.cancelAll();
        return scheduler->isIdle() || (trouble && !trouble->message.isEmpty());
    });

    std::vector<Run> inOrder;
    inOrder.reserve(runs.size());
    for (const auto& [id, run] : runs)
        inOrder.push_back(run);
    printRuns(call.out, inOrder);

    return trouble ? Failure(*trouble) : Result<>();
}

Result<> manageService(const Call& call)
{
    if (call.has("--install") && call.has("--uninstall"))
        return invalid(tr("Give %1 or %2, not both.").arg(u"--install", u"--uninstall"));
    if (call.has("--uninstall")) {
        TRY(uninstallAgent(call.workspace));
        call.out.result(tr("The agent is stopped and removed."), QJsonObject{{"installed", false}});
        return {};
    }
    TRY_SET(const QStringList warnings, installAgent(call.workspace));
    call.out.result(agentInstalledText(),
                    QJsonObject{{"installed", true}, {"warnings", QJsonArray::fromStringList(warnings)}});
    std::ranges::for_each(warnings, Output::note);
    return {};
}

Result<> agent(const Call& call)
{
    if (call.has("--install") || call.has("--uninstall"))
        return manageService(call);
    const auto say = [&](const QString& text) {
        Output::note(instant(call.workspace.services().clock->now()).toString() + u' ' + text);
    };
    TRY_SET(const std::unique_ptr<Scheduler> scheduler,
            makeScheduler(call.workspace, Scheduler::Role::Agent, call.cancel));
    QObject::connect(scheduler.get(), &Scheduler::tookCharge,
                     [&] { say(tr("This agent is in charge of %1.").arg(call.workspace.paths().root)); });
    QObject::connect(scheduler.get(), &Scheduler::failed, [&](const Error& error) { say(error.text()); });
    QObject::connect(&scheduler->alerts(), &Alerts::raised, [&](const Event& event) { say(event.text); });
    QObject::connect(&scheduler->alerts(), &Alerts::notified, notifyDesktop);
    QObject::connect(&scheduler->jobs(), &Jobs::ran, [&](const Run& run) {
        say(tr("Run %1 of %2: %3. %4")
                .arg(QString::number(run.id), run.table, nameOf(run.status), run.error)
                .trimmed());
    });
    scheduler->start();
    if (!scheduler->isInCharge())
        say(tr("Another scheduler is in charge. This agent takes over when that one goes."));
    waitUntil([&] { return call.cancel.requested(); });
    call.out.result(tr("The agent has stopped."), QJsonObject{{"stopped", true}});
    return {};
}

Result<> status(const Call& call)
{
    TRY_SET(const Status found, statusOf(call.workspace));
    QString scheduler = found.schedulers.hasAgent ? u"agent"_s : u"window"_s;
    QStringList lines;
    QJsonArray problems;
    for (const Problem& problem : found.problems) {
        lines << problem.text;
        problems << QJsonObject{{"kind", nameOf(problem.kind)}, {"subject", problem.subject}, {"text", problem.text}};
    }
    QJsonArray tables;
    for (const TableOverview& table : found.tables)
        tables << QJsonObject{{"name", table.name},
                              {"rows", table.freshness.rows},
                              {"extracted", instant(table.freshness.extractedAt)},
                              {"watermark", instant(table.freshness.watermark)},
                              {"status", table.lastRun ? nameOf(table.lastRun->status) : QJsonValue()},
                              {"stale", table.isStale},
                              {"next", instant(table.nextStart)}};
    QJsonArray systems;
    for (const Listed& system : call.workspace.list<System>().value_or(std::vector<Listed>())) {
        const Health health = found.timetable.health[system.id];
        systems << QJsonObject{
            {"name", system.name}, {"health", nameOf(health.status)}, {"checked", instant(health.checkedAt)}};
    }
    call.out.result(lines.isEmpty() ? tr("All is well.") : lines.join(u'\n'),
                    QJsonObject{{"ok", found.isSound()},
                                {"scheduler", found.schedulers.hasAny ? scheduler : QJsonValue()},
                                {"problems", problems},
                                {"systems", systems},
                                {"tables", tables}});
    return found.isSound() ? Result<>() : fail(QString());
}

} // namespace

Commands agentCommands()
{
    return {{"schedule run", tr("Run it now, with its retries and the jobs after it"), {{"NAME"}}, runNow},
            {"agent",
             tr("Run schedules until stopped"),
             {{"--install", {}, tr("Instead, install it as a systemd user service and start that")},
              {"--uninstall", {}, tr("Stop and remove that service")}},
             agent},
            {"status", tr("Say what needs attention; exits with 1 when something does"), {}, status}};
}

} // namespace decant::cli
