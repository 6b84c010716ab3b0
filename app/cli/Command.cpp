// SPDX-License-Identifier: MIT
#include "app/cli/Command.h"

#include "app/cli/Terminal.h"
#include "core/query/Operand.h"

#include <QFile>
#include <QStringDecoder>

namespace decant::cli {

QStringList Call::names(const QString& name) const
{
    return splitNames(given.value(name).join(u','));
}

Result<QString> Call::fileText(const QString& name) const
{
    constexpr qint64 mostBytes = qint64{16} * 1024 * 1024;
    QFile file(text(name));
    if (!(file.fileName() == "-" ? file.open(stdin, QIODevice::ReadOnly) : file.open(QIODevice::ReadOnly)))
        return invalid(tr("Cannot read %1: %2.").arg(file.fileName(), file.errorString()));
    const QByteArray bytes = file.read(mostBytes + 1);
    QStringDecoder decode(QStringConverter::encodingForData(bytes).value_or(QStringConverter::Utf8),
                          QStringConverter::Flag::Stateless);
    const QString content = decode(bytes);
    if (bytes.size() > mostBytes)
        return invalid(tr("%1 is larger than 16 MB.").arg(file.fileName()));
    if (decode.hasError())
        return invalid(tr("%1 is not in UTF-8.").arg(file.fileName()), tr("Save it as CSV UTF-8."));
    return content;
}

Result<int> Call::number(const QString& name, int otherwise) const
{
    bool isNumber = !has(name);
    const int value = isNumber ? otherwise : text(name).toInt(&isNumber);
    if (!isNumber || value < 0)
        return invalid(tr("%1 takes a whole number, not \"%2\".").arg(name, text(name)));
    return value;
}

Result<std::chrono::seconds> Call::duration(const QString& name, std::chrono::seconds otherwise) const
{
    if (const std::optional<std::chrono::seconds> read = has(name) ? parseDuration(text(name)) : otherwise)
        return *read;
    return invalid(tr("%1 takes a duration like 90s, 15m or 1d2h, not \"%2\".").arg(name, text(name)));
}

Result<QDateTime> Call::instant(const QString& name) const
{
    if (!has(name))
        return QDateTime();
    TRY_SET(const Calendar calendar, workspace.calendar());
    TRY_SET(const Operand read, readOperand(text(name), FieldType::DateTime, calendar));
    return QDateTime::fromString(toQString(read.text) + u'Z', Qt::ISODate);
}

Result<bool> Call::isOn(const QString& name, bool otherwise, QString off) const
{
    if (off.isEmpty())
        off = "--no-" + name.sliced(2);
    if (has(name) && has(off))
        return invalid(tr("Give %1 or %2, not both.").arg(name, off));
    return has(name) || (otherwise && !has(off));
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

Parameter allowDeletesFlag()
{
    return {"--allow-deletes", {}, tr("Go past a table's delete limit")};
}

Parameter yesFlag()
{
    return {"--yes", {}, tr("Go ahead without asking")};
}

} // namespace decant::cli
