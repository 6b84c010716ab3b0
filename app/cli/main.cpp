// SPDX-License-Identifier: MIT
#include "app/cli/Parser.h"
#include "app/cli/Terminal.h"

#include <QLoggingCategory>

#include <iostream>

namespace {

using namespace decant;
using namespace decant::cli;

Result<> perform(const QStringList& arguments, const Output& out)
{
    Commands commands;
    for (const auto& group : {systemCommands,  browseCommands,  modelCommands,    tableCommands, mapCommands,
                              runCommands,     historyCommands, scheduleCommands, agentCommands, recordCommands,
                              rowsCommands,    liveCommands,    indexCommands,    viewCommands,  recipeCommands,
                              libraryCommands, martCommands,    roleCommands,     shareCommands, settingsCommands})
        std::ranges::move(group(), std::back_inserter(commands));
    TRY_SET(const Invocation invocation, parse(commands, arguments));
    if (!invocation.command)
        return {};
    TRY_SET(const Workspace workspace, Workspace::open(invocation.folder, {}));
    TRY(invocation.command->run({workspace, interruption(), out, invocation.given}));
    if (!std::cout.flush())
        return fail(tr("The result could not be written."));
    return {};
}

} // namespace

int main(int argc, char* argv[])
{
    std::ios::sync_with_stdio(false);
    // Qt would warn about cron's locale, which is rarely UTF-8. Decant's input and output always are.
    QLoggingCategory::setFilterRules(u"default.warning=false\nqt.network.*=false"_s);
    const QCoreApplication application(argc, argv);
    const QStringList arguments = QCoreApplication::arguments().mid(1);
    const Output out(arguments.contains("--json"));
    const Result<> outcome = perform(arguments, out);
    if (outcome)
        return 0;
    out.error(outcome.error());
    return outcome.error().kind == Error::Kind::Invalid ? 2 : 1;
}
