// SPDX-License-Identifier: MIT
#include "app/cli/Command.h"

#include "app/cli/Terminal.h"

namespace decant::cli {

QStringList Call::names(const QString& name) const
{
    return splitNames(given.value(name).join(u','));
}

Result<int> Call::number(const QString& name, int otherwise) const
{
    bool isNumber = !has(name);
    const int value = isNumber ? otherwise : text(name).toInt(&isNumber);
    if (!isNumber || value < 0)
        return invalid(tr("%1 takes a whole number, not \"%2\".").arg(name, text(name)));
    return value;
}

Result<> Call::approved(const std::function<Result<>(Approval)>& action) const
{
    Result<> outcome = action(has("--yes") ? Approval::Given : Approval::Ask);
    if (outcome || outcome.error().kind != Error::Kind::NeedsApproval)
        return outcome;
    if (!isInteractive())
        return invalid(outcome.error().message, tr("Add --yes to go ahead."));
    if (!ask(outcome.error().message + u' ' + tr("Go ahead? [y/N] ")).startsWith(u'y', Qt::CaseInsensitive))
        return invalid(tr("Nothing was changed."));
    return action(Approval::Given);
}

Parameter queryOption()
{
    return {"--query", "Q", tr("An encoded query, or a ServiceNow list's address")};
}

Parameter yesFlag()
{
    return {"--yes", {}, tr("Go ahead without asking")};
}

} // namespace decant::cli
